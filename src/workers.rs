//! Batches of work spread over threads, with the results kept in order.

use std::sync::{Mutex, mpsc};
use std::time::Duration;
use web_time::Instant;

/// Long enough to keep the SIMD lanes full, short enough that the threads finish together.
const BATCH_TIME: Duration = Duration::from_millis(40);
/// More items than this fall out of the processor's cache.
pub(crate) const LARGEST_BATCH: usize = 8192;
/// How far the workers may run ahead of delivery, in batches a thread.
const LEAD: usize = 4;

/// Runs a stream of batches on several threads in bounded memory.
///
/// ```
/// let mut numbers = 1..=1000u64;
/// let mut total = 0;
/// ninefold::Workers::new(2).run(
///     |wanted| Some(numbers.by_ref().take(wanted).collect::<Vec<_>>()).filter(|batch| !batch.is_empty()),
///     |batch| batch.iter().sum::<u64>(),
///     |sum| Ok::<_, ()>(total += sum),
/// )?;
/// assert_eq!(total, 500_500);
/// # Ok::<(), ()>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Workers {
    threads: usize,
}

impl Workers {
    /// That many threads; 0 means one for each core. One thread is the calling thread, and WebAssembly has no other.
    pub fn new(threads: usize) -> Self {
        let threads = if cfg!(target_family = "wasm") { 1 } else { threads };
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Self { threads: if threads == 0 { cores() } else { threads.min(1024) } }
    }

    pub(crate) fn is_alone(&self) -> bool {
        self.threads == 1
    }

    /// Takes batches from `next` until it gives `None`, runs `work` on each, and hands the results to `deliver` on
    /// the calling thread, in the order of the batches. An error from `deliver` ends the run.
    ///
    /// `next` is told how many items a batch should hold. That starts at 1 and follows how long `work` takes.
    pub fn run<B, R: Send, E>(
        &self,
        mut next: impl FnMut(usize) -> Option<B> + Send,
        work: impl Fn(B) -> R + Sync,
        mut deliver: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.is_alone() {
            let mut pace = Pace::default();
            while let Some(batch) = next(pace.wanted()) {
                deliver(pace.time(|| work(batch)))?;
            }
            return Ok(());
        }
        // Taking a batch and queueing the channel for its result happen under one lock, which is what keeps the order.
        let (queue, queued) = mpsc::sync_channel(self.threads * LEAD);
        let source = Mutex::new(Some((next, queue)));
        let take = |wanted: usize| {
            let mut guard = source.lock().ok()?;
            let (mut next, queue) = guard.take()?;
            let batch = next(wanted)?;
            let (result, awaited) = mpsc::sync_channel(1);
            queue.send(awaited).ok()?;
            *guard = Some((next, queue));
            Some((batch, result))
        };
        let serve = || {
            let mut pace = Pace::default();
            while let Some((batch, result)) = take(pace.wanted()) {
                if result.send(pace.time(|| work(batch))).is_err() {
                    break;
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..self.threads {
                scope.spawn(serve);
            }
            // A worker that panicked sends nothing, and the scope then passes its panic on.
            queued.into_iter().map_while(|awaited| awaited.recv().ok()).try_for_each(deliver)
        })
    }
}

/// One worker's batch size.
#[derive(Default)]
struct Pace(usize);

impl Pace {
    fn wanted(&self) -> usize {
        self.0.max(1)
    }

    fn time<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = work();
        let growth = BATCH_TIME.div_duration_f64(start.elapsed()).min(8.0);
        self.0 = ((self.wanted() as f64 * growth) as usize).min(LARGEST_BATCH);
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicUsize, Ordering};

    #[test]
    fn results_keep_their_order_when_early_batches_are_slow() {
        let (mut numbers, mut delivered) = (0..200u64, Vec::new());
        let slowly = |number: u64| {
            std::thread::sleep(Duration::from_micros(number % 7 * 100));
            number
        };
        let keep = |number| {
            delivered.push(number);
            Ok::<(), ()>(())
        };
        Workers::new(5).run(|_| numbers.next(), slowly, keep).unwrap();
        assert_eq!(delivered, Vec::from_iter(0..200));
    }

    #[test]
    fn a_failed_delivery_ends_an_endless_stream_having_read_little() {
        let taken = AtomicUsize::new(0);
        let result = Workers::new(3).run(|_| Some(taken.fetch_add(1, Ordering::Relaxed)), |number| number, Err);
        assert_eq!(result, Err(0));
        assert!(taken.into_inner() <= 3 * LEAD + 4);
    }

    #[test]
    #[should_panic(expected = "a scoped thread panicked")]
    fn a_panic_in_the_work_is_not_mistaken_for_the_end() {
        let mut numbers = 0..100;
        let _ = Workers::new(2).run(|_| numbers.next(), |number| assert_ne!(number, 50), Ok::<(), ()>);
    }
}
