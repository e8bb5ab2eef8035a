//! Room that the propagators reuse, so that a search does not allocate.

use super::distinct_sum::Span;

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

/// Room for a depth-first walk.
#[derive(Default)]
pub(super) struct Walk {
    /// For each cell, how many were seen before it.
    pub order: Vec<u16>,
    pub path: Vec<Visit>,
    pub queue: Vec<(usize, usize)>,
}

/// A cell on the walk's path. Its *subtree* is itself and the cells that were first seen from there.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub cell: usize,
    pub neighbours_done: usize,
    /// The earliest cell that its subtree touches.
    pub earliest: u16,
    pub has_sure_cell: bool,
}

/// Room to try the branches of one `Or`.
#[derive(Default)]
pub(super) struct Trial {
    /// Each place that the present branch has narrowed, with the markup that it had.
    pub trail: Vec<(usize, u32)>,
    /// The places that every surviving branch has narrowed so far, with all that those leave to them.
    pub narrowed: Vec<(usize, u32)>,
    /// The markups of one part.
    pub markups: Vec<u32>,
}
