//! Sharing numbered jobs among threads that each keep their own engines.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Runs `job` for each number below `count`, in order of number, and gives the results in that
/// order. `threads` is 0 for one a core. Each thread has its own `State`, at first the default.
/// A job that gives `None` stops the jobs that have not begun.
pub fn share<State: Default, T: Send>(
    count: usize,
    threads: usize,
    job: impl Fn(&mut State, usize) -> Option<T> + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let work = || {
        let mut state = State::default();
        let mut done = Vec::new();
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            if number >= count {
                return done;
            }
            match job(&mut state, number) {
                Some(result) => done.push((number, result)),
                None => next.store(count, Ordering::Relaxed),
            }
        }
    };
    let threads = match threads {
        0 => rayon::current_num_threads(),
        chosen => chosen,
    };
    let mut done: Vec<(usize, T)> = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads.min(count)).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .flat_map(|worker| {
                worker
                    .join()
                    .unwrap_or_else(|p| std::panic::resume_unwind(p))
            })
            .collect()
    });
    done.sort_by_key(|&(number, _)| number);
    done.into_iter().map(|(_, result)| result).collect()
}
