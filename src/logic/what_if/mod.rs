//! "What if" in a variant: suppose a digit, and follow it through houses and clues until a rule breaks.
//!
//! Many candidates may fail. A person wants the one that opens the puzzle furthest for the fewest words.

mod follow;
mod tell;
mod trace;

use super::{
    Technique,
    bits::count,
    deduction::{Deduction, Effect},
    derived::{Derived, Extent},
    memo::Memo,
    position::{Candidate, Position},
    variant::Clue,
};
use follow::Follower;
use itertools::Itertools;
use std::{cmp::Reverse, sync::Arc};
use trace::{Grain, length, trace};

/// How far a "what if" may go.
struct Bounds {
    lines: usize,
    /// The rounds of each search. A deeper one is made only if the last found nothing.
    rounds: [usize; 2],
    /// The totals that take part.
    totals: Extent,
}

const SHORT: Bounds = Bounds { lines: 5, rounds: [2, 4], totals: Extent { houses: usize::MAX, cells: 3 } };
const LONG: Bounds = Bounds { lines: 40, rounds: [8, usize::MAX], totals: Extent { houses: usize::MAX, cells: 5 } };

/// A search stops once this many candidates have failed, and a step is chosen among this many of those left from it.
const MOST_LEADS: usize = 24;
const MOST_RETRIED: usize = 8;

/// Candidates that failed in an earlier position and so still do, the most promising first.
#[derive(Default)]
pub(super) struct Leads(Vec<Lead>);

#[derive(Clone, Copy)]
struct Lead {
    supposed: Candidate,
    rounds: usize,
    merit: usize,
}

pub(super) fn find(
    position: &Position,
    memo: &mut Memo,
    derived: &mut Derived,
    technique: Technique,
    Leads(leads): &mut Leads,
) -> Option<Deduction> {
    if position.flaw().is_some() {
        return None;
    }
    let bounds = if technique == Technique::WhatIf { SHORT } else { LONG };
    let (clues, most_lines) = (open_clues(position, derived, bounds.totals), bounds.lines);
    memo.bench.work += 100 * clues.len() as u64;
    let mut search = Search { follower: Follower::new(position, &clues), memo, most_lines };

    leads.retain(|lead| position.has(lead.supposed.cell, lead.supposed.digit));
    let mut earlier = std::mem::take(leads).into_iter();
    leads.extend(earlier.by_ref().filter_map(|lead| search.lead(lead.supposed, lead.rounds)).take(MOST_RETRIED));
    if leads.is_empty() {
        *leads = bounds.rounds.iter().map(|&rounds| search.sweep(rounds)).find(|found| !found.is_empty())?;
    }
    leads.sort_by_cached_key(|lead| Reverse(lead.merit));
    leads.extend(earlier);

    let Lead { supposed, rounds, .. } = leads.remove(0);
    let Search { mut follower, memo, .. } = search;
    if !follower.refutes(supposed, rounds, memo) {
        return None;
    }
    let traces = [Grain::Candidates, Grain::Moves].map(|grain| trace(&follower, memo, grain, most_lines));
    let lines = traces.into_iter().flatten().min_by_key(|lines| length(lines))?;
    let tell = move |at: &Position| tell::account(at, &clues, supposed, &lines);
    Some(Deduction::new(technique, Effect::Remove(vec![supposed]), tell))
}

/// The clues that have an empty cell: the board's own, and then those that follow from houses.
fn open_clues(position: &Position, derived: &mut Derived, totals: Extent) -> Vec<Arc<Clue>> {
    let mut clues = position.board.clues.clone();
    clues.extend_from_slice(derived.leftovers());
    derived.find_total(position, totals, &mut |clue| {
        clues.push(Arc::clone(clue));
        None
    });
    clues.retain(|clue| clue.cells.iter().any(|&cell| position.grid[cell] == 0));
    clues.into_iter().unique_by(|clue| clue.number).collect()
}

struct Search<'a> {
    follower: Follower<'a>,
    memo: &'a mut Memo,
    most_lines: usize,
}

impl Search<'_> {
    /// Tries the candidates, those of the cells with the fewest first.
    fn sweep(&mut self, rounds: usize) -> Vec<Lead> {
        let start = self.follower.start;
        let cells = start.empty_cells().sorted_by_cached_key(|&cell| count(start.candidates(cell)));
        // A digit that follows from a harmless one is harmless too.
        let mut harmless = vec![0_u32; start.grid.len()];
        let mut found = Vec::new();
        for supposed in start.among(cells, !0) {
            if found.len() == MOST_LEADS || self.memo.bench.is_spent() || self.memo.bench.deadline.passed() {
                break;
            }
            if harmless[supposed.cell] >> supposed.digit & 1 != 0 {
                continue;
            }
            if self.follower.refutes(supposed, rounds, self.memo) {
                found.extend(self.weigh(supposed, rounds));
            } else if rounds == usize::MAX {
                let left = harmless.iter_mut().zip(&self.follower.now.options);
                left.filter(|(_, digits)| digits.is_power_of_two()).for_each(|(known, digit)| *known |= digit);
            }
        }
        found
    }

    fn lead(&mut self, supposed: Candidate, rounds: usize) -> Option<Lead> {
        if self.follower.refutes(supposed, rounds, self.memo) { self.weigh(supposed, rounds) } else { None }
    }

    /// For a supposition that has just failed; `None` if that takes too many lines to tell.
    fn weigh(&mut self, supposed: Candidate, rounds: usize) -> Option<Lead> {
        let lines = length(&trace(&self.follower, self.memo, Grain::Moves, self.most_lines)?);
        let gain = (lines <= self.most_lines).then(|| self.follower.gain(supposed, self.memo))?;
        Some(Lead { supposed, rounds, merit: 1000 * gain / (lines + 2).pow(2) })
    }
}
