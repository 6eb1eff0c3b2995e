//! Caches slow work, and runs downloads in parallel.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A cache in memory that threads can share.
pub(super) struct Memo<K, V>(Mutex<BTreeMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Ord + Clone, V: Clone> Memo<K, V> {
    /// If two threads miss at once, both compute the value and the first is kept. Blocking the
    /// second could deadlock, because rayon gives a waiting thread other tasks.
    pub fn get(&self, key: &K, work: impl FnOnce() -> V) -> V {
        if let Some(value) = self.entries().get(key) {
            return value.clone();
        }
        let value = work();
        self.entries().entry(key.clone()).or_insert(value).clone()
    }

    fn entries(&self) -> MutexGuard<'_, BTreeMap<K, V>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The jobs wait on the network, so the number of threads does not depend on the cores.
pub(super) fn in_parallel<T: Send>(jobs: Vec<T>, work: impl Fn(T) + Sync) {
    const MAX_THREADS: usize = 8;
    let threads = jobs.len().min(MAX_THREADS);
    let jobs = Mutex::new(jobs.into_iter());
    let next = || jobs.lock().ok()?.next();
    let drain = || std::iter::from_fn(next).for_each(&work);
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // With fewer threads the work only takes longer.
            let _ = std::thread::Builder::new().spawn_scoped(scope, drain);
        }
        drain();
    });
}
