//! Makes strings and lists, and counts their memory against the limit.

use super::{EvalResult, Text, Value};
use crate::engine::cel::error::EvalError;
use crate::engine::cel::meter::Meter;

impl Meter {
    pub(in crate::engine::cel) fn text<'a>(&mut self, text: impl AsRef<str>) -> EvalResult<'a> {
        self.allocate(size_of::<Text>() + text.as_ref().len())?;
        Ok(Value::String(Text::Owned(text.as_ref().into())))
    }

    pub(in crate::engine::cel) fn byte_string<'a>(&mut self, bytes: &[u8]) -> EvalResult<'a> {
        self.allocate(bytes.len())?;
        Ok(Value::Bytes(bytes.into()))
    }

    pub(in crate::engine::cel) fn push<'a>(
        &mut self,
        items: &mut Vec<Value<'a>>,
        item: Value<'a>,
    ) -> Result<(), EvalError> {
        self.allocate(size_of::<Value>())?;
        items.push(item);
        Ok(())
    }

    pub(in crate::engine::cel) fn list<'a>(
        &mut self,
        items: impl IntoIterator<Item = EvalResult<'a>>,
    ) -> EvalResult<'a> {
        let mut all = Vec::new();
        for item in items {
            self.push(&mut all, item?)?;
        }
        Ok(Value::list(all))
    }

    pub(in crate::engine::cel) fn texts<'a>(
        &mut self,
        texts: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> EvalResult<'a> {
        let mut all = Vec::new();
        for text in texts {
            let text = self.text(text)?;
            self.push(&mut all, text)?;
        }
        Ok(Value::list(all))
    }
}
