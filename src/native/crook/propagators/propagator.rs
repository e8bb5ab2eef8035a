//! The kinds of propagator.

use super::super::equation::Equation;
use super::super::relation::Supports;
use super::super::sight::Sight;
use super::diagram::Diagram;
use super::either::{Branch, Either, Part};
use super::scratch::Scratch;
use super::sum::Sum;
use super::{Automaton, Chaos, Connected, FullRank, Runs, Taxicab};
use super::{combinations, counts, kinship, lines, outside, ranks, sets};
use crate::puzzle::MAX_SIZE;
use itertools::Itertools;
use std::rc::Rc;

/// A sum looks among so many of the latest parts of its branch for one that makes its digits differ.
const PARTS_TO_LOOK_BACK: usize = 8;
/// An automaton is dear if a sweep may take more steps than this.
const DEAR_STEPS: usize = 2000;

pub(in super::super) struct Propagator {
    pub cells: Vec<usize>,
    pub kind: Kind,
}

pub(in super::super) enum Kind {
    Sum(Sum),
    /// The digits differ.
    Distinct,
    /// The digits differ, though the cells may not see each other.
    NoRepeats,
    /// The digits differ, and together they are one of the sets.
    OneOfSets {
        sets: Vec<u32>,
    },
    /// Each cell is in a relation with every later one. The tables look forwards and backwards.
    AllPairs {
        supports: Rc<[Supports; 2]>,
    },
    /// The inner digits lie between the ends.
    Between,
    /// The ends are at least `gap` apart, and the inner digits lie outside their range.
    Lockout {
        gap: i64,
    },
    /// The first `period` cells are in different classes of digits, and each later one in that of a period before.
    Cycle {
        period: usize,
        classes: Vec<u32>,
    },
    /// The cells are a house. The one at `place` holds the place of the digit that is its own place.
    Index {
        place: usize,
    },
    /// The cells are a house. Those between its least and its greatest digit add up to `sum`.
    Sandwich {
        sum: i64,
    },
    /// The cells are a house. As many as the first one says add up to `sum`.
    XSum {
        sum: i64,
    },
    /// The cells are a house, and `count` of them are greater than all before.
    Skyscraper {
        count: usize,
    },
    /// Each digit, given as a markup, comes at least so often.
    AtLeast {
        counts: Vec<(u32, usize)>,
    },
    /// A digit d comes d times or not at all. The cells come in groups of these lengths that see each other.
    SelfCounting {
        groups: Vec<usize>,
        /// The first digit is written 0, and the cells do not have it.
        has_zero: bool,
    },
    /// Each run of `length` cells has the same digits equally often.
    SameDigits {
        length: usize,
    },
    /// Each digit, given as a markup, comes exactly so often.
    Exactly {
        counts: Vec<(u32, usize)>,
    },
    /// The first cell, whose lowest digit is written `lowest`, counts the different digits of the others.
    CountDistinct {
        lowest: u8,
    },
    /// Likewise for `length` labels, of which the other cells are the ties: each label with each later one.
    CountRegions {
        lowest: u8,
        length: usize,
    },
    /// The digits are one of the rows, which follow each other. Each digit is counted from 0.
    Table {
        rows: Vec<u8>,
    },
    /// The cells are a square grid, whose rows and columns read differently in all directions.
    NoTies,
    Automaton(Automaton),
    Diagram(Diagram),
    Either(Either<Propagator>),
    Taxicab(Box<Taxicab>),
    FullRank(FullRank),
    Connected(Box<Connected>),
    Chaos(Chaos),
    Runs(Runs),
}

impl Propagator {
    pub fn sum(equation: &Equation, groups: impl Fn(&[usize]) -> Vec<Vec<usize>>) -> Self {
        let (cells, sum) = Sum::new(equation, groups);
        Self { cells, kind: Kind::Sum(sum) }
    }

    /// Whether its turns should wait until the others have nothing more to say.
    pub fn is_dear(&self) -> bool {
        match &self.kind {
            Kind::Automaton(automaton) => automaton.cost() > DEAR_STEPS,
            Kind::Chaos(_) | Kind::Connected(_) => true,
            _ => false,
        }
    }

    /// Turns an automaton over cells that see each other into a diagram, within the `steps` left.
    /// The markups are those of the whole board, and must allow every solution.
    pub fn sharpen(&mut self, markups: &[u32], sight: &Sight, steps: &mut usize) {
        if let Kind::Automaton(automaton) = &self.kind
            && self.cells.iter().array_combinations().all(|[&a, &b]| sight.sees(a, b))
            && self.cells.len() <= MAX_SIZE
            && let Some(diagram) =
                automaton.without_repeats(&self.cells.iter().map(|&cell| markups[cell]).collect_vec(), steps)
        {
            self.kind = Kind::Diagram(diagram);
        }
    }

    /// Narrows the markups of its cells, and adds to the needs in `scratch`. `None` if the rule cannot be met.
    #[inline]
    pub fn narrow(&self, markups: &mut [u32], sight: &Sight, scratch: &mut Scratch) -> Option<()> {
        let needed = match &self.kind {
            Kind::Sum(sum) => return sum.narrow(&self.cells, markups, sight, scratch),
            Kind::SameDigits { length } => return counts::same_digits(markups, *length, scratch),
            Kind::Distinct => sets::distinct(markups)?,
            Kind::OneOfSets { sets } => sets::one_of(markups, sets)?,
            Kind::AtLeast { counts } => counts::at_least(markups, counts)?,
            Kind::SelfCounting { groups, has_zero: false } => return counts::self_counting(markups, groups, scratch),
            Kind::SelfCounting { groups, .. } => return counts::self_counting_from_zero(markups, groups, scratch),
            Kind::AllPairs { supports } => return lines::all_pairs(markups, supports),
            Kind::Between => return lines::between(markups),
            Kind::Lockout { gap } => return lines::lockout(markups, *gap),
            Kind::Cycle { period, classes } => return lines::cycle(markups, *period, classes),
            Kind::Index { place } => return lines::index(markups, *place),
            Kind::Sandwich { sum } => return outside::sandwich(markups, *sum),
            Kind::XSum { sum } => return outside::x_sum(markups, *sum),
            Kind::Skyscraper { count } => return outside::skyscraper(markups, *count),
            Kind::NoRepeats => return combinations::remove_repeats(markups),
            Kind::Exactly { counts } => counts::exactly(markups, counts)?,
            Kind::CountDistinct { lowest } => return counts::count_distinct(markups, *lowest, scratch),
            Kind::CountRegions { lowest, length } => return kinship::count_regions(markups, *lowest, *length),
            Kind::Table { rows } => return lines::table(markups, rows, scratch),
            Kind::NoTies => return ranks::no_ties(markups),
            Kind::Automaton(automaton) => return automaton.narrow(markups, scratch),
            Kind::Diagram(diagram) => return diagram.narrow(markups, scratch),
            Kind::Either(either) => return either.narrow(markups, sight, scratch),
            Kind::Taxicab(taxicab) => return taxicab.narrow(markups),
            Kind::FullRank(rank) => return rank.narrow(markups, sight),
            Kind::Connected(area) => return area.narrow(markups, scratch),
            Kind::Chaos(chaos) => return chaos.narrow(markups, sight, scratch),
            Kind::Runs(runs) => return runs.narrow(markups, scratch),
        };
        scratch.need(0..markups.len(), needed);
        Some(())
    }
}

impl Part for Propagator {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn has_alternatives(&self) -> bool {
        matches!(self.kind, Kind::Either(_))
    }

    fn narrow(&self, markups: &mut [u32], sight: &Sight, scratch: &mut Scratch) -> Option<()> {
        Self::narrow(self, markups, sight, scratch)
    }
}

impl Branch<Propagator> {
    pub fn add_sum(&mut self, equation: &Equation, sight: &Sight) {
        let differ = |cells: &[usize]| {
            let mut latest = self.latest_parts().take(PARTS_TO_LOOK_BACK);
            latest
                .any(|part| matches!(part.kind, Kind::NoRepeats) && cells.iter().all(|cell| part.cells.contains(cell)))
        };
        self.add(Propagator::sum(
            equation,
            |cells| if differ(cells) { vec![cells.to_vec()] } else { sight.groups(cells) },
        ));
    }
}
