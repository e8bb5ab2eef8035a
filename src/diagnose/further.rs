//! The search for a further dot, mark or cage, of a sort that the puzzle already has, that leaves one solution.

use super::budget::Budget;
use super::edit::{Action, Edit, with_clues};
use super::shrink::{EFFORT_ON_ADDITIONS, Shrunk};
use crate::puzzle::{Cage, Cell, Constraint, Digits, Grid, Puzzle};
use crate::verify::{Disagreement, Engine, Verdict};
use itertools::{Itertools, iproduct};

/// No trial gets more than one part in this many of the time left.
const TRIAL_SHARE: usize = 16;

pub(super) struct Further<'a> {
    puzzle: &'a Puzzle,
    budget: Budget<'a>,
    /// Different solutions of the puzzle, which between them have every digit that any solution has in a cell. A clue
    /// that two of them obey needs no trial.
    solutions: Vec<Grid>,
    /// The edits that one engine found to be repairs, each with its solution.
    pub found: Vec<(Edit, Grid)>,
    pub is_complete: bool,
}

/// Where a killer has room for a cage.
#[derive(Default)]
struct CageShapes {
    /// Each whole gap between its cages, and each cage that lacks its sum.
    gaps: Vec<Vec<Cell>>,
    pairs: Vec<Vec<Cell>>,
    triples: Vec<Vec<Cell>>,
}

impl<'a> Further<'a> {
    pub fn new(puzzle: &'a Puzzle, budget: Budget<'a>, solutions: Vec<Grid>) -> Self {
        let key = |solution: &Grid| {
            let geometry = solution.geometry();
            Vec::from_iter(solution.filled().filter(|&(cell, _)| !geometry.is_working(cell)))
        };
        Self {
            puzzle,
            budget,
            solutions: solutions.into_iter().unique_by(key).collect(),
            found: Vec::new(),
            is_complete: true,
        }
    }

    /// Tries each single clue. If none leads to the `target`, or with no target if none will do, tries several.
    pub fn search(&mut self, target: Option<&Grid>) -> Result<(), Disagreement> {
        let (marks, CageShapes { gaps, pairs, triples }) = (self.marks(), self.cage_shapes());
        self.try_each(&marks)?;
        let (likely, larger) = (self.cages(&[gaps, pairs].concat()), self.cages(&triples));
        self.try_each(&likely)?;
        if !self.reaches(target) {
            self.try_each(&larger)?;
        }
        match target.or(self.solutions.first()).cloned() {
            Some(solution) if !self.reaches(target) => self.try_several(&solution, [marks, likely, larger].concat()),
            _ => Ok(()),
        }
    }

    fn reaches(&self, target: Option<&Grid>) -> bool {
        self.found.iter().any(|(_, solution)| target.is_none_or(|target| target.is_same_solution(solution)))
    }

    fn try_each(&mut self, clues: &[Constraint]) -> Result<(), Disagreement> {
        for clue in clues {
            if self.budget.is_spent() {
                self.is_complete = false;
                break;
            }
            if !self.may_be_enough(clue) {
                continue;
            }
            let clues = vec![clue.clone()];
            if let Some(Verdict::Unique(solution)) = self.verdict(&clues)? {
                self.found.push((Edit::of_clues(Action::AddClue, clues), solution));
            }
        }
        Ok(())
    }

    /// `None` if the rules have no room for these clues.
    fn verdict(&mut self, clues: &[Constraint]) -> Result<Option<Verdict>, Disagreement> {
        let Some(trial) = with_clues(self.puzzle, clues) else { return Ok(None) };
        let verdict = self.budget.quick(Engine::Native, TRIAL_SHARE).verify(&trial)?.into_verdict();
        self.is_complete &= !matches!(verdict, Verdict::Undecided(_));
        Ok(Some(verdict))
    }

    /// A mark that lifts a negative constraint brings solutions of its own. Any other clue only picks among those
    /// that there are.
    fn may_be_enough(&self, clue: &Constraint) -> bool {
        let rules = self.puzzle.rules();
        match self.solutions.iter().filter(|solution| obeys(solution, clue)).take(2).count() {
            0 => rules.constraints().iter().any(|rule| rules.lifts(clue, rule)) || self.is_within_reach(clue),
            obeying => obeying == 1,
        }
    }

    /// Whether the digits that its cells have in some solution could obey it.
    fn is_within_reach(&self, clue: &Constraint) -> bool {
        let options = |cell: Cell| Digits::from_iter(self.solutions.iter().filter_map(|solution| solution.get(cell)));
        let options = clue.cells().into_iter().map(options).collect_vec();
        if let Constraint::Cage(cage) = clue {
            let least: Option<u32> = options.iter().map(|digits| digits.iter().min().map(u32::from)).sum();
            let most: Option<u32> = options.iter().map(|digits| digits.iter().max().map(u32::from)).sum();
            return least.zip(most).is_some_and(|(least, most)| (least..=most).contains(&cage.sum()));
        }
        iproduct!(options[0].iter().collect_vec(), options[1].iter().collect_vec())
            .any(|(one, other)| holds(clue, &[one, other]))
    }

    /// Adds clues that are true of the target until it alone is left, then drops those that later ones made needless.
    fn try_several(&mut self, target: &Grid, mut options: Vec<Constraint>) -> Result<(), Disagreement> {
        options.retain(|clue| obeys(target, clue));
        let (mut chosen, mut rivals) = (Vec::new(), self.solutions.clone());
        rivals.retain(|rival| !rival.is_same_solution(target));
        loop {
            let ruled_out = |clue: &&Constraint| rivals.iter().filter(|rival| !obeys(rival, clue)).count();
            let best = options.iter().max_by_key(|clue| (ruled_out(clue), std::cmp::Reverse(clue.cells().len())));
            let Some(best) = best.filter(|best| ruled_out(best) > 0).cloned() else { return Ok(()) };
            options.retain(|clue| !is_in_the_way(clue, &best));
            rivals.retain(|rival| obeys(rival, &best));
            chosen.push(best);
            match self.verdict(&chosen)? {
                Some(Verdict::Unique(_)) => break,
                Some(Verdict::Multiple(first, second)) => {
                    rivals.extend([first, second].into_iter().filter(|rival| !rival.is_same_solution(target)));
                }
                _ => return Ok(()),
            }
        }
        let drawn = |clues: &[Constraint]| with_clues(self.puzzle, clues).expect("there was room for all of them");
        let Shrunk { kept: needed, is_minimal } = self.budget.shrink(chosen, 1, EFFORT_ON_ADDITIONS, drawn)?;
        self.is_complete &= is_minimal;
        self.found.push((Edit::of_clues(Action::AddClues, needed), target.clone()));
        Ok(())
    }

    /// Each cell of the grid with its neighbour to the right, and with the one below.
    fn edges(&self) -> Vec<[Cell; 2]> {
        let geometry = self.puzzle.geometry();
        let ends = iproduct!(geometry.grid_cells(), [(0, 1), (1, 0)]);
        ends.filter_map(|(cell, (down, right))| Some([cell, geometry.step(cell, down, right)?])).collect()
    }

    /// Every mark that could go on an edge that has none.
    fn marks(&self) -> Vec<Constraint> {
        use Constraint::*;
        let constraints = self.puzzle.rules().constraints();
        let on = |cells: [Cell; 2], known: &Constraint| match known {
            // Without a dot it is the rule "non-consecutive", which has none.
            NoDifference { .. } => vec![],
            Difference { .. } | Ratio { .. } | NoRatio { .. } => {
                vec![Difference { cells, difference: 1 }, Ratio { cells, ratio: 2 }]
            }
            Xv { .. } | NoXv { .. } => vec![Xv { cells, sum: 5 }, Xv { cells, sum: 10 }],
            GreaterThan { .. } => vec![GreaterThan { cells }, GreaterThan { cells: [cells[1], cells[0]] }],
            _ => vec![],
        };
        let sorts = constraints.iter().unique_by(|known| known.name()).collect_vec();
        let free = self.edges().into_iter().filter(|&edge| constraints.iter().all(|mark| mark.edge() != Some(edge)));
        iproduct!(free, sorts).flat_map(|(edge, known)| on(edge, known)).unique().collect()
    }

    /// There are none unless the puzzle has a cage already.
    fn cage_shapes(&self) -> CageShapes {
        let (geometry, constraints) = (self.puzzle.geometry(), self.puzzle.rules().constraints());
        if !constraints.iter().any(|clue| matches!(clue, Constraint::Cage(_))) {
            return CageShapes::default();
        }
        let is_sumless =
            |clue: &Constraint| matches!(clue, Constraint::Distinct { cells } if cells.len() < geometry.digit_count());
        let cages = constraints.iter().filter(|clue| is_sumless(clue) || matches!(clue, Constraint::Cage(_)));
        let caged = cages.flat_map(Constraint::cells).collect::<std::collections::HashSet<_>>();
        let free = geometry.grid_cells().filter(|cell| !caged.contains(cell)).collect_vec();
        let mut gaps = Cell::connected_pieces(&free);
        gaps.iter_mut().for_each(|gap| gap.sort_unstable());
        gaps.retain(|gap| gap.len() <= geometry.digit_count() && gap.len() != 2);
        gaps.extend(constraints.iter().filter(|clue| is_sumless(clue)).map(Constraint::cells));
        let pairs = self.edges().into_iter().filter(|edge| !edge.iter().any(|cell| caged.contains(cell))).collect_vec();
        let at_cell = pairs.iter().flat_map(|&[one, other]| [(one, other), (other, one)]).into_group_map();
        let triples = at_cell.iter().flat_map(|(&middle, ends)| {
            ends.iter()
                .array_combinations()
                .map(move |[&one, &other]| [one, middle, other].into_iter().sorted().collect_vec())
        });
        let triples = triples.filter(|triple| !gaps.contains(triple)).sorted().collect();
        CageShapes { gaps, pairs: pairs.iter().map(|pair| pair.to_vec()).collect(), triples }
    }

    /// A cage of each shape with each sum that different digits can have.
    fn cages(&self, shapes: &[Vec<Cell>]) -> Vec<Constraint> {
        let digits = self.puzzle.geometry().digits().map(u32::from);
        let with_sums = |cells: &Vec<Cell>| {
            let sums = digits.clone().take(cells.len()).sum::<u32>()..=digits.clone().rev().take(cells.len()).sum();
            sums.map(|sum| Constraint::Cage(Cage::new(sum, cells.iter().copied()))).collect_vec()
        };
        shapes.iter().flat_map(with_sums).collect()
    }
}

/// Two marks cannot share an edge, nor two cages a cell.
fn is_in_the_way(one: &Constraint, other: &Constraint) -> bool {
    match (one, other) {
        (Constraint::Cage(one), Constraint::Cage(other)) => one.cells().iter().any(|cell| other.cells().contains(cell)),
        _ => one.edge() == other.edge(),
    }
}

fn obeys(solution: &Grid, clue: &Constraint) -> bool {
    holds(clue, &clue.cells().into_iter().filter_map(|cell| solution.get(cell)).collect_vec())
}

/// Whether a clue of ours is true of the digits in its cells. This only chooses the trials: the engines decide them.
fn holds(clue: &Constraint, digits: &[u8]) -> bool {
    let sum: u32 = digits.iter().copied().map(u32::from).sum();
    match (clue, digits) {
        (Constraint::Cage(cage), _) => cage.sum() == sum && digits.iter().all_unique(),
        (Constraint::Difference { .. }, &[one, other]) => one.abs_diff(other) == 1,
        (Constraint::Ratio { .. }, &[one, other]) => one == 2 * other || other == 2 * one,
        (Constraint::Xv { sum: wanted, .. }, _) => *wanted == sum,
        (Constraint::GreaterThan { .. }, &[one, other]) => one > other,
        _ => false,
    }
}
