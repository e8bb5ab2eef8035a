//! A search for the implied sums that say most, for a puzzle that has proved hard.
//!
//! A sum says nothing until its filled cells have used up its *slack*: how far its total lies from the nearer end of
//! what its terms can reach. So a short sum has little slack, and so has a long one whose digits must be nearly all high
//! or all low. The search keeps adding a house or a stated sum to the sum with the least slack so far.

use super::geometry::Geometry;
use super::implied::{self, Equation};
use itertools::{Itertools, iproduct};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

/// The search ends after looking at this many terms, which takes some milliseconds.
const MOST_STEPS: usize = 2_000_000;

/// A sum is worth its clauses if its slack is less than this many times the number of digits.
const MOST_SLACK_IN_DIGITS: i64 = 2;

/// More of them slow propagation by more than they shorten the search.
const MOST_TIGHT_SUMS: usize = 30;

/// A sum that only adds and subtracts, with a coefficient for every cell.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Row {
    coefficients: Vec<i8>,
    added: i64,
    subtracted: i64,
    total: i64,
}

/// A sum that is yet to be looked at: a row that was, plus one of the parts times the sign.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lead {
    slack: i64,
    row: usize,
    part: usize,
    sign: i8,
}

/// Sums that follow from the houses and the `stated` ones, the most telling first.
pub(super) fn tight_sums(geometry: &Geometry, stated: &[Equation]) -> Vec<Equation> {
    let is_plain = |sum: &Equation| sum.terms.iter().all(|&(_, coefficient)| coefficient.abs() == 1);
    let houses = implied::houses(geometry);
    let mut parts = Vec::from_iter(stated.iter().chain(&houses).filter(|sum| is_plain(sum)).cloned());
    // Only these are added to a row. Innies and outies are merely good places to start.
    let addends = parts.len();
    parts.extend(implied::innies(geometry, &houses, stated).map(|(_, rest)| rest.equation()).filter(is_plain));
    let steps_a_row: usize = parts[..addends].iter().map(|sum| 2 * sum.terms.len()).sum();
    let lead = |rows: &[Row], part: usize, sign: i8| {
        let row = rows.len() - 1;
        Some(Reverse(Lead { slack: rows[row].slack_with(geometry, &parts[part], sign)?, row, part, sign }))
    };

    let mut rows = vec![Row { coefficients: vec![0; geometry.cells()], added: 0, subtracted: 0, total: 0 }];
    let mut leads = BinaryHeap::from_iter((0..parts.len()).filter_map(|part| lead(&rows, part, 1)));
    let (mut seen, mut found, mut steps) = (HashSet::from([rows[0].clone()]), Vec::new(), 0);
    while let Some(Reverse(Lead { slack, row, part, sign })) = leads.pop().filter(|_| steps < MOST_STEPS) {
        let row = rows[row].plus(&parts[part], sign);
        steps += geometry.cells();
        if seen.insert(row.clone()) {
            let sum = row.equation();
            found.extend(cost(geometry, &sum, slack).map(|cost| (cost, sum)));
            rows.push(row);
            leads.extend(iproduct!(0..addends, [1, -1]).filter_map(|(part, sign)| lead(&rows, part, sign)));
            steps += steps_a_row;
        }
    }
    found.sort_by_key(|&(cost, _)| cost);
    found.into_iter().map(|(_, sum)| sum).filter(|sum| !stated.contains(sum)).take(MOST_TIGHT_SUMS).collect()
}

/// The less, the more the sum says for its length. `None` if it is not worth its clauses.
fn cost(geometry: &Geometry, sum: &Equation, slack: i64) -> Option<i64> {
    // Terms in one house differ, and so reach less far.
    let mut lost_reach = 0;
    for house_of in [Geometry::block_of, Geometry::row_of, Geometry::column_of] {
        let crowds = sum.terms.iter().counts_by(|&(cell, sign)| (house_of(geometry, cell), sign));
        // The rest of the house says the same in fewer terms.
        if crowds.values().any(|&cells| 2 * cells > geometry.size()) {
            return None;
        }
        lost_reach = lost_reach.max(crowds.values().map(|&cells| cells * (cells - 1) / 2).sum::<usize>());
    }
    let slack = slack - lost_reach as i64;
    (slack < MOST_SLACK_IN_DIGITS * geometry.size() as i64).then_some(slack + sum.terms.len() as i64)
}

impl Row {
    /// With the sign that makes its first coefficient positive.
    fn plus(&self, sum: &Equation, sign: i8) -> Self {
        let mut coefficients = self.coefficients.clone();
        sum.terms.iter().for_each(|&(cell, coefficient)| coefficients[cell] += sign * coefficient as i8);
        let first = coefficients.iter().copied().find(|&coefficient| coefficient != 0).unwrap_or(1);
        coefficients.iter_mut().for_each(|coefficient| *coefficient *= first);
        let [added, subtracted] = [1, -1].map(|sign| coefficients.iter().filter(|&&each| each == sign).count() as i64);
        Self { coefficients, added, subtracted, total: i64::from(first) * (self.total + i64::from(sign) * sum.total) }
    }

    /// The slack of [`Row::plus`], without making it. `None` if a cell would count twice.
    fn slack_with(&self, geometry: &Geometry, sum: &Equation, sign: i8) -> Option<i64> {
        let (mut added, mut subtracted) = (self.added, self.subtracted);
        for &(cell, coefficient) in &sum.terms {
            match (self.coefficients[cell], sign * coefficient as i8) {
                (0, 1) => added += 1,
                (0, _) => subtracted += 1,
                (1, -1) => added -= 1,
                (-1, 1) => subtracted -= 1,
                _ => return None,
            }
        }
        let [lowest, highest] = [1, geometry.size()].map(|digit| geometry.face(digit) as i64);
        let total = self.total + i64::from(sign) * sum.total;
        Some((total - (added * lowest - subtracted * highest)).min(added * highest - subtracted * lowest - total))
    }

    fn equation(&self) -> Equation {
        let terms = self.coefficients.iter().enumerate().filter(|&(_, &coefficient)| coefficient != 0);
        Equation { terms: terms.map(|(cell, &coefficient)| (cell, coefficient.into())).collect(), total: self.total }
    }
}
