//! Reads a stored object from each line of standard input, changes one value through its type, and prints the request
//! that writes the change, or the error.
//!
//! A line has the `stored` object, the `method`, the `changes` by JSON pointer, and whether to `forget`.

use std::io::{self, BufRead};

use serde_json::{Result, Value, from_value, to_value};
use types::runtime::serde::Serialize;
use types::runtime::serde::de::{DeserializeOwned, Error};
use types::runtime::{Remembered, patch};

type Memory<T> = fn(&mut T) -> &mut Remembered;

/// No field can be named here, so the change is made in the JSON of the typed fields alone.
fn edit<T: Serialize + DeserializeOwned>(
    mut object: T,
    memory: Memory<T>,
    request: &Value,
) -> Result<T> {
    let remembered = std::mem::take(memory(&mut object));
    let mut typed = to_value(&object)?;
    for (pointer, value) in request["changes"].as_object().unwrap() {
        *typed
            .pointer_mut(pointer)
            .ok_or(Error::custom("no such field"))? = value.clone();
    }
    let mut edited: T = from_value(typed)?;
    *memory(&mut edited) = remembered;
    if request["forget"] == true {
        memory(&mut edited).clear();
    }
    Ok(edited)
}

macro_rules! kinds {
    ($($api_version:literal $kind:literal $full:path, $twin:path;)*) => {
        fn answer(request: &Value) -> Result<Value> {
            let stored = &request["stored"];
            $(if stored["apiVersion"] == $api_version && stored["kind"] == $kind {
                let extract = |object: &$full| <$twin>::extract(object, "first");
                return write(request, |object: &mut $full| &mut object.remembered, extract, |object| &mut object.remembered);
            })*
            Err(Error::custom("no such kind"))
        }
    };
}

include!(concat!(env!("CARGO_MANIFEST_DIR"), "/kinds.rs"));

fn write<T, Twin>(
    request: &Value,
    memory: Memory<T>,
    extract: fn(&T) -> Result<Twin>,
    twins_memory: Memory<Twin>,
) -> Result<Value>
where
    T: Clone + Serialize + DeserializeOwned,
    Twin: Serialize + DeserializeOwned,
{
    let old: T = from_value(request["stored"].clone())?;
    let new = || edit(old.clone(), memory, request);
    match request["method"].as_str().unwrap() {
        "Apply" => to_value(edit(extract(&old)?, twins_memory, request)?),
        "Replace" => to_value(new()?),
        "Merge" => patch::merge(&old, &new()?),
        _ => to_value(patch::json(&old, &new()?)?),
    }
}

fn main() {
    for line in io::stdin().lock().lines() {
        let answer = serde_json::from_str(&line.unwrap()).and_then(|request| answer(&request));
        println!(
            "{}",
            answer.unwrap_or_else(|error| error.to_string().into())
        );
    }
}
