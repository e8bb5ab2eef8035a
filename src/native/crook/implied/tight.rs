//! Sums that are each easy to reach, but together need nearly the greatest or the least digits of the houses that they
//! share. Diagonals that cross the same boxes are the usual case.

use super::super::equation::Equation;
use super::super::layout::Layout;
use super::blend::Blend;
use itertools::{Itertools, iproduct};

/// The search ends after looking at this many cells, which takes a few milliseconds.
const MOST_STEPS: usize = 2_000_000;
const MOST_PARTS: usize = 12;
/// A total is worth keeping if its slack is less than this many times the greatest digit.
const MOST_SLACK_IN_DIGITS: usize = 2;

/// Starts from each equation, tightest first, and keeps adding the one that leaves least slack.
pub(super) fn tight_totals(layout: &Layout, stated: &[Equation], found: &mut Vec<Equation>) {
    let mut gauge = Gauge { layout, steps: 0 };
    let nothing = Blend::of(layout.cell_count, []);
    let signed = || iproduct!(0..stated.len(), [1, -1]);
    let mut blend = nothing.clone();
    let seeds = signed().map_while(|(at, sign)| Some((gauge.slack_with(&mut blend, &stated[at], sign)?, at, sign)));
    for (seed_slack, seed, sign) in seeds.sorted_unstable() {
        let (mut blend, mut parts) = (nothing.clone(), vec![seed]);
        blend.add(&stated[seed], sign);
        let (mut best_slack, mut best) = (seed_slack.min((MOST_SLACK_IN_DIGITS * layout.size) as i64), None);
        while parts.len() < MOST_PARTS {
            let unused = signed().filter(|(at, _)| !parts.contains(at));
            let slacks =
                unused.map_while(|(at, sign)| Some((gauge.slack_with(&mut blend, &stated[at], sign)?, at, sign)));
            let Some((slack, at, sign)) = slacks.min() else { break };
            blend.add(&stated[at], sign);
            parts.push(at);
            if slack < best_slack {
                (best_slack, best) = (slack, Some(blend.equation()));
            }
        }
        found.extend(best);
    }
}

struct Gauge<'a> {
    layout: &'a Layout,
    steps: usize,
}

impl Gauge<'_> {
    /// How far the total would lie below the most that the terms can reach, judged by rows, by columns or by regions.
    /// It only ranks equations, so it need not be exact. `None` once the steps are used up.
    fn slack_with(&mut self, blend: &mut Blend, part: &Equation, sign: i64) -> Option<i64> {
        let Layout { side, cell_count, partitions, .. } = *self.layout;
        self.steps += partitions * cell_count;
        if self.steps > MOST_STEPS {
            return None;
        }
        blend.add(part, sign);
        let most_by =
            |partition: usize| (0..side).map(|house| self.most_in(partition * side + house, blend)).sum::<i64>();
        let slack = (0..partitions).map(most_by).min().map(|most| most - blend.total);
        blend.add(part, -sign);
        slack
    }

    /// As a sum's propagator sees it, which keeps only cells with the same coefficient from sharing a digit.
    fn most_in(&self, house: usize, blend: &Blend) -> i64 {
        let (mut most, mut counts) = (0, [0; 2 * MOST_PARTS + 1]);
        for &cell in self.layout.cells(house) {
            let times = i64::from(blend.coefficients[usize::from(cell)]);
            let before = &mut counts[(times + MOST_PARTS as i64) as usize];
            most += times * if times > 0 { self.layout.size as i64 - *before } else { 1 + *before };
            *before += 1;
        }
        most
    }
}
