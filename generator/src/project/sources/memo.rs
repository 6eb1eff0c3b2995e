//! Does a run's slow work once, and several downloads at a time.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Answers by their questions.
pub(super) struct Memo<K, V>(Mutex<BTreeMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Ord + Clone, V: Clone> Memo<K, V> {
    /// Of two threads that ask at once, both work and the first answer stands. To wait could be to
    /// wait for ever, as rayon gives a waiting thread other tasks.
    pub fn get(&self, key: &K, work: impl FnOnce() -> V) -> V {
        if let Some(known) = self.known().get(key) {
            return known.clone();
        }
        let answer = work();
        self.known().entry(key.clone()).or_insert(answer).clone()
    }

    fn known(&self) -> MutexGuard<'_, BTreeMap<K, V>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// For jobs that wait on the network, so their number does not follow the cores'.
pub(super) fn side_by_side<T: Send>(jobs: Vec<T>, work: impl Fn(T) + Sync) {
    const MAX_AT_ONCE: usize = 8;
    let threads = jobs.len().min(MAX_AT_ONCE);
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
