//! Variables that speak of the set of digits in a cage, and the clauses over them that its sum makes true.

use super::Flaw;
use super::lines::number;
use crate::puzzle::{Cage, Cell, Rules};
use std::ops::RangeInclusive;

/// How many digits, and their sum.
type Tally = (i64, i64);

/// "The cage holds (or lacks) this digit", and perhaps "and its smaller digits make this tally".
pub(super) struct Helper<'a> {
    cage: &'a Cage,
    digit: i64,
    held: bool,
    below: Option<Tally>,
}

impl<'a> Helper<'a> {
    pub fn read(words: &[&str], rules: &'a Rules) -> Result<Self, Flaw> {
        let unknown = || "the definition is not \"cage CELL holds|lacks DIGIT [count N sum N]\"".into();
        let ["cage", start, verb @ ("holds" | "lacks"), digit, tally @ ..] = words else { return Err(unknown()) };
        let below = match tally {
            [] => None,
            ["count", count, "sum", sum] => Some((number::<u16>(count)?.into(), number::<u16>(sum)?.into())),
            _ => return Err(unknown()),
        };
        let start: Cell = start.parse().map_err(|_| unknown())?;
        let cage = rules.cages().iter().find(|cage| cage.cells()[0] == start);
        let cage = cage.ok_or_else(|| format!("no cage starts in {start}"))?;
        let digit = number(digit)?;
        if !(1..=rules.size() as i64).contains(&digit) {
            return Err(format!("there is no digit {digit}"));
        }
        Ok(Self { cage, digit, held: *verb == "holds", below })
    }

    /// The cage and the digit, if all that this says is that the one holds the other.
    pub fn as_plain_holds(&self) -> Option<(&'a Cage, usize)> {
        (self.held && self.below.is_none()).then_some((self.cage, self.digit as usize))
    }

    fn is_true(&self, below: Tally, held: bool) -> bool {
        self.held == held && self.below.is_none_or(|stated| stated == below)
    }
}

/// Whether every set of digits that fits the cage gives one of the helpers the value beside it.
///
/// Looks for a set that does not, digit by digit, keeping only the tallies that such a set could have so far.
pub(super) fn sum_requires(clause: &[(&Helper, bool)], size: usize) -> bool {
    let Some(cage) = clause.first().map(|(helper, _)| helper.cage) else { return false };
    if clause.iter().any(|(helper, _)| helper.cage != cage) {
        return false;
    }
    let digits = || clause.iter().map(|(helper, _)| helper.digit);
    let (first, last) = (digits().min().unwrap_or(1), digits().max().unwrap_or(1));
    let mut tallies: Vec<Tally> = possible_tallies(cage, first, size as i64).collect();
    for digit in first..=last {
        let satisfies = |below, held| {
            clause.iter().any(|&(helper, wanted)| helper.digit == digit && helper.is_true(below, held) == wanted)
        };
        let steps = tallies.iter().flat_map(|&below| [(below, false), (below, true)]);
        tallies = (steps.filter(|&(below, held)| !satisfies(below, held)))
            .map(|((count, sum), held)| if held { (count + 1, sum + digit) } else { (count, sum) })
            .filter(|&(count, sum)| possible_sums(cage, digit + 1, count, size as i64).contains(&sum))
            .collect();
        tallies.sort_unstable();
        tallies.dedup();
    }
    tallies.is_empty()
}

/// Includes every tally that the cage's digits below `digit` can make.
fn possible_tallies(cage: &Cage, digit: i64, size: i64) -> impl Iterator<Item = Tally> {
    (0..digit).flat_map(move |count| possible_sums(cage, digit, count, size).map(move |sum| (count, sum)))
}

/// Bounds the sum of the cage's digits below `digit`, given their count: the other digits must supply the rest.
fn possible_sums(cage: &Cage, digit: i64, count: i64, size: i64) -> RangeInclusive<i64> {
    let (total, others) = (i64::from(cage.sum()), cage.cells().len() as i64 - count);
    match (sum_bounds(count, 1, digit - 1), sum_bounds(others, digit, size)) {
        (Some((least, most)), Some((rest_least, rest_most))) => {
            least.max(total - rest_most)..=most.min(total - rest_least)
        }
        _ => RangeInclusive::new(1, 0),
    }
}

/// The least and the greatest sum of `count` different digits from `low` to `high`, if there are that many.
fn sum_bounds(count: i64, low: i64, high: i64) -> Option<(i64, i64)> {
    let spread = count * (count - 1) / 2;
    (0..=high - low + 1).contains(&count).then_some((count * low + spread, count * high - spread))
}
