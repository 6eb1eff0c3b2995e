//! Makes strings and lists, and counts their memory against the limit.

use super::{Outcome, Text, Value};
use crate::engine::cel::fault::Fault;
use crate::engine::cel::meter::Meter;

impl Meter {
    pub(in crate::engine::cel) fn text<'a>(&mut self, text: impl AsRef<str>) -> Outcome<'a> {
        self.hold(size_of::<Text>() + text.as_ref().len())?;
        Ok(Value::String(Text::Made(text.as_ref().into())))
    }

    pub(in crate::engine::cel) fn byte_string<'a>(&mut self, bytes: &[u8]) -> Outcome<'a> {
        self.hold(bytes.len())?;
        Ok(Value::Bytes(bytes.into()))
    }

    pub(in crate::engine::cel) fn push<'a>(
        &mut self,
        items: &mut Vec<Value<'a>>,
        item: Value<'a>,
    ) -> Result<(), Fault> {
        self.hold(size_of::<Value>())?;
        items.push(item);
        Ok(())
    }

    pub(in crate::engine::cel) fn list<'a>(
        &mut self,
        items: impl IntoIterator<Item = Outcome<'a>>,
    ) -> Outcome<'a> {
        let mut all = Vec::new();
        for item in items {
            self.push(&mut all, item?)?;
        }
        Ok(Value::list(all))
    }

    pub(in crate::engine::cel) fn texts<'a>(
        &mut self,
        texts: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Outcome<'a> {
        let mut all = Vec::new();
        for text in texts {
            let text = self.text(text)?;
            self.push(&mut all, text)?;
        }
        Ok(Value::list(all))
    }
}
