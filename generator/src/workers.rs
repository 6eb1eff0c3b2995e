//! The threads on which all reading and generating runs.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::diagnostic::Diagnostic;

/// All calls share one pool. Dropping a pool does not wait for its threads, so they would pile up.
static POOL: LazyLock<Result<ThreadPool, ThreadPoolBuildError>> = LazyLock::new(|| {
    const STACK_BYTES: usize = 16 << 20;
    // More would only cost memory, as one large kind soon takes longer than all the rest.
    const MAX_THREADS: usize = 8;
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    ThreadPoolBuilder::new()
        .num_threads(threads.min(MAX_THREADS))
        .stack_size(STACK_BYTES)
        .build()
});

/// Runs `work` on threads whose stacks fit the deepest input that the limits allow.
pub(crate) fn run<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    match &*POOL {
        Ok(pool) => Ok(pool.install(work)),
        Err(error) => Err(Diagnostic::error(format!("cannot start threads: {error}"))),
    }
}
