//! Hears both default engines on one puzzle that has proved hard for the native one.
//!
//! The native engine can be lost on a board that SAT settles quickly, and SAT's proof then takes its place. But a proof
//! costs several times what SAT's answer did, so the native engine is given that long first.

use crate::search::{Answer, Query};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use web_time::Instant;

const LEAST_PATIENCE: Duration = Duration::from_secs(2);
/// What a proof costs, in times of SAT's answer.
const COST_OF_A_PROOF: u32 = 3;
/// How soon a thread that waits for another notices that the work was cancelled.
const POLL: Duration = Duration::from_millis(10);

/// Asks one engine about the puzzle.
pub(super) type Ask<'a> = &'a (dyn Fn(&Query) -> Result<Answer, String> + Sync);

/// The native engine's answer, and SAT's.
type Answers = Result<[Answer; 2], String>;

pub(super) fn in_turn(native: Ask<'_>, sat: Ask<'_>, query: &Query) -> Answers {
    let (by_sat, patience) = ask_sat(sat, query)?;
    let timeout = patience.into_iter().chain(query.timeout).min();
    Ok([native(&Query { timeout, ..query.clone() })?, by_sat])
}

pub(super) fn side_by_side(native: Ask<'_>, sat: Ask<'_>, query: &Query) -> Answers {
    let stop = Arc::new(AtomicBool::new(false));
    let stoppable = Query { cancel: Some(Arc::clone(&stop)), ..query.clone() };
    std::thread::scope(|scope| {
        // The channel carries nothing: it closes when the native engine ends.
        let (running, ended) = mpsc::channel::<()>();
        let search = move || {
            let _running = running;
            native(&stoppable)
        };
        let Ok(search) = std::thread::Builder::new().spawn_scoped(scope, search) else {
            return in_turn(native, sat, query);
        };
        let heard = ask_sat(sat, query);
        if let Ok((_, patience)) = heard {
            let deadline = Query { timeout: patience, ..query.clone() }.deadline();
            while !deadline.passed() && ended.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {}
        }
        stop.store(true, Ordering::Relaxed);
        let by_native = search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok([by_native?, heard?.0])
    })
}

/// SAT's answer, and how long the native engine is then waited for; `None` if nothing could take its place.
fn ask_sat(sat: Ask<'_>, query: &Query) -> Result<(Answer, Option<Duration>), String> {
    let start = Instant::now();
    let answer = sat(query)?;
    let patience = (!answer.gave_up).then(|| LEAST_PATIENCE.max(start.elapsed() * COST_OF_A_PROOF));
    Ok((answer, patience))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Searches until it is stopped.
    fn lost(query: &Query) -> Result<Answer, String> {
        let deadline = query.deadline();
        while !deadline.passed() {
            std::thread::sleep(POLL);
        }
        Ok(Answer::UNFINISHED)
    }

    #[test]
    fn the_native_engine_is_hurried_only_if_sat_has_finished() {
        let hour = Duration::from_secs(3600);
        let query = Query { timeout: Some(hour), ..Query::up_to(2) };
        let native = |query: &Query| Ok(Answer { gave_up: query.timeout != Some(hour), ..Answer::default() });
        for (sat, is_hurried) in [(Answer::default(), true), (Answer::UNFINISHED, false)] {
            let [by_native, by_sat] = in_turn(&native, &|_| Ok(sat.clone()), &query).unwrap();
            assert_eq!((by_native.gave_up, by_sat), (is_hurried, sat));
        }
    }

    #[test]
    fn a_search_on_the_side_ends_when_the_work_is_cancelled_or_sat_fails() {
        let cancelled = Query { cancel: Some(Arc::new(true.into())), ..Query::up_to(2) };
        assert_eq!(side_by_side(&lost, &lost, &cancelled), Ok([Answer::UNFINISHED, Answer::UNFINISHED]));
        assert_eq!(side_by_side(&lost, &|_| Err("broken".into()), &Query::up_to(2)), Err("broken".into()));
    }
}
