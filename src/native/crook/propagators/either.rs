//! Alternatives. Each branch is tried on the markups, and a cell keeps what some branch that survives leaves to it.

use super::super::bits::at_most_one;

use super::super::sight::Sight;
use super::scratch::{Scratch, Trial};

/// The parts of a branch take up to so many turns each, while they have anything to say.
const MOST_ROUNDS: usize = 3;
/// What a part's turn counts as, for each of its cells.
const STEPS_PER_CELL: usize = 16;

/// A propagator, which may itself have alternatives.
pub(in super::super) trait Part {
    fn cells(&self) -> &[usize];
    fn has_alternatives(&self) -> bool;
    fn narrow(&self, markups: &mut [u32], sight: &Sight, scratch: &mut Scratch) -> Option<()>;
}

/// All that holds in one branch. Its cells are those of the board, until [`Either::new`] turns them into places.
pub(in super::super) struct Branch<P> {
    kept: Vec<(u16, u32)>,
    differing: Vec<[u16; 2]>,
    /// Each propagator with its cells.
    parts: Vec<(P, Vec<u16>)>,
    has_alternatives: bool,
}

impl<P: Part> Branch<P> {
    pub fn new() -> Self {
        Self { kept: Vec::new(), differing: Vec::new(), parts: Vec::new(), has_alternatives: false }
    }

    /// Its propagators, the last one first.
    pub(super) fn latest_parts(&self) -> impl Iterator<Item = &P> {
        self.parts.iter().rev().map(|(part, _)| part)
    }

    pub fn keep(&mut self, cell: usize, digits: u32) {
        self.kept.push((cell as u16, digits));
    }

    pub fn differ(&mut self, a: usize, b: usize) {
        self.differing.push([a as u16, b as u16]);
    }

    pub fn add(&mut self, propagator: P) {
        self.has_alternatives |= propagator.has_alternatives();
        let cells = propagator.cells().iter().map(|&cell| cell as u16).collect();
        self.parts.push((propagator, cells));
    }

    /// False if it plainly fails on a board with these markups.
    pub fn is_possible(&self, markups: &[u32]) -> bool {
        self.kept.iter().all(|&(cell, digits)| markups[usize::from(cell)] & digits != 0)
    }

    pub fn says_nothing(&self) -> bool {
        self.kept.is_empty() && self.differing.is_empty() && self.parts.is_empty()
    }

    fn cells(&mut self) -> impl Iterator<Item = &mut u16> {
        let (kept, parts) =
            (self.kept.iter_mut().map(|(cell, _)| cell), self.parts.iter_mut().flat_map(|(_, cells)| cells));
        kept.chain(self.differing.as_flattened_mut()).chain(parts)
    }

    /// Narrows the markups as if the branch held, and notes in `trial` how to undo that. `None` if it cannot hold.
    fn narrow(&self, markups: &mut [u32], sight: &Sight, trial: &mut Trial, scratch: &mut Scratch) -> Option<()> {
        for &(place, digits) in &self.kept {
            keep(markups, place, digits, &mut trial.trail)?;
        }
        // Further rounds would multiply at each depth of nesting.
        let has_rounds = self.parts.len() + self.differing.len() > 1 && !self.has_alternatives;
        for _ in 0..if has_rounds { MOST_ROUNDS } else { 1 } {
            let changes = trial.trail.len();
            for &[a, b] in &self.differing {
                for (filled, other) in [(markups[usize::from(a)], b), (markups[usize::from(b)], a)] {
                    if at_most_one(filled) {
                        keep(markups, other, !filled, &mut trial.trail)?;
                    }
                }
            }
            for (part, places) in &self.parts {
                scratch.work += places.len() * STEPS_PER_CELL;
                trial.markups.clear();
                trial.markups.extend(places.iter().map(|&place| markups[usize::from(place)]));
                part.narrow(&mut trial.markups, sight, scratch)?;
                for (&place, &digits) in places.iter().zip(&trial.markups) {
                    keep(markups, place, digits, &mut trial.trail)?;
                }
            }
            scratch.work += self.differing.len();
            if trial.trail.len() == changes {
                break;
            }
        }
        Some(())
    }
}

#[inline]
fn keep(markups: &mut [u32], place: u16, digits: u32, trail: &mut Vec<(usize, u32)>) -> Option<()> {
    let markup = &mut markups[usize::from(place)];
    if *markup & !digits != 0 {
        trail.push((place.into(), *markup));
        *markup &= digits;
    }
    (*markup != 0).then_some(())
}

pub(in super::super) struct Either<P> {
    branches: Vec<Branch<P>>,
}

impl<P: Part> Either<P> {
    /// The cells, in the order that it wants their markups in.
    pub fn new(mut branches: Vec<Branch<P>>) -> (Vec<usize>, Self) {
        let mut cells = Vec::from_iter(branches.iter_mut().flat_map(Branch::cells).map(|cell| *cell));
        cells.sort_unstable();
        cells.dedup();
        for cell in branches.iter_mut().flat_map(Branch::cells) {
            *cell = cells.partition_point(|other| other < cell) as u16;
        }
        (cells.into_iter().map(usize::from).collect(), Self { branches })
    }

    pub(super) fn narrow(&self, markups: &mut [u32], sight: &Sight, scratch: &mut Scratch) -> Option<()> {
        let (mut trial, needs, mut any_survives) =
            (scratch.trials.pop().unwrap_or_default(), scratch.needs.len(), false);
        trial.narrowed.clear();
        for branch in &self.branches {
            scratch.work += branch.kept.len();
            if branch.narrow(markups, sight, &mut trial, scratch).is_some() {
                if !any_survives {
                    trial.narrowed.extend(trial.trail.iter().map(|&(place, _)| (place, 0)));
                }
                trial.narrowed.iter_mut().for_each(|(place, digits)| *digits |= markups[*place]);
                any_survives = true;
            }
            while let Some((place, markup)) = trial.trail.pop() {
                markups[place] = markup;
            }
            trial.narrowed.retain(|&(place, digits)| digits != markups[place]);
            if any_survives && trial.narrowed.is_empty() {
                break;
            }
        }
        trial.narrowed.iter().for_each(|&(place, digits)| markups[place] = digits);
        // What the parts noted holds only in their branches.
        scratch.needs.truncate(needs);
        scratch.culprits.clear();
        scratch.trials.push(trial);
        any_survives.then_some(())
    }
}
