//! Marks added up, for the whole set and by level.

use super::job::Scored;
use super::mark::Mistake;
use crate::format::printable;
use crate::logic::Level;
use crate::report::row::{Row, RowFormat};
use crate::verify::Verdict;
use itertools::Itertools;
use serde_json::{Map, Value};
use std::fmt;

/// A column with more different labels than this is no grading, and memory must not grow with the set.
const MOST_LEVELS: usize = 100;
const FURTHER_LEVELS: &str = "(others)";
const NO_LEVEL: &str = "(none)";
const WHOLE_SET: &str = "(all)";

/// How well some answers did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accuracy {
    correct: u64,
    /// In the order of [`Mistake::ALL`].
    mistakes: [u64; Mistake::ALL.len()],
    cells: u64,
    correct_cells: u64,
}

impl Accuracy {
    fn add(&mut self, scored: &Scored) {
        match scored.mistake() {
            Some(mistake) => self.mistakes[mistake as usize] += 1,
            None => self.correct += 1,
        }
        self.cells += scored.cells() as u64;
        self.correct_cells += scored.correct_cells() as u64;
    }

    /// The puzzles that were marked.
    pub fn total(&self) -> u64 {
        self.correct + self.mistakes.iter().sum::<u64>()
    }

    /// The answers that are correct.
    pub fn correct(&self) -> u64 {
        self.correct
    }

    /// The answers that are neither correct nor empty.
    pub fn wrong(&self) -> u64 {
        self.total() - self.correct - self.with(Mistake::Empty)
    }

    /// The answers with that mistake.
    pub fn with(&self, mistake: Mistake) -> u64 {
        self.mistakes[mistake as usize]
    }

    /// The share of the puzzles that were answered correctly, if there are any.
    pub fn by_puzzle(&self) -> Option<f64> {
        share(self.correct, self.total())
    }

    /// The share of the puzzles' blank cells that were filled correctly, if there are any.
    pub fn by_cell(&self) -> Option<f64> {
        share(self.correct_cells, self.cells)
    }

    fn wrong_by_mistake(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let mistakes = Mistake::ALL.iter().filter(|&&mistake| mistake != Mistake::Empty);
        mistakes.map(|&mistake| (mistake.name(), self.with(mistake)))
    }

    fn entries(&self) -> Vec<(&'static str, Value)> {
        let counts = [
            ("total", self.total()),
            ("correct", self.correct),
            ("wrong", self.wrong()),
            ("missing", self.with(Mistake::Empty)),
        ];
        let shares = [("accuracy", self.by_puzzle().into()), ("cell_accuracy", self.by_cell().into())];
        let number = |(name, count): (&'static str, u64)| (name, Value::from(count));
        counts.into_iter().map(number).chain(shares).chain(self.wrong_by_mistake().map(number)).collect()
    }

    fn to_object(self) -> Map<String, Value> {
        self.entries().into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }
}

fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

/// Rounded down, so that only a perfect score is 100%.
fn percent(share: Option<f64>) -> String {
    const ROUNDING_ERROR: f64 = 1e-9;
    share.map_or_else(|| "-".into(), |share| format!("{:.1}%", (share * 1000.0 + ROUNDING_ERROR).floor() / 10.0))
}

/// The score of a whole set. It prints as a summary with a table by level, and does not grow with the set.
#[derive(Clone, Debug, Default)]
pub struct ScoreTotals {
    whole: Accuracy,
    /// In the order in which they came up.
    levels: Vec<(String, Accuracy)>,
    unmarked: u64,
    unsolvable: u64,
}

impl ScoreTotals {
    /// Counts one record: its mark, or `None` if it has none because it is not a board.
    pub fn add(&mut self, scored: Option<&Scored>) {
        let Some(scored) = scored else { return self.unmarked += 1 };
        self.whole.add(scored);
        self.unsolvable += u64::from(*scored.verdict() == Verdict::Unsolvable);
        let place = |name: &str| self.levels.iter().position(|(level, _)| level == name);
        let name = scored.level().unwrap_or(NO_LEVEL);
        let name = if self.levels.len() >= MOST_LEVELS && place(name).is_none() { FURTHER_LEVELS } else { name };
        let at = place(name).unwrap_or(self.levels.len());
        if at == self.levels.len() {
            self.levels.push((name.to_owned(), Accuracy::default()));
        }
        self.levels[at].1.add(scored);
    }

    /// All the answers together.
    pub fn whole(&self) -> &Accuracy {
        &self.whole
    }

    /// Whether any puzzle had a level.
    #[doc(hidden)]
    pub fn has_levels(&self) -> bool {
        self.levels.iter().any(|(name, _)| name != NO_LEVEL)
    }

    /// Numbers and the levels of ratings rise, and other labels keep the order in which they came up.
    fn sorted_levels(&self) -> impl Iterator<Item = (&str, &Accuracy)> {
        let are_rated = self.levels.iter().all(|(name, _)| name == NO_LEVEL || name.parse::<Level>().is_ok());
        let rank = |name: &str| match name {
            NO_LEVEL | FURTHER_LEVELS => f64::INFINITY,
            _ if are_rated => name.parse().map_or(f64::MAX, |level: Level| f64::from(level as u8)),
            _ => name.parse().unwrap_or(f64::MAX),
        };
        let levels = self.levels.iter().map(|(name, accuracy)| (name.as_str(), accuracy));
        levels.sorted_by(|(one, _), (other, _)| rank(one).total_cmp(&rank(other)))
    }

    /// One object: the whole set's figures, `unmarked`, `unsolvable`, and under `levels` the figures of each level.
    pub fn to_json(&self) -> String {
        let levels = self.sorted_levels().map(|(name, accuracy)| (name.to_owned(), accuracy.to_object().into()));
        let mut object = self.whole.to_object();
        object.insert("unmarked".into(), self.unmarked.into());
        object.insert("unsolvable".into(), self.unsolvable.into());
        object.insert("levels".into(), Value::Object(levels.collect()));
        Value::Object(object).to_string()
    }

    /// Appends a table in that kind of CSV: a header, a row for the whole set, and a row for each level.
    #[doc(hidden)]
    pub fn write_table(&self, format: RowFormat, out: &mut Vec<u8>) {
        let columns = self.whole.entries().into_iter().map(|(name, _)| name).chain(["level"]).collect_vec();
        out.extend(format!("{}\n", columns.join(",")).bytes());
        for (level, accuracy) in [(WHOLE_SET, &self.whole)].into_iter().chain(self.sorted_levels()) {
            let mut row = Row::new(format, &columns, out);
            accuracy
                .entries()
                .iter()
                .filter(|(_, value)| !value.is_null())
                .for_each(|(name, value)| row.number(name, value));
            row.text("level", level);
            row.end();
        }
    }

    fn write_levels(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths = self.levels.iter().map(|(name, _)| printable(name).chars().count());
        let width = widths.chain(["level".len()]).max().unwrap_or_default();
        write!(f, "\n\n{:width$}  {:>9}  {:>9}  {:>9}  {:>7}", "level", "puzzles", "correct", "by puzzle", "by cell")?;
        for (name, level) in self.sorted_levels() {
            let (by_puzzle, by_cell) = (percent(level.by_puzzle()), percent(level.by_cell()));
            let (name, total, correct) = (printable(name), level.total(), level.correct);
            write!(f, "\n{name:width$}  {total:9}  {correct:9}  {by_puzzle:>9}  {by_cell:>7}")?;
        }
        Ok(())
    }
}

impl fmt::Display for ScoreTotals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = &self.whole;
        let (total, correct, wrong, missing) =
            (whole.total(), whole.correct, whole.wrong(), whole.with(Mistake::Empty));
        write!(
            f,
            "{total} puzzle{}: {correct} correct, {wrong} wrong, {missing} missing",
            if total == 1 { "" } else { "s" }
        )?;
        write!(f, "\nAccuracy: {} by puzzle, {} by blank cell", percent(whole.by_puzzle()), percent(whole.by_cell()))?;
        if wrong > 0 {
            let found = whole.wrong_by_mistake().filter(|&(_, count)| count > 0);
            write!(
                f,
                "\nWrong: {}",
                found.map(|(name, count)| format!("{count} {}", name.replace('_', " "))).join(", ")
            )?;
        }
        if self.unsolvable > 0 {
            write!(f, "\nPuzzles with no solution, which nobody could answer: {}", self.unsolvable)?;
        }
        if self.unmarked > 0 {
            write!(f, "\nRecords that were not marked, and are not counted above: {}", self.unmarked)?;
        }
        if self.has_levels() { self.write_levels(f) } else { Ok(()) }
    }
}
