use super::{Outcome, Verdict};
use std::{fmt, ops::AddAssign};

/// How many records got each verdict. Totals of parts add up with `+=`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// Puzzles with exactly one solution.
    pub unique: u64,
    /// Puzzles with several.
    pub multiple: u64,
    /// Puzzles with none.
    pub unsolvable: u64,
    /// Records that are not boards.
    pub invalid: u64,
    /// Puzzles that no engine finished.
    pub undecided: u64,
    /// Puzzles that the engines disagree on.
    pub disagreements: u64,
    /// Verdicts that two independent engines stand behind.
    pub cross_checked: u64,
    /// Verdicts that varisat itself reached.
    pub by_varisat: u64,
}

impl Totals {
    /// Counts one outcome.
    #[inline]
    pub fn add(&mut self, outcome: &Outcome) {
        *match outcome.verdict() {
            Verdict::Unique(_) => &mut self.unique,
            Verdict::Multiple(..) => &mut self.multiple,
            Verdict::Unsolvable => &mut self.unsolvable,
            Verdict::Undecided(_) => &mut self.undecided,
        } += 1;
        self.cross_checked += u64::from(outcome.is_cross_checked());
        self.by_varisat += u64::from(outcome.is_by_varisat());
    }

    /// All the records.
    pub fn total(&self) -> u64 {
        self.decided() + self.invalid + self.undecided + self.disagreements
    }

    /// The puzzles that were found unique, multiple or unsolvable.
    #[doc(hidden)]
    pub fn decided(&self) -> u64 {
        self.unique + self.multiple + self.unsolvable
    }

    /// The total and the count of each verdict, under the names that `--summary` gives them.
    #[doc(hidden)]
    pub fn entries(&self) -> Vec<(&'static str, u64)> {
        let verdicts = [
            ("total", self.total()),
            ("unique", self.unique),
            ("multiple", self.multiple),
            ("unsolvable", self.unsolvable),
            ("invalid", self.invalid),
            ("undecided", self.undecided),
        ];
        verdicts.into_iter().chain((self.disagreements > 0).then_some(("disagreements", self.disagreements))).collect()
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.unique += other.unique;
        self.multiple += other.multiple;
        self.unsolvable += other.unsolvable;
        self.invalid += other.invalid;
        self.undecided += other.undecided;
        self.disagreements += other.disagreements;
        self.cross_checked += other.cross_checked;
        self.by_varisat += other.by_varisat;
    }
}

/// `9 puzzles: 7 unique, 1 multiple, 1 unsolvable, 0 invalid, 0 undecided`
impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts: Vec<String> = self.entries()[1..].iter().map(|(name, count)| format!("{count} {name}")).collect();
        write!(f, "{} puzzle{}: {}", self.total(), if self.total() == 1 { "" } else { "s" }, counts.join(", "))
    }
}
