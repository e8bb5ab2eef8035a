//! Taking clues out of many drafts in step, so that their searches fill the SIMD lanes.

use super::draft::Draft;
use super::houses::Houses;
use crate::canon::Symmetry;
use crate::logic::{Score, rate_up_to};
use crate::native::{self, Exclusion, SimdLevel};
use crate::puzzle::{Cell, Constraint, Digits, Grid, Puzzle, Rules};
use crate::search::Query;
use crate::verify::{Disagreement, Verdict, Verifier};

/// How to find out whether a puzzle is still unique.
#[derive(Clone, Copy)]
pub(super) enum Oracle {
    /// A full search, which is exact.
    Search,
    /// Techniques up to this score, none of which may rely on uniqueness. They keep some needless clues,
    /// but take seconds on boards where a search takes hours.
    Logic(Score),
}

/// The tables for carving under one set of rules.
pub(super) struct Carver<'a> {
    pub rules: &'a Rules,
    pub houses: Houses,
    pub orbits: Vec<Vec<usize>>,
    /// Every index, to lend out as orbits of one cell.
    indices: Vec<usize>,
    oracle: Oracle,
    simd: SimdLevel,
    query: Query,
}

impl<'a> Carver<'a> {
    pub fn new(rules: &'a Rules, symmetry: Symmetry, oracle: Oracle, verifier: &Verifier) -> Self {
        let (houses, orbits) = (Houses::new(rules), orbits(symmetry, rules.size()));
        let indices = (0..houses.of.len()).collect();
        Self { rules, houses, orbits, indices, oracle, simd: verifier.simd, query: verifier.query(1) }
    }

    /// Carves every draft to its end, or until `stop`. The drafts are unique puzzles either way.
    pub fn carve(&self, drafts: &mut [Draft], stop: impl Fn() -> bool) {
        let mut doubts: Vec<(usize, usize)> = (0..drafts.len()).map(|index| (index, 0)).collect();
        while !doubts.is_empty() && !stop() {
            doubts.retain_mut(|(index, cell)| drafts[*index].next_doubt().map(|next| *cell = next).is_some());
            let answers = self.are_ambiguous(doubts.iter().map(|&(index, cell)| (&drafts[index], cell)));
            for (&(index, _), is_ambiguous) in doubts.iter().zip(answers) {
                drafts[index].gave_up |= is_ambiguous.is_none();
                drafts[index].settle(is_ambiguous == Some(false));
            }
        }
        drafts.iter_mut().for_each(Draft::abandon);
    }

    /// For each draft, whether its blanked cell may hold another digit; `None` if the search gave up.
    fn are_ambiguous<'d, 'h: 'd>(&self, doubts: impl Iterator<Item = (&'d Draft<'h>, usize)>) -> Vec<Option<bool>> {
        if let Oracle::Logic(ceiling) = self.oracle {
            return doubts.map(|(draft, _)| Some(rate_up_to(&self.puzzle(draft), ceiling).is_none())).collect();
        }
        if *self.rules == Rules::NINE {
            let exclusion = |(draft, cell): (&Draft, usize)| Exclusion {
                givens: draft.board.digits().try_into().expect("a 9x9 has 81 cells"),
                cell: cell as u8,
                digit: draft.solution[cell],
            };
            return native::solvable_without(&doubts.map(exclusion).collect::<Vec<_>>(), &self.query, self.simd);
        }
        let solve = |puzzle| native::solve_alone(&puzzle, &self.query, self.simd);
        let answers = doubts.map(|(draft, cell)| solve(self.without_digit(draft, cell)));
        answers.map(|answer| (answer.count > 0 || !answer.gave_up).then_some(answer.count > 0)).collect()
    }

    fn without_digit(&self, draft: &Draft, cell: usize) -> Puzzle {
        let mut digits = vec![Digits::all(self.houses.size); draft.solution.len()];
        digits[cell] = digits[cell] - Digits::only(draft.solution[cell]);
        let rules = self.rules.clone().with_constraints([Constraint::Marks { digits }]);
        puzzle(draft, rules.expect("there are marks for every cell"))
    }

    pub fn puzzle(&self, draft: &Draft) -> Puzzle {
        puzzle(draft, self.rules.clone())
    }

    /// The orbits whose cells are all given.
    pub fn given_orbits(&self, digits: &[u8]) -> Vec<&[usize]> {
        self.orbits.iter().filter(|orbit| orbit.iter().all(|&cell| digits[cell] != 0)).map(Vec::as_slice).collect()
    }

    /// Each given as an orbit by itself.
    pub fn lone_givens(&self, digits: &[u8]) -> Vec<&[usize]> {
        self.indices.chunks(1).filter(|cell| digits[cell[0]] != 0).collect()
    }
}

/// The report for a new puzzle that the verifier finds not to be unique.
pub(super) fn refuted(puzzle: &Puzzle, verdict: &Verdict) -> Disagreement {
    Disagreement::new(puzzle, format!("a puzzle that was made as unique is {}", verdict.name()), Vec::new())
}

fn puzzle(draft: &Draft, rules: Rules) -> Puzzle {
    let puzzle = Grid::from_cells(draft.board.digits()).and_then(|givens| Puzzle::with_rules(givens, rules));
    puzzle.expect("a draft is a board of its rules")
}

/// The cells that a symmetry ties together, as indices.
pub(super) fn orbits(symmetry: Symmetry, size: usize) -> Vec<Vec<usize>> {
    let orbit_from = |first: usize| {
        let orbit: Vec<usize> =
            symmetry.orbit(Cell::at(first, size), size).iter().map(|cell| cell.index(size)).collect();
        (orbit[0] == first).then_some(orbit)
    };
    (0..size * size).filter_map(orbit_from).collect()
}
