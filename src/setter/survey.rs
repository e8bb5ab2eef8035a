//! The search for true candidates. Every solution that is found settles all the candidates in it.

use super::candidates::Candidates;
use super::confirm::confirm;
use crate::check::is_solution;
use crate::native::crook::{Probe, Prober};
use crate::puzzle::{Digits, Grid, Puzzle};
use crate::search::{Answer, Deadline};
use crate::verify::{Count, Disagreement, Verdict, Verifier};

/// A puzzle with fewer solutions than this is settled by listing them, which beats a search for each candidate.
const SOLUTIONS_TO_LIST: u64 = 256;
/// Each search gets this many guesses at first, so that a hard candidate does not keep the easy ones waiting.
const FIRST_GUESSES: u64 = 2000;
/// Each round of searches gets this many times the guesses of the one before.
const GROWTH: u64 = 4;

impl Verifier {
    /// For each cell, the digits that it holds in some solution. One timeout covers the whole puzzle.
    ///
    /// The native engine searches, and every solution is checked. The verifier's other engines, such as SAT, then
    /// confirm that the absent digits are in no solution, which takes far longer.
    ///
    /// ```
    /// use ninefold::{Cell, Puzzle, Verifier};
    ///
    /// let puzzle: Puzzle = "12343412........".parse()?;
    /// let candidates = Verifier::new().candidates(&puzzle)?;
    /// assert_eq!(Vec::from_iter(candidates.possible()[8].iter()), [2, 4]);
    /// assert!(candidates.witness(Cell::new(2, 0), 4).is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn candidates(&self, puzzle: &Puzzle) -> Result<Candidates, Disagreement> {
        self.survey(puzzle, None)
    }

    /// As [`Verifier::candidates`], and counts the solutions that have each candidate, stopping at `limit`.
    pub fn count_candidates(&self, puzzle: &Puzzle, limit: u64) -> Result<Candidates, Disagreement> {
        self.survey(puzzle, Some(limit))
    }

    fn survey(&self, puzzle: &Puzzle, limit: Option<u64>) -> Result<Candidates, Disagreement> {
        let deadline = self.deadline();
        // Telling one solution from several takes a count up to 2.
        let mut survey = Survey::new(puzzle, limit.map_or(1, |limit| limit.max(2)));
        Prober::with(puzzle, &deadline, |prober| survey.run(prober, &deadline));
        let mut candidates = survey.conclude(limit, self)?;
        if let Some(others) = self.second_opinion().filter(|_| candidates.limit.is_none()) {
            candidates.is_cross_checked = confirm(puzzle, &candidates, &others.within(&deadline), &deadline)?;
        }
        Ok(candidates)
    }
}

struct Survey<'a> {
    puzzle: &'a Puzzle,
    /// The number of digits, and the first of them.
    size: usize,
    lowest: u8,
    /// The cells that are part of a solution.
    surveyed: Vec<usize>,
    /// A candidate is done with once this many solutions have it.
    enough: u64,
    /// For each cell and digit in turn, how many different solutions are known to have it.
    counts: Vec<u64>,
    /// For each cell, the digits whose counts are neither complete nor enough.
    open: Vec<Digits>,
    /// For each cell, the digits of the witnesses.
    seen: Vec<Digits>,
    witnesses: Vec<Grid>,
}

impl<'a> Survey<'a> {
    fn new(puzzle: &'a Puzzle, enough: u64) -> Self {
        let geometry = puzzle.geometry();
        let (size, cells) = (geometry.digit_count(), geometry.cell_count());
        let surveyed = Vec::from_iter((0..cells).filter(|&index| !geometry.is_working(geometry.cell(index))));
        let mut open = vec![Digits::NONE; cells];
        for &index in &surveyed {
            open[index] = puzzle.givens().get(geometry.cell(index)).map_or(geometry.digit_set(), Digits::only);
        }
        let (counts, seen) = (vec![0; cells * size], vec![Digits::NONE; cells]);
        Self { puzzle, size, lowest: geometry.lowest(), surveyed, enough, counts, open, seen, witnesses: Vec::new() }
    }

    fn run(&mut self, prober: &mut Prober<'_>, deadline: &Deadline) {
        let limit = SOLUTIONS_TO_LIST.saturating_mul(self.enough.min(self.size as u64)).max(self.enough);
        let listed = self.probe(prober, Probe { assuming: None, limit, guesses: u64::MAX }, &mut self.no_tally());
        if !listed.gave_up && listed.count < limit {
            return self.open.fill(Digits::NONE);
        }
        let mut guesses = FIRST_GUESSES.saturating_add(self.enough.saturating_mul(GROWTH));
        while self.open.iter().any(|digits| !digits.is_empty()) && !deadline.passed() {
            (0..self.open.len()).for_each(|cell| self.try_cell(prober, cell, guesses, deadline));
            guesses = guesses.saturating_mul(GROWTH);
        }
        (0..self.open.len()).for_each(|cell| self.open[cell] = self.open[cell] & prober.open_digits(cell));
    }

    fn no_tally(&self) -> Vec<u64> {
        vec![0; if self.enough > 1 { self.counts.len() } else { 0 }]
    }

    fn try_cell(&mut self, prober: &mut Prober<'_>, cell: usize, guesses: u64, deadline: &Deadline) {
        // Solutions with different digits in this cell are different, so they can all go into one tally.
        let mut tally = self.no_tally();
        for digit in self.open[cell].iter() {
            self.open[cell] = self.open[cell] & prober.open_digits(cell);
            if !self.open[cell].contains(digit) || deadline.passed() {
                continue;
            }
            prober.favour(self.open.iter().copied());
            let probe = Probe { assuming: Some((cell, digit)), limit: self.enough, guesses };
            if !self.probe(prober, probe, &mut tally).gave_up {
                self.open[cell] = self.open[cell] - Digits::only(digit);
            }
        }
    }

    /// Records the solutions of one search, none of which is in `tally` yet.
    fn probe(&mut self, prober: &mut Prober<'_>, probe: Probe, tally: &mut [u64]) -> Answer {
        prober.probe(probe, |solution| {
            let mut is_witness = false;
            let ordinals = solution.ordinals();
            for &cell in &self.surveyed {
                let (at, digit) =
                    (cell * self.size + usize::from(ordinals[cell]) - 1, ordinals[cell] - 1 + self.lowest);
                let count = tally.get_mut(at).map_or(1, |count| {
                    *count += 1;
                    *count
                });
                is_witness |= self.counts[at] == 0;
                self.counts[at] = self.counts[at].max(count);
                self.seen[cell] = self.seen[cell] | Digits::only(digit);
                if count >= self.enough {
                    self.open[cell] = self.open[cell] - Digits::only(digit);
                }
            }
            if is_witness {
                self.witnesses.push(solution);
            }
        })
    }

    fn conclude(self, limit: Option<u64>, verifier: &Verifier) -> Result<Candidates, Disagreement> {
        let Self { puzzle, size, lowest, counts, open, seen, witnesses, .. } = self;
        if let Some(wrong) = witnesses.iter().find(|witness| !is_solution(puzzle, witness)) {
            return Err(Disagreement::new(puzzle, format!("native gave {wrong}, which is no solution"), Vec::new()));
        }
        let stopped_by = verifier.limit_reached();
        let unsettled = Vec::from_iter(open.iter().zip(&seen).map(|(&open, &seen)| open - seen));
        let verdict = match (&witnesses[..], unsettled.iter().all(|digits| digits.is_empty())) {
            ([first, second, ..], _) => Verdict::Multiple(first.clone(), second.clone()),
            ([only], true) => Verdict::Unique(only.clone()),
            ([], true) => Verdict::Unsolvable,
            (_, false) => Verdict::Undecided(stopped_by),
        };
        let (mut stated, mut making_unique) = (Vec::new(), vec![Digits::NONE; open.len()]);
        for (limit, (at, &count)) in itertools::iproduct!(limit, counts.iter().enumerate()) {
            let (cell, digit) = (at / size, (at % size) as u8 + lowest);
            let is_open = open[cell].contains(digit);
            if count == 1 && !is_open {
                making_unique[cell] = making_unique[cell] | Digits::only(digit);
            }
            stated.push(match is_open {
                _ if count >= limit => Count::AtLeast(limit),
                true => Count::Undecided(stopped_by),
                false => Count::Exactly(count),
            });
        }
        Ok(Candidates {
            geometry: puzzle.geometry(),
            possible: seen,
            unsettled,
            witnesses,
            counts: limit.map(|_| stated),
            making_unique,
            verdict,
            limit: open.iter().any(|digits| !digits.is_empty()).then_some(stopped_by),
            is_cross_checked: false,
        })
    }
}
