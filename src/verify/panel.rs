//! Puts a batch before the engines and turns their answers into one checked answer a puzzle.

use super::Disagreement;
use super::confirm::{Confirmation, confirm};
use super::contest;
use super::engine::{Engine, Engines};
use super::judge::judge;
use super::outcome::{Backing, Outcome};
use super::share::Share;
use crate::puzzle::Puzzle;
use crate::search::{Answer, Query};
use crate::workers::Workers;
use std::time::Duration;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A puzzle other than a classic 9x9 goes to a [`contest`] if the native engine needs longer than this.
const QUICK_TRY: Duration = Duration::from_millis(10);

/// varisat's share of a batch is small if it is at most one puzzle in this many.
const FEW: usize = 500;

/// Who is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Solver {
    /// An engine, in whichever way suits the puzzles.
    Usual(Engine),
    /// SAT by varisat alone, from the whole formula. It takes only classic 9x9.
    Varisat,
}

impl Solver {
    pub fn engine(self) -> Engine {
        match self {
            Self::Usual(engine) => engine,
            Self::Varisat => Engine::Sat,
        }
    }
}

/// The engines as the cross-check sees them. Tests put faulty ones behind this.
pub(super) trait Solvers: Sync {
    /// One answer for each puzzle, in order.
    fn solve(&self, solver: Solver, puzzles: &[&Puzzle], query: &Query) -> Vec<Answer>;
}

/// Which unique puzzles get a second opinion.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub fraction: f64,
    pub seed: u64,
}

impl Sample {
    /// By content, so that the sample does not depend on how a set is split into batches or files.
    pub fn includes(self, puzzle: &Puzzle) -> bool {
        let hash = if puzzle.rules().is_classic() {
            xxh3_64_with_seed(puzzle.givens().cells(), self.seed)
        } else {
            // Variants often have the same givens, or none. Their JSON form is the same on every machine.
            xxh3_64_with_seed(puzzle.to_json().as_bytes(), self.seed)
        };
        f64::from((hash >> 32) as u32) < self.fraction * 2f64.powi(32)
    }
}

pub(super) struct Panel<'a, S> {
    pub solvers: S,
    pub engines: Engines,
    pub query: Query,
    pub sample: Option<Sample>,
    pub share: &'a Share,
    /// 0 means one for each core.
    pub threads: usize,
}

impl<S: Solvers> Panel<'_, S> {
    /// Decides every puzzle. An outcome stays `undecided` unless an engine finished, and `conclude` then overwrites it.
    /// A verdict is large, so it is written in place rather than copied there.
    pub fn decide<T>(
        &self,
        puzzles: &[&Puzzle],
        undecided: impl Fn() -> T,
        conclude: impl Fn(&Answer, &mut T),
    ) -> Vec<Result<Outcome<T>, Disagreement>> {
        let hurried = self.hurried_query(puzzles);
        let mut answers = match self.hear(puzzles, hurried.as_ref()) {
            Ok(answers) => answers,
            Err(reason) => {
                return puzzles.iter().map(|puzzle| Err(Disagreement::new(puzzle, reason.clone(), vec![]))).collect();
            }
        };
        let mut results = Vec::with_capacity(puzzles.len());
        for (at, puzzle) in puzzles.iter().enumerate() {
            let mut judged = judge(puzzle, self.query.limit, self.engines, |engine| &answers[engine][at]);
            if let Ok(backing) = judged
                && !backing.cross_checked
                && self.engines.len() > 1
            {
                judged = self.look_further(puzzle, at, &mut answers, backing, hurried.is_some());
            }
            match judged {
                Ok(backing) => results.push(Ok(Outcome { value: undecided(), backing })),
                Err(reason) => {
                    let heard = self.heard(&answers, at).map(|(engine, answer)| (engine, answer.clone()));
                    results.push(Err(Disagreement::new(puzzle, reason, heard.collect())));
                }
            }
            let agreed = answers.iter().map(|answers| &answers[at]).find(|answer| !answer.gave_up);
            if let (Some(agreed), Some(Ok(outcome))) = (agreed, results.last_mut()) {
                conclude(agreed, &mut outcome.value);
            }
        }
        results
    }

    /// Looks for a second opinion on puzzle `at`, which has none.
    #[inline(never)]
    fn look_further(
        &self,
        puzzle: &Puzzle,
        at: usize,
        answers: &mut [Vec<Answer>],
        backing: Backing,
        was_hurried: bool,
    ) -> Result<Backing, String> {
        let backing = self.back_with_proof(puzzle, self.heard(answers, at), backing)?;
        // Where SAT gave up too, the native engine has had its whole timeout.
        if backing.cross_checked || !was_hurried || !backing.engines.contains(&Engine::Sat) {
            return Ok(backing);
        }
        // Nothing could stand in for the native engine after all, so it gets its whole timeout.
        let answer = self.ask(Solver::Usual(Engine::Native), &[puzzle], &self.query)?.swap_remove(0);
        answers[self.lead()][at] = answer;
        judge(puzzle, self.query.limit, self.engines, |engine| &answers[engine][at])
    }

    fn heard<'a>(&self, answers: &'a [Vec<Answer>], at: usize) -> impl Iterator<Item = (Engine, &'a Answer)> {
        self.engines.iter().copied().zip(answers.iter().map(move |answers| &answers[at]))
    }

    /// The place of the engine that is asked first, and about every puzzle.
    fn lead(&self) -> usize {
        let native = self.engines.iter().position(|&engine| engine == Engine::Native);
        native.or_else(|| self.engines.iter().position(|&engine| engine != Engine::Sat)).unwrap_or(0)
    }

    /// Every engine's answers, as `[engine][puzzle]`. An engine that was not asked counts as having given up.
    fn hear(&self, puzzles: &[&Puzzle], hurried: Option<&Query>) -> Result<Vec<Vec<Answer>>, String> {
        let lead = self.engines[self.lead()];
        let first = self.ask_some(lead, puzzles, |_| true, hurried.unwrap_or(&self.query))?;
        let needs_second_opinion = |at: usize| {
            self.sample.is_none_or(|sample| first[at].gave_up || first[at].count != 1 || sample.includes(puzzles[at]))
        };
        let is_hard = |at: usize| hurried.is_some() && first[at].gave_up;
        let ask_other = |engine: Engine| {
            let is_asked = |at: usize| needs_second_opinion(at) && !(engine == Engine::Sat && is_hard(at));
            self.ask_some(engine, puzzles, is_asked, &self.query)
        };
        let others = self.engines.iter().copied().filter(|&engine| engine != lead);
        let mut answers = others.map(ask_other).collect::<Result<Vec<_>, _>>()?;
        let hard = Vec::from_iter((0..puzzles.len()).filter(|&at| is_hard(at)));
        answers.insert(self.lead(), first);
        for at in hard {
            let sat = self.engines.iter().position(|&engine| engine == Engine::Sat).expect("only SAT hurries native");
            [answers[self.lead()][at], answers[sat][at]] = self.contest(puzzles[at])?;
        }
        Ok(answers)
    }

    /// The native engine's answer, and SAT's.
    fn contest(&self, puzzle: &Puzzle) -> Result<[Answer; 2], String> {
        let asking = |engine: Engine| {
            move |query: &Query| self.ask(Solver::Usual(engine), &[puzzle], query).map(|mut one| one.swap_remove(0))
        };
        let hear = if Workers::new(self.threads).is_alone() { contest::in_turn } else { contest::side_by_side };
        hear(&asking(Engine::Native), &asking(Engine::Sat), &self.query)
    }

    /// A short timeout for the native engine's first try, where a proof could stand in for it.
    fn hurried_query(&self, puzzles: &[&Puzzle]) -> Option<Query> {
        let applies = [Engine::Native, Engine::Sat].iter().all(|engine| self.engines.contains(engine))
            && self.query.limit == 2
            && self.query.timeout.is_none_or(|timeout| timeout > QUICK_TRY)
            && puzzles.iter().any(|puzzle| puzzle.as_nine().is_none());
        applies.then(|| Query { timeout: Some(QUICK_TRY), ..self.query.clone() })
    }

    /// One answer for each puzzle, with varisat given its share of those that SAT is asked about.
    fn ask_some(
        &self,
        engine: Engine,
        puzzles: &[&Puzzle],
        is_asked: impl Fn(usize) -> bool,
        query: &Query,
    ) -> Result<Vec<Answer>, String> {
        let mut share = if engine == Engine::Sat { self.share.among(puzzles) } else { Vec::new() };
        share.retain(|&at| is_asked(at));
        let mut answers = if (0..puzzles.len()).all(&is_asked)
            && (share.is_empty() || share.len() * FEW <= puzzles.len() && !query.measure)
        {
            // Solving a few puzzles in vain costs less than moving all the answers, but would spoil the statistics.
            self.ask(Solver::Usual(engine), puzzles, query)?
        } else {
            let mut answers = vec![Answer::UNFINISHED; puzzles.len()];
            let rest = (0..puzzles.len()).filter(|&at| is_asked(at) && share.binary_search(&at).is_err());
            self.ask_into(Solver::Usual(engine), puzzles, &Vec::from_iter(rest), query, &mut answers)?;
            answers
        };
        self.ask_into(Solver::Varisat, puzzles, &share, query, &mut answers)?;
        Ok(answers)
    }

    fn ask_into(
        &self,
        solver: Solver,
        puzzles: &[&Puzzle],
        places: &[usize],
        query: &Query,
        answers: &mut [Answer],
    ) -> Result<(), String> {
        if !places.is_empty() {
            let asked = Vec::from_iter(places.iter().map(|&at| puzzles[at]));
            places.iter().zip(self.ask(solver, &asked, query)?).for_each(|(&at, answer)| answers[at] = answer);
        }
        Ok(())
    }

    fn ask(&self, solver: Solver, puzzles: &[&Puzzle], query: &Query) -> Result<Vec<Answer>, String> {
        let answers = self.solvers.solve(solver, puzzles, query);
        if answers.len() != puzzles.len() {
            return Err(format!("{} gave {} answers to {} puzzles", solver.engine(), answers.len(), puzzles.len()));
        }
        Ok(answers)
    }

    /// When SAT alone finished although a second opinion was asked for, the checker gives that opinion.
    fn back_with_proof<'a>(
        &self,
        puzzle: &Puzzle,
        mut heard: impl Iterator<Item = (Engine, &'a Answer)>,
        mut backing: Backing,
    ) -> Result<Backing, String> {
        if *backing.engines != [Engine::Sat] {
            return Ok(backing);
        }
        let Some((_, answer)) = heard.find(|&(engine, _)| engine == Engine::Sat) else { return Ok(backing) };
        let confirmed = match answer.count {
            0 | 1 => match confirm(puzzle, answer, &self.query) {
                Confirmation::Confirmed => true,
                Confirmation::Refuted(why) => return Err(format!("the proof of sat's answer fails: {why}")),
                Confirmation::GaveUp => false,
            },
            // The two witnesses have passed the checker, which proves "multiple" but no larger count.
            _ => self.query.limit == 2,
        };
        if confirmed {
            backing.engines.add(Engine::Proof);
            backing.cross_checked = true;
        }
        Ok(backing)
    }
}
