//! A set's own difficulty labels, set against the ratings.

use super::finding::Place;
use super::position::Order;
use crate::format::Record;
use crate::logic::Score;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt};

/// The names of a column of labels, the likeliest first.
const COLUMNS: [&str; 5] = ["difficulty", "level", "grade", "rating", "stars"];

/// From easy to hard. Publishers disagree on the order within a group, so those words are never compared.
const WORDS: [&[&str]; 6] = [
    &["beginner", "extremely easy", "novice", "simple", "trivial", "very easy"],
    &["easy", "gentle", "mild"],
    &["average", "intermediate", "medium", "moderate", "normal"],
    &["advanced", "challenging", "difficult", "hard", "tough"],
    &["expert", "extreme", "fiendish", "master", "very hard"],
    &["diabolical", "evil", "insane"],
];

/// More different numbers than this are gathered into ranges; more unknown words than this are left out.
const ROWS: usize = 12;
const EXAMPLES: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Label {
    /// In thousandths, and rounded to three digits so that there cannot be many.
    Number(i64),
    /// With its group in [`WORDS`].
    Word(i64, String),
    Unknown(String),
}

/// The puzzles of each label, by their rating in tenths.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Labels(BTreeMap<Label, Spread>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Spread(BTreeMap<u8, Group>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Group {
    count: u64,
    firsts: Vec<(Order, Place)>,
}

/// One label, or one range of numbers, compared with its neighbours.
pub(super) struct LabelRow {
    pub label: String,
    pub puzzles: u64,
    /// The lowest, the median and the highest.
    pub ratings: [Score; 3],
    /// The label before it, if that has the higher median.
    pub easier_than: Option<String>,
    /// The puzzles above the next label's median, and those below the previous label's.
    pub too_hard: Strays,
    pub too_easy: Strays,
}

#[derive(Default)]
pub(super) struct Strays {
    pub count: u64,
    /// The label whose median they pass.
    pub neighbour: String,
    /// The farthest out first.
    pub examples: Vec<(Place, Score)>,
}

impl Labels {
    pub fn count(&mut self, record: &Record, position: Order, rating: Score) {
        let Some(label) = Label::of(record) else { return };
        let place = Place { source: record.source().into(), line: record.line() };
        let spread = Spread([(rating.tenths(), Group { count: 1, firsts: vec![(position, place)] })].into());
        self.merge(Self([(label, spread)].into()));
    }

    pub fn merge(&mut self, other: Self) {
        for (label, spread) in other.0 {
            self.0.entry(label).or_default().merge(spread);
        }
        // Dropping the greatest gives the same result however the set was split.
        while self.0.range(Label::Unknown(String::new())..).nth(ROWS).is_some() {
            self.0.pop_last();
        }
    }

    pub fn positions(&mut self) -> impl Iterator<Item = &mut Order> {
        let groups = self.0.values_mut().flat_map(|spread| spread.0.values_mut());
        groups.flat_map(|group| &mut group.firsts).map(|(position, _)| position)
    }

    pub fn rows(&self) -> Vec<LabelRow> {
        let bands = self.bands();
        let row = |band: &Band| {
            let peers = || bands.iter().filter(|other| band.rank.zip(other.rank).is_some_and(|(a, b)| a.0 == b.0));
            let previous = peers().rfind(|other| other.rank < band.rank);
            let next = peers().find(|other| other.rank > band.rank);
            let (groups, ratings) = (&band.spread.0, band.spread.ratings());
            let median = |other: &Band| other.spread.ratings()[1].tenths();
            let above = |next: &Band| Strays::new(next, groups.iter().rev().filter(|(at, _)| **at > median(next)));
            let below = |previous: &Band| Strays::new(previous, groups.range(..median(previous)));
            LabelRow {
                label: band.name.clone(),
                puzzles: band.spread.count(),
                ratings,
                easier_than: previous.filter(|other| median(other) > median(band)).map(|other| other.name.clone()),
                too_hard: next.map(above).unwrap_or_default(),
                too_easy: previous.map(below).unwrap_or_default(),
            }
        };
        bands.iter().map(row).collect()
    }

    fn bands(&self) -> Vec<Band> {
        let (numbers, words): (Vec<_>, Vec<_>) =
            self.0.iter().partition(|(label, _)| matches!(label, Label::Number(_)));
        let ranges = numbers.chunks(numbers.len().div_ceil(ROWS).max(1)).chain(words.chunks(1));
        let band = |range: &[(&Label, &Spread)]| {
            let mut spread = Spread::default();
            range.iter().for_each(|&(_, part)| spread.merge(part.clone()));
            let name = [range[0].0, range[range.len() - 1].0].into_iter().dedup().join(" to ");
            Band { name, rank: range[0].0.rank(), spread }
        };
        ranges.map(band).collect()
    }
}

struct Band {
    name: String,
    /// Whether it is a word, and its place among its like.
    rank: Option<(bool, i64)>,
    spread: Spread,
}

impl Strays {
    fn new<'a>(neighbour: &Band, groups: impl Iterator<Item = (&'a u8, &'a Group)> + Clone) -> Self {
        let places = groups.clone().flat_map(|(&tenths, group)| {
            group.firsts.iter().map(move |(_, place)| (place.clone(), Score::from_tenths(tenths)))
        });
        let count = groups.map(|(_, group)| group.count).sum();
        Self { count, neighbour: neighbour.name.clone(), examples: places.take(EXAMPLES).collect() }
    }
}

impl Spread {
    fn merge(&mut self, other: Self) {
        for (tenths, more) in other.0 {
            let group = self.0.entry(tenths).or_default();
            group.count += more.count;
            group.firsts.extend(more.firsts);
            group.firsts.sort_unstable();
            group.firsts.truncate(EXAMPLES);
        }
    }

    fn count(&self) -> u64 {
        self.0.values().map(|group| group.count).sum()
    }

    fn ratings(&self) -> [Score; 3] {
        [1, self.count().div_ceil(2), self.count()].map(|wanted| {
            let mut seen = 0;
            let reached = self.0.iter().find(|(_, group)| {
                seen += group.count;
                seen >= wanted
            });
            Score::from_tenths(reached.map_or(0, |(&tenths, _)| tenths))
        })
    }
}

impl Label {
    fn of(record: &Record) -> Option<Self> {
        let fields = record.fields();
        let likeness = |name: &str| {
            let name = name.trim().to_lowercase();
            COLUMNS.iter().position(|column| name.contains(column)).map(|at| (name != COLUMNS[at], at))
        };
        let named = fields.iter().filter_map(|(name, value)| Some((likeness(name)?, value)));
        Self::parse(named.min_by_key(|&(likeness, _)| likeness)?.1)
    }

    fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let stars = text.chars().all(|mark| "*★☆".contains(mark)).then(|| text.matches(['*', '★']).count() as f64);
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite()).or(stars);
        if text.is_empty() {
            None
        } else if let Some(number) = number {
            Some(Self::Number((format!("{number:.2e}").parse::<f64>().ok()? * 1000.0).round() as i64))
        } else {
            let word: String = text.replace(['_', '-'], " ").chars().take(40).collect();
            Some(match WORDS.iter().position(|group| group.contains(&word.as_str())) {
                Some(group) => Self::Word(group as i64, word),
                None => Self::Unknown(word),
            })
        }
    }

    fn rank(&self) -> Option<(bool, i64)> {
        match *self {
            Self::Number(thousandths) => Some((false, thousandths)),
            Self::Word(group, _) => Some((true, group)),
            Self::Unknown(_) => None,
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(thousandths) => write!(f, "{}", *thousandths as f64 / 1000.0),
            Self::Word(_, word) | Self::Unknown(word) => f.write_str(word),
        }
    }
}
