//! Builds documents from parser events: anchors, aliases, and the limits on their size.

use std::collections::HashMap;

use super::lints::{Lints, MapPosition};
use super::map::OpenMap;
use super::scalar;
use crate::diagnostic::{Diagnostic, FileText, Span};
use crate::read::json::{Data, Json};
use crate::read::limits;

/// One document of a file.
#[derive(Debug)]
pub(crate) struct Document {
    pub json: Json,
    pub lints: Lints,
}

pub(super) struct DocumentBuilder<'a> {
    file: &'a FileText,
    open: Vec<Collection>,
    /// The current document's anchors, by name.
    anchors: HashMap<String, (Json, Size)>,
    anchor_count: usize,
    value_count: usize,
    from_aliases: Size,
    is_past_a_limit: bool,
    lints: Lints,
    documents: Vec<Document>,
}

/// What a scalar's tag and quotes say of its type.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ScalarType {
    /// The type follows from the text, as for `10` or `yes`.
    Inferred,
    Binary,
    Text,
}

impl ScalarType {
    /// `tag` is in its long form, such as `tag:yaml.org,2002:str`.
    pub fn of(tag: Option<&str>, is_plain: bool) -> Self {
        match tag.map(|tag| tag.strip_prefix("tag:yaml.org,2002:")) {
            Some(Some("bool" | "int" | "float" | "null" | "merge")) => Self::Inferred,
            Some(Some("binary")) => Self::Binary,
            None if is_plain => Self::Inferred,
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
    anchor: Option<String>,
    size: Size,
    content: Content,
}

enum Content {
    List(Vec<Json>),
    Map(OpenMap),
}

impl<'a> DocumentBuilder<'a> {
    pub fn new(file: &'a FileText) -> Self {
        Self {
            file,
            open: Vec::new(),
            anchors: HashMap::new(),
            anchor_count: 0,
            value_count: 0,
            from_aliases: Size::default(),
            is_past_a_limit: false,
            lints: Lints::default(),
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
        self.anchors = HashMap::new();
        self.lints = Lints::default();
    }

    pub fn scalar(
        &mut self,
        text: &str,
        scalar_type: ScalarType,
        anchor: Option<String>,
        span: Span,
    ) -> Result<(), Diagnostic> {
        let is_resolved = scalar_type == ScalarType::Inferred;
        let data = if is_resolved {
            scalar::resolve(text).map_err(|_| {
                Diagnostic::error("JSON cannot hold infinity or NaN")
                    .with_hint("quote it, if you mean text")
            })?
        } else if scalar_type == ScalarType::Binary {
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
                self.lints.boolean_key(text, value, span, self.file);
            }
        }
        let size = Size {
            values: 1,
            bytes: text.len(),
            depth: 0,
        };
        self.declare(anchor.as_deref())?;
        self.complete(Json { span, data }, size, anchor)
    }

    /// Takes a scalar from JSON, which no alias can repeat.
    pub fn leaf(&mut self, data: Data, span: Span) -> Result<(), Diagnostic> {
        self.complete(Json { span, data }, Size::default(), None)
    }

    pub fn begin_list(&mut self, anchor: Option<String>, span: Span) -> Result<(), Diagnostic> {
        self.begin(Content::List(Vec::new()), anchor, span)
    }

    pub fn begin_map(&mut self, anchor: Option<String>, span: Span) -> Result<(), Diagnostic> {
        self.begin(Content::Map(OpenMap::default()), anchor, span)
    }

    fn begin(
        &mut self,
        content: Content,
        anchor: Option<String>,
        span: Span,
    ) -> Result<(), Diagnostic> {
        self.check_depth(1)?;
        self.declare(anchor.as_deref())?;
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
                    self.lints.repeated_key(&repeat, self.position(), self.file);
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

    /// The position of the next value.
    fn position(&self) -> MapPosition {
        let leads_to_items = |open: &Collection| match &open.content {
            Content::List(_) => true,
            Content::Map(map) => map.awaits_value_of("items"),
        };
        match self.open.last().map(|open| &open.content) {
            None => MapPosition::Root,
            Some(Content::List(_)) if self.open.iter().all(leads_to_items) => MapPosition::ListItem,
            Some(_) => MapPosition::Nested,
        }
    }

    pub fn alias(&mut self, anchor: &str, span: Span) -> Result<(), Diagnostic> {
        let Some((json, size)) = self.anchors.get(anchor).cloned() else {
            return Err(self.unresolved_alias(anchor));
        };
        self.check_depth(size.depth)?;
        self.from_aliases.add(size);
        if self.from_aliases.values > limits::MAX_EXPANDED_VALUES
            || self.from_aliases.bytes > limits::MAX_EXPANDED_BYTES
        {
            let (values, mebibytes) = (
                limits::MAX_EXPANDED_VALUES,
                limits::MAX_EXPANDED_BYTES >> 20,
            );
            let message =
                format!("aliases expand past the limit of {values} values or {mebibytes} MiB");
            return Err(self.refuse(message, "split the file, or use fewer aliases"));
        }
        self.complete(Json { span, ..json }, size, None)
    }

    fn unresolved_alias(&self, anchor: &str) -> Diagnostic {
        if (self.open.iter()).any(|open| open.anchor.as_deref() == Some(anchor)) {
            return Diagnostic::error("an alias stands inside its own anchor")
                .with_hint("a CRD's schema cannot be recursive");
        }
        Diagnostic::error("an alias names no anchor above it in the same document")
            .with_hint("if you mean text that begins with `*`, quote it")
    }

    /// An anchor hides an earlier one of the same name as soon as its value begins.
    fn declare(&mut self, anchor: Option<&str>) -> Result<(), Diagnostic> {
        if let Some(name) = anchor {
            self.anchors.remove(name);
            self.anchor_count += 1;
        }
        if self.anchor_count > limits::MAX_ANCHORS {
            let message = format!(
                "the file is past the limit of {} anchors",
                limits::MAX_ANCHORS
            );
            return Err(self.refuse(message, "remove those that no alias uses"));
        }
        Ok(())
    }

    fn check_depth(&mut self, more: usize) -> Result<(), Diagnostic> {
        if self.open.len() + more > limits::MAX_NESTING {
            let message = format!(
                "nesting is past the limit of {} levels",
                limits::MAX_NESTING
            );
            return Err(self.refuse(message, "no real CRD nests half as deep"));
        }
        Ok(())
    }

    fn refuse(&mut self, message: String, hint: &str) -> Diagnostic {
        self.is_past_a_limit = true;
        Diagnostic::error(message).with_hint(hint)
    }

    /// Adds a finished value to its parent, or makes it a document.
    fn complete(
        &mut self,
        json: Json,
        size: Size,
        anchor: Option<String>,
    ) -> Result<(), Diagnostic> {
        self.value_count += 1;
        if self.value_count > limits::MAX_VALUES {
            let message = format!(
                "the file is past the limit of {} values",
                limits::MAX_VALUES
            );
            return Err(self.refuse(message, "split the file"));
        }
        if let Some(name) = anchor {
            // An anchor of the same name inside this value is the later one, so it stays.
            self.anchors.entry(name).or_insert((json.clone(), size));
        }
        let Some(parent) = self.open.last_mut() else {
            self.anchors = HashMap::new();
            let lints = std::mem::take(&mut self.lints);
            if !json.is_null() {
                self.documents.push(Document { json, lints });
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
