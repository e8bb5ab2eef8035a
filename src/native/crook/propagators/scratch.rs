//! Room that the propagators reuse, so that a search does not allocate.

use super::connected::Walk;
use super::distinct_sum::Span;
use super::either::Trial;
use std::ops::Range;

/// Each of the digits is in a cell that the propagator found open, in a run of its cells.
pub(in super::super) struct Need {
    pub among: Range<usize>,
    pub digits: u32,
}

#[derive(Default)]
pub(in super::super) struct Scratch {
    /// What the last propagator found besides its narrowed markups.
    pub needs: Vec<Need>,
    /// Which of its cells made it fail, as places in its list. Empty if it cannot tell.
    pub culprits: Vec<usize>,
    /// Steps that propagators took beyond a few for each cell, since the clock was last read.
    pub work: usize,
    pub(super) spans: Vec<Span>,
    /// For a propagator that calls no other.
    pub(super) words: Vec<u64>,
    pub(super) numbers: Vec<u32>,
    pub(super) walk: Walk,
    /// Each `Or` that is under way has taken one.
    pub(super) trials: Vec<Trial>,
}

impl Scratch {
    #[inline(always)]
    pub(super) fn need(&mut self, among: Range<usize>, digits: u32) {
        if digits != 0 {
            self.needs.push(Need { among, digits });
        }
    }
}
