//! The checks of one record that is a board.

use super::cause::Cause;
use super::facts::{Fault, Repairs};
use super::grade::Grade;
use super::kind::Kind;
use super::minimal::check_minimal;
use super::packed::Packed;
use super::position::Order;
use super::problem::Problem;
use super::require::{Requirement, check_label};
use super::stated::check_solution;
use super::tally::Tally;
use crate::canon::Symmetry;
use crate::format::{AnswerKey, PrintedAnswer, Record};
use crate::logic::Reasoner;
use crate::puzzle::{Grid, Puzzle};
use crate::verify::{Disagreement, Verdict, Verifier};

/// What an audit is asked to check.
#[derive(Clone, Debug, Default)]
pub(super) struct Checks {
    pub verifier: Verifier,
    pub requirements: Vec<Requirement>,
    pub rate: bool,
    pub suggest: bool,
}

/// A record that is a board.
pub(super) struct Case<'a> {
    pub record: &'a Record,
    pub position: Order,
    pub puzzle: &'a Puzzle,
    pub verdict: &'a Verdict,
}

impl Checks {
    pub fn requires(&self, requirement: &Requirement) -> bool {
        self.requirements.contains(requirement)
    }

    /// Puts the faults of the record into `faults`, which is empty. A slip is reported once, and what merely follows
    /// from it is left out.
    pub fn check(&self, case: &Case, tally: &mut Tally, faults: &mut Vec<Fault>) -> Result<(), Disagreement> {
        self.check_verdict(case, tally, faults)?;
        let cause = faults.first().and_then(|fault| fault.cause.as_deref());
        if cause == Some(&Cause::SwappedFields) {
            return Ok(());
        }
        let has_typo = matches!(cause, Some(Cause::PuzzleTypo { .. }));
        let repairs = faults.first().and_then(|fault| fault.repairs.as_ref()).filter(|repairs| repairs.restores_stated);
        let intended = repairs.and_then(|repairs| repairs.likeliest.as_ref()).map(|(puzzle, _)| puzzle.grid());
        self.check_clues(case, intended.as_ref(), tally, faults);
        // Being minimal and being hard mean something only for a unique puzzle that is the one its author meant.
        if matches!(case.verdict, Verdict::Unique(_)) && !(has_typo && intended.is_some()) {
            if self.requires(&Requirement::Minimal) {
                faults.extend(check_minimal(case.puzzle, &self.verifier)?.map(Fault::from));
            }
            self.check_rating(case, tally, faults);
        }
        Ok(())
    }

    /// The verdict and the stated solution.
    fn check_verdict(&self, case: &Case, tally: &mut Tally, faults: &mut Vec<Fault>) -> Result<(), Disagreement> {
        let Case { record, puzzle, verdict, .. } = *case;
        let stated = record.stated_solution();
        let is_stated = stated.is_some();
        let stated = match stated {
            Some(Ok(grid)) => self.verifier.with_extra_filled(puzzle, verdict, grid)?.map(Ok),
            other => other,
        };
        tally.stated_solutions += u64::from(stated.is_some());
        let mut mismatch = stated.as_ref().map(|stated| check_solution(puzzle, verdict, stated)).transpose()?.flatten();
        let problem = match verdict {
            Verdict::Unique(_) => None,
            Verdict::Multiple(first, second) => {
                let stated_is_one = stated.is_some() && mismatch.is_none();
                tally.one_of_several += u64::from(stated_is_one);
                let solutions = Box::new([first, second].map(|solution| Packed::grid_of(puzzle, solution)));
                Some(Problem::Multiple { solutions, stated_is_one })
            }
            Verdict::Unsolvable => Some(self.unsolvable(puzzle)?),
            Verdict::Undecided(limit) => Some(Problem::Undecided { limit: limit.to_string() }),
        };
        let can_be_mended = matches!(verdict, Verdict::Multiple(..) | Verdict::Unsolvable);
        if let Some(problem) = problem {
            // The typo explains the verdict, and the stated solution is not at fault.
            let is_typo = |fault: &mut Fault| matches!(fault.cause.as_deref(), Some(Cause::PuzzleTypo { .. }));
            let cause = mismatch.take_if(|fault| can_be_mended && is_typo(fault)).and_then(|fault| fault.cause);
            faults.push(Fault { problem, cause, repairs: None });
        }
        faults.extend(mismatch);
        if let Some(first) = faults.first_mut().filter(|_| self.suggest) {
            let is_typo = matches!(first.cause.as_deref(), Some(Cause::PuzzleTypo { .. }));
            if can_be_mended || is_typo {
                let stated = stated.as_ref().and_then(|stated| stated.as_ref().ok());
                let suggestions = self.verifier.suggest_towards(puzzle, stated, Symmetry::None)?;
                first.repairs = Some(Box::new(Repairs::new(&suggestions, stated, record)));
            }
        }
        let is_owed = self.requires(&Requirement::Solutions) || record.answer_key().is_some();
        faults.extend((!is_stated && is_owed).then(|| Problem::MissingSolution.into()));
        if let Some(AnswerKey::Printed(PrintedAnswer { wrong_title: Some(title), .. })) = record.answer_key() {
            faults.push(Problem::MisnumberedSolution { title: title.clone() }.into());
        }
        Ok(())
    }

    fn unsolvable(&self, puzzle: &Puzzle) -> Result<Problem, Disagreement> {
        let conflict = self.verifier.conflict(puzzle)?;
        Ok(Problem::Unsolvable {
            why: conflict.as_ref().map_or("no grid obeys the givens and the rules".into(), ToString::to_string),
            conflict: conflict.iter().flat_map(|conflict| conflict.cells()).copied().collect(),
        })
    }

    /// The stated clue count and the rules about clues, but for what the repair into `intended` puts right.
    fn check_clues(&self, case: &Case, intended: Option<&Grid>, tally: &mut Tally, faults: &mut Vec<Fault>) {
        let mut check = |problem_of: &dyn Fn(&Grid) -> Option<Problem>| {
            let remains = |_: &Problem| intended.is_none_or(|intended| problem_of(intended).is_some());
            faults.extend(problem_of(case.puzzle.givens()).filter(remains).map(Fault::from));
        };
        if let Some(stated) = case.record.stated_clues() {
            tally.stated_clue_counts += 1;
            check(&|givens| (stated != givens.clue_count()).then_some(Problem::WrongClueCount { stated }));
        }
        for rule in &self.requirements {
            check(&|givens| rule.check_clues(givens));
        }
    }

    fn check_rating(&self, case: &Case, tally: &mut Tally, faults: &mut Vec<Fault>) {
        let needs_rating = |rule: &Requirement| matches!(rule.kind(), Kind::RatingOutOfRange | Kind::WrongLabel);
        if !self.rate && !self.requirements.iter().any(needs_rating) {
            return;
        }
        let rating = Reasoner::limited_as(&self.verifier.query(2)).rate(case.puzzle);
        faults.extend(self.requirements.iter().filter_map(|rule| rule.check_rating(&rating)).map(Fault::from));
        if self.requires(&Requirement::Labels) {
            faults.extend(check_label(Grade::of(case.record).as_ref(), &rating).map(Fault::from));
        }
        let Ok(rating) = rating else {
            tally.unrated += 1;
            return;
        };
        tally.count_rating(&rating);
        if rating.is_on_scale() {
            tally.labels.count(case.record, case.position, rating.score());
        }
    }
}
