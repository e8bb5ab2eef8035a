//! Lets new puzzles through, and notices when there are no more.

use super::GenerateError;
use super::generated::Generated;
use super::request::Request;
use std::collections::HashSet;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::time::Duration;
use web_time::Instant;
use xxhash_rust::xxh3::Xxh3;

/// Only the smallest boards have so few puzzles that this many repeats come in a row.
const MOST_REPEATS: usize = 100_000;
/// A 4x4 has so few layouts that a variant which has not come of this many rounds is out of reach.
const MOST_TINY_ROUNDS: usize = 2_000;

/// Is handed each new puzzle, and breaks off when it has enough.
pub(super) type Take<'a> = dyn FnMut(Generated) -> ControlFlow<()> + 'a;

pub(super) struct Intake<'a> {
    request: &'a Request,
    /// What the ids start with.
    series: String,
    patience: Duration,
    seen: HashSet<u128>,
    rounds: usize,
    repeats: usize,
    /// When the caller last took a puzzle.
    since: Instant,
}

impl<'a> Intake<'a> {
    pub fn new(request: &'a Request, series: String, patience: Duration) -> Self {
        Self { request, series, patience, seen: HashSet::new(), rounds: 0, repeats: 0, since: Instant::now() }
    }

    /// Hands over the new puzzles of one round. The error is how the run ends, well or badly.
    pub fn admit(
        &mut self,
        made: Result<Vec<Generated>, GenerateError>,
        take: &mut Take,
    ) -> Result<(), Result<(), GenerateError>> {
        self.rounds += 1;
        for mut generated in made.map_err(Err)? {
            self.repeats += 1;
            let mut hasher = Xxh3::new();
            generated.puzzle.hash(&mut hasher);
            if self.seen.insert(hasher.digest128()) {
                generated.id = format!("{}-{}", self.series, self.seen.len());
                if take(generated).is_break() {
                    return Err(Ok(()));
                }
                (self.repeats, self.since) = (0, Instant::now());
            }
        }
        self.why_give_up().map_or(Ok(()), |why| Err(Err(why)))
    }

    fn why_give_up(&self) -> Option<GenerateError> {
        let is_tiny = self.request.rules.geometry().digit_count() == 4 && self.request.is_variant();
        if is_tiny && self.seen.is_empty() && self.rounds >= MOST_TINY_ROUNDS {
            let noun = self.request.noun();
            Some(GenerateError::Impossible(format!(
                "no such 4x4 {noun} came of {MOST_TINY_ROUNDS} tries; so small a grid leaves little room, so ask for less"
            )))
        } else if self.repeats > MOST_REPEATS {
            Some(GenerateError::Exhausted)
        } else {
            (self.since.elapsed() > self.patience).then_some(GenerateError::Hopeless(self.patience))
        }
    }
}
