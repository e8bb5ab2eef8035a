//! The difficulty label that a set gives a puzzle, and what it means.

use crate::format::Record;
use crate::logic::{Level, Score};
use serde::{Deserialize, Serialize};
use std::{cmp::Ordering, fmt};

/// The names of a column of labels, the likeliest first.
const COLUMNS: [&str; 5] = ["difficulty", "level", "grade", "rating", "stars"];

/// From easy to hard. Publishers disagree on the order within a group, so those words are never compared.
const WORDS: [&[&str]; 6] = [
    &["beginner", "extremely easy", "novice", "simple", "trivial", "very easy"],
    &["easy", "gentle", "mild"],
    &["average", "intermediate", "medium", "moderate", "normal"],
    &["advanced", "challenging", "difficult", "hard", "tough", "tricky"],
    &["expert", "extreme", "fiendish", "master", "very hard"],
    &["diabolical", "evil", "insane"],
];

/// The level that each group of [`WORDS`] stands for.
const LEVELS: [Level; WORDS.len()] =
    [Level::Easy, Level::Easy, Level::Medium, Level::Hard, Level::Extreme, Level::Diabolical];
/// No rating on the Explainer scale is higher.
const HIGHEST_RATING: i64 = 12;
const THOUSANDTHS: i64 = 1000;
const LONGEST_WORD: usize = 40;

/// A set's own label for the difficulty of a puzzle: a word, a number or stars. It prints as it was written.
///
/// Grades are ordered from easy to hard, and are equal whatever their case. Words that name no known difficulty come
/// last, in the order of the alphabet.
///
/// ```
/// use ninefold::internal::Grade;
///
/// assert!(Grade::new("Gentle") < Grade::new("fiendish"));
/// assert_eq!(Grade::new("***"), Grade::new("3"));
/// ```
#[derive(Clone, Debug)]
pub struct Grade {
    pub(super) label: Label,
    text: String,
}

impl Grade {
    /// `None` for a text that is blank.
    pub fn new(text: &str) -> Option<Self> {
        Some(Self { label: Label::parse(text)?, text: text.trim().to_owned() })
    }

    /// The record's value in a column named like `difficulty`, `level`, `grade`, `rating` or `stars`.
    pub fn of(record: &Record) -> Option<Self> {
        let fields = record.fields();
        let likeness = |name: &str| {
            let name = name.trim().to_lowercase();
            COLUMNS.iter().position(|column| name.contains(column)).map(|at| (name != COLUMNS[at], at))
        };
        let named = fields.iter().filter_map(|(name, value)| Some((likeness(name)?, value)));
        Self::new(named.min_by_key(|&(likeness, _)| likeness)?.1)
    }

    /// Whether its place among other grades is known.
    pub fn is_ranked(&self) -> bool {
        self.label.rank().is_some()
    }

    /// The level that it claims. The numbers 1 to 5 count the levels, and any other up to 12 is an Explainer rating.
    pub(super) fn level(&self) -> Option<Level> {
        match self.label {
            Label::Word(group, _) => LEVELS.get(group as usize).copied(),
            Label::Number(number) if (THOUSANDTHS..=HIGHEST_RATING * THOUSANDTHS).contains(&number) => {
                let counted = Level::ALL.get((number / THOUSANDTHS - 1) as usize).filter(|_| number % THOUSANDTHS == 0);
                Some(counted.copied().unwrap_or(Level::of(Score::from_tenths((number * 10 / THOUSANDTHS) as u8))))
            }
            Label::Number(_) | Label::Unknown(_) => None,
        }
    }
}

impl PartialEq for Grade {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label
    }
}

impl Eq for Grade {}

impl PartialOrd for Grade {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Grade {
    fn cmp(&self, other: &Self) -> Ordering {
        self.label.cmp(&other.label)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Label {
    /// In thousandths, and rounded to three digits so that there cannot be many.
    Number(i64),
    /// With its group in [`WORDS`].
    Word(i64, String),
    Unknown(String),
}

impl Label {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let stars = text.chars().all(|mark| "*★☆".contains(mark)).then(|| text.matches(['*', '★']).count() as f64);
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite()).or(stars);
        if text.is_empty() {
            None
        } else if let Some(number) = number {
            Some(Self::Number((format!("{number:.2e}").parse::<f64>().ok()? * THOUSANDTHS as f64).round() as i64))
        } else {
            let word: String = text.replace(['_', '-'], " ").chars().take(LONGEST_WORD).collect();
            Some(match WORDS.iter().position(|group| group.contains(&word.as_str())) {
                Some(group) => Self::Word(group as i64, word),
                None => Self::Unknown(word),
            })
        }
    }

    /// Whether it is a word, and its place among its like.
    pub fn rank(&self) -> Option<(bool, i64)> {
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
            Self::Number(thousandths) => write!(f, "{}", *thousandths as f64 / THOUSANDTHS as f64),
            Self::Word(_, word) | Self::Unknown(word) => f.write_str(word),
        }
    }
}
