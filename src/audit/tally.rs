//! The counts that add up across the parts of a set.

use super::kind::Kind;
use super::labels::Labels;
use super::position::Order;
use crate::canon::{Equivalence, Symmetry};
use crate::logic::{ClueLevels, Rating};
use crate::puzzle::{Diagonals, Puzzle};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub records: u64,
    pub cross_checked: u64,
    pub stated_solutions: u64,
    pub one_of_several: u64,
    pub stated_clue_counts: u64,
    pub other_records: u64,
    pub other_invalid: u64,
    /// The puzzles that are compared up to relabelling alone, and exactly alone.
    pub relabelled_only: u64,
    pub exact_only: u64,
    /// Each file with the position of its first record.
    pub sources: BTreeMap<String, Order>,
    pub other_sources: BTreeSet<String>,
    /// The records that were held to each house rule, by its kind of finding and its words.
    pub requirements: Counts<(Kind, String)>,
    pub boards: Counts<Board>,
    /// By size and number of clues.
    pub clues: Counts<(usize, usize)>,
    /// By index into [`Symmetry::ALL`], where the first counts the puzzles with no other.
    pub symmetries: Counts<usize>,
    /// By the survey's level, from 1.
    pub clue_levels: Counts<usize>,
    /// Classic 9x9s by tenths on the Explainer scale.
    pub ratings: Counts<u8>,
    /// By index into [`crate::logic::Level::ALL`].
    pub levels: Counts<usize>,
    pub unrated: u64,
    pub labels: Labels,
}

impl Tally {
    pub fn count_puzzle(&mut self, puzzle: &Puzzle) {
        let givens = puzzle.givens();
        self.boards.add(Board::of(puzzle), 1);
        self.clues.add((puzzle.size(), givens.clue_count()), 1);
        let mut held = (1..Symmetry::ALL.len()).filter(|&at| Symmetry::ALL[at].holds_for(givens));
        self.symmetries.add(held.next().unwrap_or(0), 1);
        held.for_each(|at| self.symmetries.add(at, 1));
        if let Some(levels) = ClueLevels::of(puzzle) {
            self.clue_levels.add(levels.survey(), 1);
        }
        self.relabelled_only += u64::from(Equivalence::of(puzzle) == Equivalence::Relabelling);
        self.exact_only += u64::from(Equivalence::of(puzzle) == Equivalence::Identity);
    }

    pub fn count_rating(&mut self, rating: &Rating) {
        self.levels.add(rating.level() as usize, 1);
        if rating.is_on_scale() {
            self.ratings.add(rating.score().tenths(), 1);
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.records += other.records;
        self.cross_checked += other.cross_checked;
        self.stated_solutions += other.stated_solutions;
        self.one_of_several += other.one_of_several;
        self.stated_clue_counts += other.stated_clue_counts;
        self.other_records += other.other_records;
        self.other_invalid += other.other_invalid;
        self.relabelled_only += other.relabelled_only;
        self.exact_only += other.exact_only;
        self.unrated += other.unrated;
        for (source, start) in other.sources {
            self.sources.entry(source).and_modify(|first| *first = start.min(*first)).or_insert(start);
        }
        self.other_sources.extend(other.other_sources);
        self.requirements.merge(other.requirements);
        self.boards.merge(other.boards);
        self.clues.merge(other.clues);
        self.symmetries.merge(other.symmetries);
        self.clue_levels.merge(other.clue_levels);
        self.ratings.merge(other.ratings);
        self.levels.merge(other.levels);
        self.labels.merge(other.labels);
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Counts<K: Ord>(BTreeMap<K, u64>);

impl<K: Ord> Default for Counts<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord + Clone> Counts<K> {
    pub fn add(&mut self, key: K, count: u64) {
        *self.0.entry(key).or_default() += count;
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (K, u64)> + Clone {
        self.0.iter().map(|(key, &count)| (key.clone(), count))
    }

    pub fn sum(&self) -> u64 {
        self.0.values().sum()
    }

    fn merge(&mut self, other: Self) {
        other.iter().for_each(|(key, count)| self.add(key, count));
    }
}

/// A size, and which of [`VARIANTS`] apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Board(usize, [bool; 4]);

const VARIANTS: [&str; 4] = ["diagonal", "jigsaw", "killer", "pencil-mark"];

impl Board {
    fn of(puzzle: &Puzzle) -> Self {
        let rules = puzzle.rules();
        let (diagonal, killer) = (rules.diagonals() != Diagonals::None, !rules.cages().is_empty());
        Self(rules.size(), [diagonal, rules.regions().is_some(), killer, rules.marks().is_some()])
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.0)?;
        VARIANTS.iter().zip(self.1).filter(|&(_, applies)| applies).try_for_each(|(name, _)| write!(f, " {name}"))
    }
}
