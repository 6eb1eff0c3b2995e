//! Reads each line of standard input as a resource, and prints it back, or prints the error.

use std::io::{self, BufRead};

use types::AnyResource;

fn answer(line: &str) -> String {
    match serde_json::from_str::<AnyResource>(line) {
        Ok(resource) => serde_json::to_string(&resource).unwrap(),
        Err(error) => serde_json::Value::from(error.to_string()).to_string(),
    }
}

fn main() {
    // The stack of a spawned thread, as tokio's workers and tests have.
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(|| {
        for line in io::stdin().lock().lines() {
            println!("{}", answer(&line.unwrap()));
        }
    });
    thread.unwrap().join().unwrap();
}
