//! Builds documents from parser events: anchors, aliases, and the limits on their size.

use std::collections::HashMap;

use super::map::OpenMap;
use super::surprises::{Place, Surprises};
use super::{Document, scalar};
use crate::diagnostic::{Diagnostic, FileText, Span};
use crate::read::json::{Data, Json};
use crate::read::limits;

pub(super) struct Tree<'a> {
    file: &'a FileText,
    open: Vec<Collection>,
    anchors: HashMap<usize, (Json, Size)>,
    values: usize,
    from_aliases: Size,
    is_past_a_limit: bool,
    surprises: Surprises,
    documents: Vec<Document>,
}

/// What a scalar's tag and quotes say of its type.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marking {
    /// Its text decides.
    Bare,
    Binary,
    Text,
}

impl Marking {
    /// `tag` is written out in full.
    pub fn of(tag: Option<&str>, is_plain: bool) -> Self {
        match tag.map(|tag| tag.strip_prefix("tag:yaml.org,2002:")) {
            Some(Some("bool" | "int" | "float" | "null" | "merge")) => Self::Bare,
            Some(Some("binary")) => Self::Binary,
            None if is_plain => Self::Bare,
            _ => Self::Text,
        }
    }
}

/// The size of a value once its aliases are expanded.
#[derive(Clone, Copy, Default)]
struct Size {
    values: usize,
    bytes: usize,
    depth: usize,
}

impl Size {
    fn add(&mut self, other: Self) {
        self.values += other.values;
        self.bytes += other.bytes;
        self.depth = self.depth.max(other.depth);
    }
}

struct Collection {
    span: Span,
    anchor: usize,
    size: Size,
    content: Content,
}

enum Content {
    List(Vec<Json>),
    Map(OpenMap),
}

impl<'a> Tree<'a> {
    pub fn new(file: &'a FileText) -> Self {
        Self {
            file,
            open: Vec::new(),
            anchors: HashMap::new(),
            values: 0,
            from_aliases: Size::default(),
            is_past_a_limit: false,
            surprises: Surprises::default(),
            documents: Vec::new(),
        }
    }

    pub fn into_documents(self) -> Vec<Document> {
        self.documents
    }

    pub fn is_past_a_limit(&self) -> bool {
        self.is_past_a_limit
    }

    pub fn has_begun_a_second_document(&self) -> bool {
        self.documents.len() + usize::from(!self.open.is_empty()) > 1
    }

    pub fn abandon_document(&mut self) {
        self.open.clear();
        self.surprises = Surprises::default();
    }

    pub fn scalar(
        &mut self,
        text: &str,
        marking: Marking,
        anchor: usize,
        span: Span,
    ) -> Result<(), Diagnostic> {
        let is_resolved = marking == Marking::Bare;
        let data = if is_resolved {
            scalar::resolve(text).map_err(|_| {
                Diagnostic::error("JSON cannot hold infinity or NaN")
                    .with_hint("quote it, if you mean text")
            })?
        } else if marking == Marking::Binary {
            scalar::binary(text).ok_or_else(|| {
                Diagnostic::error("a `!!binary` value is not base64").with_hint("remove the tag")
            })?
        } else {
            Data::Text(text.into())
        };
        if let Some(Content::Map(map)) = self.open.last_mut().map(|open| &mut open.content)
            && map.awaits_key()
        {
            if is_resolved && text == "<<" {
                map.push_merge_key();
                return Ok(());
            }
            if let Data::Bool(value) = data
                && text != value.to_string()
            {
                self.surprises.boolean_key(text, value, span, self.file);
            }
        }
        let size = Size {
            values: 1,
            bytes: text.len(),
            depth: 0,
        };
        self.complete(Json { span, data }, size, anchor)
    }

    /// Takes a scalar from JSON, which no alias can repeat.
    pub fn leaf(&mut self, data: Data, span: Span) -> Result<(), Diagnostic> {
        self.complete(Json { span, data }, Size::default(), 0)
    }

    pub fn begin_list(&mut self, anchor: usize, span: Span) -> Result<(), Diagnostic> {
        self.begin(Content::List(Vec::new()), anchor, span)
    }

    pub fn begin_map(&mut self, anchor: usize, span: Span) -> Result<(), Diagnostic> {
        self.begin(Content::Map(OpenMap::default()), anchor, span)
    }

    fn begin(&mut self, content: Content, anchor: usize, span: Span) -> Result<(), Diagnostic> {
        self.check_depth(1)?;
        self.open.push(Collection {
            span,
            anchor,
            size: Size::default(),
            content,
        });
        Ok(())
    }

    pub fn end(&mut self) -> Result<(), Diagnostic> {
        let Some(mut closed) = self.open.pop() else {
            return Ok(());
        };
        closed.size.values += 1;
        closed.size.depth += 1;
        let span = closed.span;
        let json = match closed.content {
            Content::Map(map) => {
                for repeat in map.repeats() {
                    self.surprises
                        .repeated_key(&repeat, self.place(), self.file);
                }
                map.close(span)
            }
            Content::List(items) => Json {
                span,
                data: Data::List(items.into()),
            },
        };
        self.complete(json, closed.size, closed.anchor)
    }

    /// Of the value that comes next.
    fn place(&self) -> Place {
        let leads_to_items = |open: &Collection| match &open.content {
            Content::List(_) => true,
            Content::Map(map) => map.awaits_value_of("items"),
        };
        match self.open.last().map(|open| &open.content) {
            None => Place::Top,
            Some(Content::List(_)) if self.open.iter().all(leads_to_items) => Place::Item,
            Some(_) => Place::Inside,
        }
    }

    pub fn alias(&mut self, anchor: usize, span: Span) -> Result<(), Diagnostic> {
        let Some((json, size)) = self.anchors.get(&anchor).cloned() else {
            return Err(Diagnostic::error("an alias stands inside its own anchor")
                .with_hint("a CRD's schema cannot be recursive"));
        };
        self.check_depth(size.depth)?;
        self.from_aliases.add(size);
        if self.from_aliases.values > limits::EXPANDED_VALUES
            || self.from_aliases.bytes > limits::EXPANDED_BYTES
        {
            let (values, mebibytes) = (limits::EXPANDED_VALUES, limits::EXPANDED_BYTES >> 20);
            let message =
                format!("aliases expand past the limit of {values} values or {mebibytes} MiB");
            return Err(self.refuse(message, "split the file, or use fewer aliases"));
        }
        self.complete(Json { span, ..json }, size, 0)
    }

    fn check_depth(&mut self, more: usize) -> Result<(), Diagnostic> {
        if self.open.len() + more > limits::NESTING {
            let message = format!("nesting is past the limit of {} levels", limits::NESTING);
            return Err(self.refuse(message, "no real CRD nests half as deep"));
        }
        Ok(())
    }

    fn refuse(&mut self, message: String, hint: &str) -> Diagnostic {
        self.is_past_a_limit = true;
        Diagnostic::error(message).with_hint(hint)
    }

    /// Puts a finished value where it belongs. Anchors are numbered from 1.
    fn complete(&mut self, json: Json, size: Size, anchor: usize) -> Result<(), Diagnostic> {
        self.values += 1;
        if self.values > limits::VALUES {
            let message = format!("the file is past the limit of {} values", limits::VALUES);
            return Err(self.refuse(message, "split the file"));
        }
        if anchor != 0 {
            if self.anchors.len() == limits::ANCHORS {
                let message = format!("the file is past the limit of {} anchors", limits::ANCHORS);
                return Err(self.refuse(message, "remove those that no alias uses"));
            }
            self.anchors.insert(anchor, (json.clone(), size));
        }
        let Some(parent) = self.open.last_mut() else {
            let surprises = std::mem::take(&mut self.surprises);
            if !json.is_null() {
                self.documents.push(Document { json, surprises });
            }
            return Ok(());
        };
        parent.size.add(size);
        match &mut parent.content {
            Content::List(items) => items.push(json),
            Content::Map(map) => map.push(json)?,
        }
        Ok(())
    }
}
