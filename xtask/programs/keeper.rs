//! The benchmark's program for memory. For each file of JSON lines it prints the bytes that an
//! object keeps alive, itself included, and the microseconds of cloning it, in the best of some rounds.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use types::Root;

static LIVE: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// Safety: each call is passed on to the system's allocator as it came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE.store(LIVE.load(Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        LIVE.store(LIVE.load(Relaxed) - layout.size(), Relaxed);
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn main() {
    for path in std::env::args().skip(1) {
        let text = std::fs::read_to_string(path).unwrap();
        let (count, before) = (text.lines().count(), LIVE.load(Relaxed));
        let mut objects: Vec<Root> = Vec::with_capacity(count);
        objects.extend(
            text.lines()
                .map(|line| serde_json::from_str::<Root>(line).unwrap()),
        );
        let bytes = LIVE.load(Relaxed) - before;
        let round = |_| {
            let start = Instant::now();
            let copies = black_box(objects.clone());
            (start.elapsed(), drop(copies)).0
        };
        let cloning = (0..200).map(round).min().unwrap();
        println!(
            "{} {}",
            bytes / count,
            cloning.as_secs_f64() * 1e6 / count as f64
        );
    }
}
