//! The counts that add up across the parts of a set.

use super::kind::Kind;
use super::labels::Labels;
use super::position::Order;
use crate::canon::{Equivalence, Symmetry};
use crate::format::Record;
use crate::logic::{ClueLevels, Rating};
use crate::puzzle::{Constraint, Puzzle};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// How many different remarks of each sort are kept.
const MOST_REMARKS: usize = 12;
/// Stands for the size of a board that is not a plain square.
pub(super) const OTHER_BOARD: usize = 0;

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
    pub by_varisat: u64,
    /// The records that have no id, where ids are compared.
    pub without_id: u64,
    /// The puzzles of the other set that have no one solution, where solutions are compared.
    pub other_unsolved: u64,
    /// The records that were checked without something that may be a rule, and what that was.
    pub with_unread: u64,
    pub unread: BTreeSet<String>,
    /// The names of further columns of grids.
    pub unchecked_columns: BTreeSet<String>,
}

impl Tally {
    /// Notes what stood in the record and is not checked.
    pub fn count_unchecked(&mut self, record: &Record) {
        if record.puzzle().is_ok() {
            self.with_unread += u64::from(!record.unread().is_empty());
            keep_first(&mut self.unread, record.unread());
        }
        keep_first(&mut self.unchecked_columns, record.other_grids());
    }

    /// Whether any record was held to the house rule that this kind of finding belongs to.
    pub fn requires(&self, kind: Kind) -> bool {
        self.requirements.0.keys().any(|&(required, _)| required == kind)
    }

    pub fn count_puzzle(&mut self, puzzle: &Puzzle) {
        let givens = puzzle.givens();
        self.boards.add(Board::of(puzzle), 1);
        self.clues.add((size_of(puzzle), givens.clue_count()), 1);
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
        self.by_varisat += other.by_varisat;
        self.without_id += other.without_id;
        self.other_unsolved += other.other_unsolved;
        self.with_unread += other.with_unread;
        keep_first(&mut self.unread, &other.unread);
        keep_first(&mut self.unchecked_columns, &other.unchecked_columns);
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

/// Keeping the first in the alphabet gives the same result however the set was split.
fn keep_first<'a>(kept: &mut BTreeSet<String>, more: impl IntoIterator<Item = &'a String>) {
    for remark in more {
        if !kept.contains(remark) {
            kept.insert(remark.clone());
        }
        if kept.len() > MOST_REMARKS {
            kept.pop_last();
        }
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

fn size_of(puzzle: &Puzzle) -> usize {
    puzzle.geometry().plain_size().unwrap_or(OTHER_BOARD)
}

/// A size, and the variants that apply, by name in the order of the alphabet. Any other board is among the names, where
/// it comes first since it starts with a number.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Board(pub usize, pub BTreeSet<String>);

impl Board {
    fn of(puzzle: &Puzzle) -> Self {
        let rules = puzzle.rules();
        let shape = match (rules.box_shape(), rules.regions()) {
            (Some(_), _) => None,
            (None, Some(_)) => Some("jigsaw"),
            (None, None) if rules.has_lines() => Some("latin"),
            (None, None) => Some("no-houses"),
        };
        let variant = |constraint: &Constraint| match constraint.name() {
            "main-diagonal" | "anti-diagonal" => "diagonal",
            "cage" => "killer",
            "marks" => "pencil-mark",
            name => name,
        };
        let names = shape.into_iter().chain(rules.constraints().iter().map(variant).dedup());
        let board = (size_of(puzzle) == OTHER_BOARD).then(|| puzzle.geometry().to_string());
        Self(size_of(puzzle), names.map(str::to_owned).chain(board).collect())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = (self.0 != OTHER_BOARD).then(|| format!("{0}x{0}", self.0));
        size.iter().chain(&self.1).format(" ").fmt(f)
    }
}
