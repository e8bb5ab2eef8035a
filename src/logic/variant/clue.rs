//! What a person would look at in one go: a cage, a line, a dot, or one edge under a negative constraint.

use super::{
    bench::Bench,
    part::{Part, narrow_all},
    sum::Equation,
};

/// Where a clue comes from.
pub enum Source {
    /// The constraint at this index of the rules.
    Constraint(usize),
    /// The rule for the whole grid at this index, as far as it concerns the clue's two cells.
    TwoCells(usize),
    /// The total of those houses, set against the clues with those numbers.
    Total { houses: Vec<usize>, clues: Vec<usize> },
    /// Two lists of as many houses. The clue's two groups are the cells that each has and the other has not.
    Leftovers([Vec<usize>; 2]),
}

pub struct Clue {
    /// Its place among the clues of the board. Those that are worked out from others come after them.
    pub number: usize,
    pub source: Source,
    /// Each once. Its masks are in this order.
    pub cells: Vec<usize>,
    /// Lists of places among the cells, for which it can say that they must hold some digit.
    pub groups: Vec<Vec<usize>>,
    /// The sums that it states.
    pub equations: Vec<Equation>,
    /// Together they say what the clue says.
    pub(super) parts: Vec<Part>,
}

/// What a clue leaves of its candidates.
#[derive(Clone, Copy)]
pub struct Outcome<'a> {
    /// For each cell. All are empty if the clue cannot be obeyed.
    pub kept: &'a [u32],
    /// For each group, digits that it must hold.
    pub needs: &'a [u32],
    /// Whether it has too many ways to keep in mind.
    pub is_intricate: bool,
}

impl Outcome<'_> {
    pub fn is_broken(&self) -> bool {
        self.kept.first() == Some(&0)
    }
}

impl Clue {
    /// How many numbers [`Self::narrow`] writes.
    pub fn record_len(&self) -> usize {
        self.cells.len() + self.groups.len() + 1
    }

    /// Writes what the clue leaves of the masks to `record`, for [`Self::outcome`] to read.
    pub fn narrow(&self, masks: &[u32], record: &mut [u32], bench: &mut Bench) {
        let (kept, rest) = record.split_at_mut(self.cells.len());
        kept.copy_from_slice(masks);
        bench.needs.clear();
        bench.needs.resize(self.groups.len(), 0);
        bench.is_intricate = false;
        if !masks.contains(&0) && narrow_all(&self.parts, kept, bench) {
            rest[..self.groups.len()].copy_from_slice(&bench.needs);
            rest[self.groups.len()] = bench.is_intricate.into();
        } else {
            record.fill(0);
        }
    }

    #[inline]
    pub fn outcome<'a>(&self, record: &'a [u32]) -> Outcome<'a> {
        let (kept, rest) = record.split_at(self.cells.len());
        Outcome { kept, needs: &rest[..self.groups.len()], is_intricate: rest[self.groups.len()] != 0 }
    }

    /// Whether it plainly cannot be obeyed with those masks.
    pub fn is_broken(&self, masks: &[u32], bench: &mut Bench) -> bool {
        let mut record = vec![0; self.record_len()];
        self.narrow(masks, &mut record, bench);
        self.outcome(&record).is_broken()
    }

    /// Whether it is all rules for two or three cells, each of which is one of its groups.
    pub fn is_in_links(&self) -> bool {
        self.parts.iter().all(|part| matches!(part, Part::Pair { .. } | Part::Triple { .. }))
    }

    /// The cells of a group.
    pub fn members(&self, group: usize) -> impl Iterator<Item = usize> + Clone {
        self.groups[group].iter().map(|&place| self.cells[place])
    }
}
