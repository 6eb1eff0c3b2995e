//! The benchmark's program. It reads and writes the JSON lines of a file, and prints the
//! microseconds that each of the two takes for a document, in the best of some rounds.

use std::hint::black_box;
use std::time::Instant;

use types::Root;

const GREETING: &str = "edit 0";

fn main() {
    let Some(path) = std::env::args().nth(1) else {
        return println!("{GREETING}");
    };
    let text = std::fs::read_to_string(path).unwrap();
    let count = text.lines().count() as f64;
    let (mut reading, mut writing) = (f64::MAX, f64::MAX);
    for _ in 0..50 {
        let mut objects: Vec<Root> = Vec::with_capacity(count as usize);
        let start = Instant::now();
        for line in text.lines() {
            objects.push(serde_json::from_str(line).unwrap());
        }
        reading = reading.min(start.elapsed().as_secs_f64());
        let start = Instant::now();
        for object in &objects {
            black_box(serde_json::to_string(object).unwrap());
        }
        writing = writing.min(start.elapsed().as_secs_f64());
    }
    println!("{} {}", reading * 1e6 / count, writing * 1e6 / count);
}
