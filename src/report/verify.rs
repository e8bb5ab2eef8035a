//! A verdict with its diagnosis.

use super::in_batch::InBatch;
use super::job::{Fault, Job, JobResult, Report, follow_up, puzzles};
use super::row::{Row, RowFormat};
use crate::canon::Symmetry;
use crate::check::is_solution;
use crate::diagnose::{Conflict, Repair, mistyped_givens, wrong_cells};
use crate::format::{Invalid, Record};
use crate::puzzle::{Cell, Constraint, Grid, Puzzle};
use crate::verify::{Disagreement, Outcome, Totals, Verdict, Verifier};
use itertools::Itertools;
use serde_json::json;

/// Naming more cells than this in a sentence helps nobody.
const NAMED_CELLS: usize = 12;

/// Verifies each puzzle, finds the conflict in one that has no solution, and checks the solution that its record states.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct VerifyJob {
    finds_conflicts: bool,
    checks_stated: bool,
    suggests: bool,
    symmetry: Symmetry,
}

impl Default for VerifyJob {
    fn default() -> Self {
        Self::new()
    }
}

impl VerifyJob {
    /// The whole diagnosis, but for suggestions.
    pub fn new() -> Self {
        Self { finds_conflicts: true, checks_stated: true, suggests: false, symmetry: Symmetry::None }
    }

    /// Whether to look for the givens that cannot stand together, which takes longer than the verdict.
    pub fn conflicts(self, finds_conflicts: bool) -> Self {
        Self { finds_conflicts, ..self }
    }

    /// Whether to check the solutions that records state.
    pub fn stated_solutions(self, checks_stated: bool) -> Self {
        Self { checks_stated, ..self }
    }

    /// Whether to look for the changes that would make a puzzle unique.
    pub fn suggest(self, suggests: bool) -> Self {
        Self { suggests, ..self }
    }

    /// Suggests clues to add only together with their images under this symmetry.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    #[inline]
    fn go_on(
        &self,
        verifier: &Verifier,
        record: &Record,
        puzzle: &Puzzle,
        outcome: InBatch,
    ) -> Result<Verified, Disagreement> {
        let stated = if self.checks_stated { record.stated_solution() } else { None };
        let diagnosis = match (outcome.get().verdict(), &stated) {
            (Verdict::Unique(_), None) => None,
            (Verdict::Unique(solution), Some(Ok(stated))) if solution == stated => None,
            (Verdict::Multiple(..), None) if !self.suggests => None,
            (verdict, _) => Some(self.diagnose(verifier, record, puzzle, verdict, stated)?),
        };
        Ok(Verified { outcome, diagnosis })
    }

    #[inline(never)]
    fn diagnose(
        &self,
        verifier: &Verifier,
        record: &Record,
        puzzle: &Puzzle,
        verdict: &Verdict,
        stated: Option<Result<Grid, Invalid>>,
    ) -> Result<Box<Diagnosis>, Disagreement> {
        let mut diagnosis = Box::new(Diagnosis { unread: record.unread().into(), ..Diagnosis::default() });
        let stated = match stated {
            Some(Ok(grid)) => verifier.with_extra_filled(puzzle, verdict, grid)?.map(Ok),
            other => other,
        };
        if let Some(stated) = &stated {
            diagnosis.wrong_solution = check_stated(puzzle, verdict, stated)?;
        }
        if self.finds_conflicts && *verdict == Verdict::Unsolvable {
            diagnosis.conflict = verifier.conflict(puzzle)?;
        }
        let stated = stated.and_then(Result::ok);
        if self.suggests && can_be_mended(puzzle, verdict, stated.as_ref()) {
            let suggestions = verifier.suggest_towards(puzzle, stated.as_ref(), self.symmetry)?;
            diagnosis.suggestions = suggestions.ranked(stated.as_ref()).into_iter().cloned().collect();
            if let Some(start) = sound_start(verifier, record, puzzle)? {
                diagnosis.suggestions.retain(|repair| keeps(repair.puzzle(), &start));
            }
            diagnosis.suggestions_are_complete = Some(suggestions.is_complete());
        }
        Ok(diagnosis)
    }
}

impl Job for VerifyJob {
    type Result = Verified;

    fn reports<'a>(&self, verifier: &Verifier, records: &'a [Record]) -> impl Iterator<Item = Report<'a, Verified>> {
        let outcomes = InBatch::all(verifier.verify_batch(puzzles(records)));
        follow_up(verifier, records, outcomes, |record, puzzle, outcome| self.go_on(verifier, record, puzzle, outcome))
    }

    fn report<'a>(&self, verifier: &Verifier, record: &'a Record) -> Report<'a, Verified> {
        let outcome = InBatch::all(Vec::from_iter(record.puzzle().map(|puzzle| verifier.verify(puzzle))));
        let go_on = |record: &Record, puzzle: &Puzzle, outcome| self.go_on(verifier, record, puzzle, outcome);
        follow_up(verifier, std::slice::from_ref(record), outcome, go_on).next().expect("each record has a report")
    }
}

/// For a resumed game, the puzzle that it began as, unless that has no solution. The player's digits are then at fault.
fn sound_start(verifier: &Verifier, record: &Record, standing: &Puzzle) -> Result<Option<Puzzle>, Disagreement> {
    let Some(game) = record.game().ok().filter(|game| game.puzzle() != standing) else { return Ok(None) };
    Ok((*verifier.verify(game.puzzle())?.verdict() != Verdict::Unsolvable).then(|| game.puzzle().clone()))
}

/// Whether a mended game still has all the givens and clues of its start.
fn keeps(mended: &Puzzle, start: &Puzzle) -> bool {
    let is_kept = |clue: &Constraint| matches!(clue, Constraint::Marks { .. }) || mended.rules().has(clue);
    start.givens().filled().all(|(cell, digit)| mended.givens().get(cell) == Some(digit))
        && start.rules().constraints().iter().all(is_kept)
}

/// A typo may leave a puzzle unique, and then only its stated solution shows it.
fn can_be_mended(puzzle: &Puzzle, verdict: &Verdict, stated: Option<&Grid>) -> bool {
    match verdict {
        Verdict::Unsolvable | Verdict::Multiple(..) => true,
        Verdict::Unique(_) => stated.is_some_and(|stated| mistyped_givens(puzzle, stated).is_some()),
        Verdict::Undecided(_) => false,
    }
}

/// How a stated solution fails to fit, if it does.
fn check_stated(
    puzzle: &Puzzle,
    verdict: &Verdict,
    stated: &Result<Grid, Invalid>,
) -> Result<Option<String>, Disagreement> {
    let stated = match stated {
        Ok(stated) if is_solution(puzzle, stated) => {
            return refuse_further_solution(puzzle, verdict, stated).map(|()| None);
        }
        Ok(stated) => stated,
        Err(invalid) => return Ok(Some(format!("the stated solution is not a grid: {}", invalid.reason()))),
    };
    Ok(Some(match (mistyped_givens(puzzle, stated), verdict) {
        (Some(cells), _) => {
            format!("the stated solution obeys the rules, but the puzzle differs from it in {}", some_cells(&cells))
        }
        (None, Verdict::Unique(solution)) if stated.geometry() == solution.geometry() => {
            format!("the stated solution is wrong in {}", some_cells(&wrong_cells(solution, stated)))
        }
        (None, _) => "the stated solution does not solve the puzzle".into(),
    }))
}

/// A solution from outside that the verdict rules out shows that the engines are wrong.
pub(super) fn refuse_further_solution(puzzle: &Puzzle, verdict: &Verdict, solution: &Grid) -> Result<(), Disagreement> {
    match verdict {
        Verdict::Unique(only) if only.is_same_solution(solution) => Ok(()),
        Verdict::Multiple(..) | Verdict::Undecided(_) => Ok(()),
        Verdict::Unique(_) | Verdict::Unsolvable => {
            let reason =
                format!("the verdict is {}, but the record's {solution} is a further solution", verdict.name());
            Err(Disagreement::new(puzzle, reason, Vec::new()))
        }
    }
}

/// The first few cells by name, and how many more there are.
pub(super) fn some_cells(cells: &[Cell]) -> String {
    let named = cells.iter().take(NAMED_CELLS).join(" ");
    if cells.len() > NAMED_CELLS { format!("{named} and {} more cells", cells.len() - NAMED_CELLS) } else { named }
}

/// What [`VerifyJob`] found out about one puzzle.
#[derive(Clone, Debug)]
pub struct Verified {
    outcome: InBatch,
    /// Most puzzles of a large set need none, and then no memory for it.
    diagnosis: Option<Box<Diagnosis>>,
}

#[derive(Clone, Debug, Default)]
struct Diagnosis {
    conflict: Option<Conflict>,
    suggestions: Vec<Repair>,
    suggestions_are_complete: Option<bool>,
    wrong_solution: Option<String>,
    /// What the puzzle was read without, which each mended one must say too.
    unread: Vec<String>,
}

impl Verified {
    /// The verdict with the engines behind it.
    #[inline]
    pub fn outcome(&self) -> &Outcome {
        self.outcome.get()
    }

    /// The verdict.
    #[inline]
    pub fn verdict(&self) -> &Verdict {
        self.outcome().verdict()
    }

    /// The verdict in plain words, such as `two solutions differ in r1c1 r1c2 r2c1 r2c2`.
    pub fn reason(&self) -> String {
        match self.verdict() {
            Verdict::Unique(_) => "exactly one solution".into(),
            verdict if verdict.differs_in_extra_cells_alone() => {
                format!("two solutions differ in extra cells alone: {}", some_cells(&self.differing()))
            }
            Verdict::Multiple(..) => format!("two solutions differ in {}", some_cells(&self.differing())),
            Verdict::Unsolvable => self.conflict().map_or_else(|| "no solution".into(), Conflict::to_string),
            Verdict::Undecided(limit) => limit.to_string(),
        }
    }

    /// For a puzzle with several solutions, the cells in which the two that were found differ.
    pub fn differing(&self) -> Vec<Cell> {
        match self.verdict() {
            Verdict::Multiple(first, second) => wrong_cells(first, second),
            _ => Vec::new(),
        }
    }

    /// For a puzzle with no solution, givens that cannot stand together.
    pub fn conflict(&self) -> Option<&Conflict> {
        self.diagnosis.as_ref()?.conflict.as_ref()
    }

    /// The changes that would each make the puzzle unique, the likeliest first.
    pub fn suggestions(&self) -> &[Repair] {
        self.diagnosis.as_ref().map_or(&[], |diagnosis| &diagnosis.suggestions)
    }

    /// False if the time limit cut the search for suggestions short, and `None` if there was no search.
    pub fn suggestions_are_complete(&self) -> Option<bool> {
        self.diagnosis.as_ref()?.suggestions_are_complete
    }

    /// What is wrong with the solution that the record states, in words.
    #[inline]
    pub fn wrong_solution(&self) -> Option<&str> {
        self.diagnosis.as_ref()?.wrong_solution.as_deref()
    }
}

impl JobResult for Verified {
    #[rustfmt::skip]
    const COLUMNS: &[&str] = &[
        "source", "line", "id", "puzzle", "verdict", "engines", "cross_checked", "solutions", "differing", "conflict",
        "reason", "suggestions", "error", "warning", "enforced", "unread", "verdict_as_read", "extra",
    ];

    #[inline]
    fn add_to(&self, totals: &mut Totals) {
        totals.add(self.outcome());
    }

    fn begin<'a>(record: &'a Record, format: RowFormat, out: &'a mut Vec<u8>) -> Row<'a> {
        Row::before_rules(record, format, Self::COLUMNS, out)
    }

    fn write(&self, puzzle: &Puzzle, row: &mut Row<'_>) {
        let verdict = self.verdict();
        row.text("verdict", verdict.name());
        row.backing(self.outcome());
        row.grids("solutions", verdict.solutions());
        match verdict {
            Verdict::Multiple(..) => row.names("differing", self.differing()),
            Verdict::Undecided(_) => row.text("reason", &self.reason()),
            Verdict::Unique(_) | Verdict::Unsolvable => {}
        }
        if !puzzle.is_plain() && verdict.differs_in_extra_cells_alone() {
            row.text("reason", &self.reason());
        }
        if let Some(conflict) = self.conflict() {
            row.names("conflict", conflict.cells());
            row.json("conflict_is_minimal", &conflict.is_minimal());
            row.text("reason", &self.reason());
        }
        if let Some(is_complete) = self.suggestions_are_complete() {
            let repairs = self.suggestions().iter();
            if row.is_json() {
                let unread = self.diagnosis.as_ref().map_or(&[][..], |diagnosis| &diagnosis.unread);
                let state = |mended: &Puzzle| mended.statement_without(unread);
                row.json("suggestions", &repairs.map(|repair| repair.to_json(&state)).collect_vec());
            } else {
                row.texts("suggestions", &repairs.map(Repair::to_string).collect_vec());
            }
            row.json("suggestions_are_complete", &is_complete);
        }
        if let Some(fault) = self.wrong_solution() {
            row.text("warning", fault);
        }
        if !puzzle.rules().is_classic() {
            row.texts("enforced", &puzzle.rules().summary());
        }
        row.rules(puzzle);
    }

    #[inline]
    fn write_last(&self, puzzle: &Puzzle, row: &mut Row<'_>) {
        if !puzzle.is_plain() {
            row.extra("extra", self.verdict().solutions());
        }
    }

    fn write_fault(fault: Fault<'_>, row: &mut Row<'_>) {
        row.text("verdict", fault.name());
        row.texts("engines", &[]);
        row.number("cross_checked", false);
        row.grids("solutions", []);
        row.text("error", &fault.reason());
        if let Fault::Invalid(invalid) = fault {
            row.json("error_at", &json!({"line": invalid.line(), "column": invalid.column()}));
        }
    }
}
