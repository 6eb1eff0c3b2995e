//! The benchmark's program. It reads and writes the JSON lines of a file for some rounds, and prints the
//! microseconds that each of the two takes for a document, in the best round.

use std::hint::black_box;
use std::time::Instant;

use types::Root;

const GREETING: &str = "edit 0";

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [path, rounds] = &arguments[..] else {
        return println!("{GREETING}");
    };
    let text = std::fs::read_to_string(path).unwrap();
    let lines = Vec::from_iter(text.lines());
    let (mut reading, mut writing) = (f64::MAX, f64::MAX);
    for _ in 0..rounds.parse().unwrap() {
        let mut objects = Vec::with_capacity(lines.len());
        let start = Instant::now();
        read_all(&lines, &mut objects);
        reading = reading.min(start.elapsed().as_secs_f64());
        let start = Instant::now();
        write_all(&objects);
        writing = writing.min(start.elapsed().as_secs_f64());
    }
    let count = lines.len() as f64;
    println!("{} {}", reading * 1e6 / count, writing * 1e6 / count);
}

// callgrind finds these two by their names.
#[inline(never)]
fn read_all(lines: &[&str], objects: &mut Vec<Root>) {
    for line in lines {
        objects.push(serde_json::from_str(line).unwrap());
    }
}

#[inline(never)]
fn write_all(objects: &[Root]) {
    for object in objects {
        black_box(serde_json::to_string(object).unwrap());
    }
}
