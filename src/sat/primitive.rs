//! The few things that the SAT engine knows how to say. Cells are indexes in board order, and digits count from 1
//! for the lowest of the board. Only the value of a digit in a sum is its face value.

use super::automaton::Automaton;
use crate::puzzle::Constraint;
use std::rc::Rc;

/// A set of digits: bit 0 stands for the lowest.
pub(super) type Mask = u32;

/// A whole set of rules, or one branch of an `Or`, lowered.
#[derive(Default)]
pub(super) struct Primitives {
    /// Rows, columns, boxes or regions, and then those of the constraints.
    pub units: Vec<Unit>,
    /// The cell holds one of the digits.
    pub masks: Vec<(usize, Mask)>,
    pub relations: Vec<Relation>,
    pub sums: Vec<Sum>,
    pub sets: Vec<Set>,
    pub skylines: Vec<Skyline>,
    pub compounds: Vec<Compound>,
}

impl Primitives {
    /// Whether a grid that fits the units and the masks is a solution.
    pub fn are_units_and_masks(&self) -> bool {
        let Self { units: _, masks: _, relations, sums, sets, skylines, compounds } = self;
        relations.is_empty() && sums.is_empty() && sets.is_empty() && skylines.is_empty() && compounds.is_empty()
    }
}

/// Cells whose digits differ.
pub(super) struct Unit {
    pub cells: Vec<u16>,
    /// It holds every digit.
    pub is_house: bool,
}

/// The same few clauses about each of several short lists of cells.
pub(super) struct Relation {
    /// The lists, one after another. Each is as long as a clause.
    pub scopes: Vec<u16>,
    /// A mask for each cell of a scope. Some cell holds a digit of its mask.
    pub clauses: Vec<Vec<Mask>>,
}

/// A number that a grid settles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Atom {
    /// The cell's digit.
    Digit(usize),
    /// 1 if the cell holds the digit, else 0.
    Holds(usize, usize),
}

/// Atoms times their coefficients add up to one of the totals, which ascend.
pub(super) struct Sum {
    pub terms: Vec<(Atom, i64)>,
    pub totals: Vec<i64>,
}

/// A rule about the set of digits in those of the cells that count.
pub(super) struct Set {
    pub cells: Vec<usize>,
    pub shape: SetShape,
    /// The rule as a certificate quotes it.
    pub source: Constraint,
}

impl Set {
    pub fn counts_every_cell(&self) -> bool {
        match self.shape {
            SetShape::Cage(_) | SetShape::Run | SetShape::Circles => true,
            SetShape::Sandwich(_) | SetShape::Prefix(_) => false,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SetShape {
    /// A digit for each cell, with this sum.
    Cage(u32),
    /// A digit for each cell, with no gap.
    Run,
    /// Any number of digits, which add up to the number of cells.
    Circles,
    /// The cells are a house. Those between the least and the greatest digit count, and have this sum.
    Sandwich(u32),
    /// The cells are a house. The first says how many count, and they have this sum.
    Prefix(u32),
}

/// So many of the cells hold a digit greater than all before it.
pub(super) struct Skyline {
    pub cells: Vec<usize>,
    pub count: u32,
    /// The rule as a certificate quotes it.
    pub source: Constraint,
}

/// A rule that has an encoding of its own.
pub(super) enum Compound {
    Line(Line),
    /// All the primitives of some branch hold. `rule` is as in [`Line`].
    Either {
        rule: usize,
        branches: Vec<Primitives>,
    },
    /// The digit of `cell` is the number of different digits in `cells`.
    Variety {
        cell: usize,
        cells: Vec<usize>,
        source: Constraint,
    },
    Runs(Runs),
    Rank(Rank),
    /// No two of these lines hold the same digits in the same order.
    Unlike(Vec<Vec<usize>>),
    Area(Area),
    Division(Division),
}

/// The automaton accepts the digits of the segments, with a break between each two.
pub(super) struct Line {
    /// The number by which a certificate names the constraint.
    pub rule: usize,
    pub segments: Vec<Vec<usize>>,
    pub automaton: Rc<Automaton>,
}

/// The cells at the start of each arm that hold the digit of `origin` are `surplus` more than the digit of `cell`.
pub(super) struct Runs {
    pub cell: usize,
    pub origin: usize,
    pub arms: Vec<Vec<usize>>,
    pub surplus: i64,
}

/// Of the rivals that also begin with the digit `first`, so many are `less` than the cells.
pub(super) struct Rank {
    pub cells: Vec<usize>,
    pub first: usize,
    /// The readings from each of the other three sides.
    pub rivals: Vec<Vec<Vec<usize>>>,
    pub less: u32,
    pub ties: bool,
}

/// Those of the cells that hold one of the digits are one area.
pub(super) struct Area {
    pub cells: Vec<usize>,
    /// By their places in `cells`.
    pub neighbours: Vec<Vec<usize>>,
    pub digits: Mask,
    pub size: Option<u32>,
}

/// The grid cells of one label are joined and differ, and the labels first appear in ascending order.
pub(super) struct Division {
    /// One for each grid cell.
    pub labels: Vec<usize>,
    pub neighbours: Vec<Vec<usize>>,
    pub size: usize,
}

/// The positions of the set bits, lowest first.
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}
