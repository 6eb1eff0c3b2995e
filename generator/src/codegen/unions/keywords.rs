//! Evaluates the keywords that relate an object's fields.

use super::diagram::Set;
use super::fields::Fields;
use super::truth::Truth;
use crate::read::schema::{Form, Keywords, Property, Schema};

/// Counting up to more than this takes long, and says nothing of a union.
const MAX_COUNT: usize = 32;

/// A keyword whose test is independent of the others, so that it can be left out alone if it takes too long.
#[derive(Clone, Copy)]
pub(super) enum Keyword<'a> {
    Branch(&'a Schema),
    AnyOf(&'a [Schema]),
    OneOf(&'a [Schema]),
    Not(&'a Schema),
    MinProperties(usize),
    MaxProperties(usize),
}

impl<'a> Keyword<'a> {
    pub fn all(keywords: &'a Keywords) -> impl Iterator<Item = Self> {
        let junctors = &keywords.junctors;
        let listed = |branches: &'a [Schema]| Some(branches).filter(|all| !all.is_empty());
        let single = [
            listed(&junctors.any_of).map(Self::AnyOf),
            listed(&junctors.one_of).map(Self::OneOf),
            junctors.not.as_deref().map(Self::Not),
            keywords.properties.min.map(Self::MinProperties),
            keywords.properties.max.map(Self::MaxProperties),
        ];
        let branches = junctors.all_of.iter().map(Self::Branch);
        branches.chain(single.into_iter().flatten())
    }

    pub fn truth(self, fields: &Fields<'_>) -> Truth {
        match self {
            Self::MinProperties(0) => Truth::TRUE,
            Self::MinProperties(min) => has_at_most(fields, min - 1).negated(),
            Self::MaxProperties(max) => has_at_most(fields, max),
            _ => self.junction(fields, &|branch| object_fits(fields, branch)),
        }
    }

    fn junction(self, fields: &Fields<'_>, fits: &dyn Fn(&Schema) -> Truth) -> Truth {
        let diagram = &fields.diagram;
        match self {
            Self::Branch(branch) => fits(branch),
            Self::AnyOf(branches) => Truth::any(diagram, branches.iter().map(fits)),
            Self::OneOf(branches) => {
                Truth::exactly_one(diagram, &Vec::from_iter(branches.iter().map(fits)))
            }
            Self::Not(branch) => fits(branch).negated(),
            Self::MinProperties(_) | Self::MaxProperties(_) => Truth::UNKNOWN,
        }
    }
}

fn has_at_most(fields: &Fields<'_>, limit: usize) -> Truth {
    if limit > MAX_COUNT {
        return Truth::UNKNOWN;
    }
    let (diagram, object) = (&fields.diagram, fields.object);
    let properties = object.schema.properties().iter();
    let keys = Vec::from_iter(properties.map(|property| has_key(fields, &property.name)));
    let declared = Truth::at_most(diagram, &keys, limit);
    let others = if object.is_open {
        Truth::UNKNOWN
    } else {
        Truth::TRUE
    };
    Truth::all(diagram, [declared, others])
}

fn has_key(fields: &Fields<'_>, name: &str) -> Truth {
    (fields.object.property(name)).map_or(Truth::UNKNOWN, |property| {
        Truth::exactly(&fields.diagram, fields.has_key(property))
    })
}

fn object_fits(fields: &Fields<'_>, branch: &Schema) -> Truth {
    let understood = ["required", "properties", "minProperties", "maxProperties"];
    let required = branch.keywords.required.iter();
    let properties = branch.properties().iter();
    let tests = (Keyword::all(&branch.keywords).map(|keyword| keyword.truth(fields)))
        .chain(required.map(|name| has_key(fields, name)))
        .chain(properties.map(|constraint| field_fits(fields, constraint)))
        .chain([others(branch, "object", &understood)]);
    Truth::all(&fields.diagram, tests)
}

/// An absent field fits any schema.
fn field_fits(fields: &Fields<'_>, constraint: &Property) -> Truth {
    let (diagram, object) = (&fields.diagram, fields.object);
    let Some(property) = object.property(&constraint.name) else {
        return Truth::UNKNOWN;
    };
    let fits = match &constraint.schema {
        schema if schema.json.entries().is_empty() => Truth::TRUE,
        schema if object.is_text(property) && !object.is_nullable(property) => {
            text_fits(fields, property, schema)
        }
        _ => Truth::UNKNOWN,
    };
    Truth::any(diagram, [has_key(fields, &property.name).negated(), fits])
}

fn text_fits<'a>(fields: &Fields<'a>, property: &'a Property, branch: &Schema) -> Truth {
    let diagram = &fields.diagram;
    let members = &branch.keywords.members;
    let texts = members.iter().filter_map(|member| member.as_str());
    let listed = match members[..] {
        [] => Set::ALL,
        _ => diagram.any(texts.map(|text| fields.equals(property, text))),
    };
    let fits = |branch: &Schema| text_fits(fields, property, branch);
    let tests = Keyword::all(&branch.keywords).map(|keyword| keyword.junction(fields, &fits));
    let own = [
        Truth::exactly(diagram, listed),
        others(branch, "string", &["enum"]),
    ];
    Truth::all(diagram, tests.chain(own))
}

/// The test of a branch's keywords that are neither junctors nor `understood`, on a value of this type.
fn others(branch: &Schema, type_name: &str, understood: &[&str]) -> Truth {
    let is_understood = |keyword: &str| match keyword {
        "allOf" | "anyOf" | "oneOf" | "not" | "description" => true,
        "type" => branch.json.text("type") == Some(type_name),
        _ => understood.contains(&keyword),
    };
    let mut keywords = branch.json.entries().iter();
    if keywords.all(|(keyword, _)| is_understood(keyword))
        && !matches!(branch.form, Form::Reference(_))
    {
        return Truth::TRUE;
    }
    Truth::UNKNOWN
}
