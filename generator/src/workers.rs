//! The threads on which all reading and generating runs.

use crate::diagnostic::Diagnostic;

/// Runs `work` on threads whose stacks fit the deepest input that the limits allow.
pub(crate) fn run<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    const STACK_BYTES: usize = 16 << 20;
    // More would only cost memory, as one large kind soon takes longer than all the rest.
    const MOST_THREADS: usize = 8;
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.min(MOST_THREADS))
        .stack_size(STACK_BYTES)
        .build()
        .map_err(|error| Diagnostic::error(format!("cannot start threads: {error}")))?;
    Ok(pool.install(work))
}
