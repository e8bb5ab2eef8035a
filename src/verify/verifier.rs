use super::engine::Engines;
use super::panel::{Panel, Sample, Solver, Solvers};
use super::share::Share;
use super::{Count, Disagreement, Engine, EngineStats, Limit, Outcome, Verdict};
use crate::native::{self, SimdLevel};
use crate::puzzle::Puzzle;
use crate::sat::batch::{self, Witnesses};
use crate::sat::{self, Encoding};
use crate::search::{Answer, Deadline, Query};
use crate::workers::{LARGEST_BATCH, Workers};
use std::convert::Infallible;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use web_time::Instant;

/// Verifies and counts with chosen engines and limits.
///
/// ```
/// use ninefold::{Engine, Puzzle, Verifier};
///
/// let puzzles: Vec<Puzzle> = vec!["1..4..1..3..4..3".parse()?, "1...............".parse()?];
/// let outcomes = Verifier::new().engines([Engine::Crook, Engine::Sat]).verify_all(&puzzles);
/// let verdicts: Result<Vec<_>, _> = outcomes.into_iter().map(|outcome| outcome.map(|o| o.verdict().name())).collect();
/// assert_eq!(verdicts?, ["unique", "multiple"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Verifier {
    pub(super) engines: Engines,
    timeout: Duration,
    most_effort: u64,
    pub(crate) threads: usize,
    encoding: Encoding,
    pub(crate) simd: SimdLevel,
    pub(super) sample: Option<Sample>,
    pub(super) share: Share,
    /// For all its work together.
    end: Deadline,
    stats: Option<Arc<Mutex<Vec<EngineStats>>>>,
}

impl Default for Verifier {
    fn default() -> Self {
        Self::new()
    }
}

impl Verifier {
    /// The native engine and SAT, 60 seconds for each puzzle and engine, on all cores.
    pub fn new() -> Self {
        Self {
            engines: [Engine::Native, Engine::Sat].into_iter().collect(),
            timeout: Duration::from_secs(60),
            most_effort: u64::MAX,
            threads: 0,
            encoding: Encoding::default(),
            simd: SimdLevel::best(),
            sample: None,
            share: Share::ByHash,
            end: Deadline::NEVER,
            stats: None,
        }
    }

    /// The engines that must all agree. A list with none of [`Engine::SOLVERS`] changes nothing.
    pub fn engines(self, engines: impl IntoIterator<Item = Engine>) -> Self {
        let engines: Engines = engines.into_iter().filter(|engine| Engine::SOLVERS.contains(engine)).collect();
        if engines.is_empty() { self } else { Self { engines, ..self } }
    }

    /// How long each engine may spend on one puzzle before it gives up.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// The threads for work on many puzzles; 0 means one for each core. With more than one, the two engines also run
    /// side by side on a hard puzzle.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The formula that varisat is given.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// The vector instructions that ninefold's own solvers use.
    #[doc(hidden)]
    pub fn simd(self, simd: SimdLevel) -> Self {
        Self { simd, ..self }
    }

    /// Lets the native engine decide alone, except for this fraction of the puzzles and all that are not unique.
    pub fn sample(self, fraction: f64, seed: u64) -> Self {
        Self { sample: Some(Sample { fraction, seed }), ..self }
    }

    /// Once `flag` is set, long searches end as [`Limit::Cancelled`].
    pub fn cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { end: Deadline::new(None, Some(flag)).or(&self.end), ..self }
    }

    /// Starts to gather [`Verifier::stats`], for this verifier and its clones. Counting conflicts slows SAT down.
    pub fn measure(self) -> Self {
        Self { stats: Some(Arc::default()), ..self }
    }

    /// Each engine's work since [`Verifier::measure`].
    pub fn stats(&self) -> Vec<EngineStats> {
        self.stats.as_ref().map_or_else(Vec::new, |stats| stats.lock().unwrap_or_else(PoisonError::into_inner).clone())
    }

    /// Verifies one puzzle. For many, [`Verifier::verify_all`] is many times faster on each thread.
    ///
    /// SAT gives varisat what unit propagation and probing leave open, which of a classic 9x9 is mostly nothing. One
    /// classic 9x9 in 10,000, chosen by its hash, goes to varisat whole. A [`Run`](super::Run) gives it the first 100.
    pub fn verify(&self, puzzle: &Puzzle) -> Result<Outcome, Disagreement> {
        let alone = !self.engines.contains(&Engine::Crook);
        self.verify_with(Installed { verifier: self, alone }, &[puzzle]).swap_remove(0)
    }

    /// Verifies the puzzles on all of the verifier's threads. The results are in the order of the puzzles.
    ///
    /// This is a [`Run`](super::Run): varisat decides the first 100 classic 9x9, and one in 10,000 after them.
    pub fn verify_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Outcome, Disagreement>> {
        let (mut rest, mut run) = (puzzles, self.run());
        let mut results = Vec::with_capacity(puzzles.len());
        let Ok(()) = Workers::new(self.threads).run::<_, _, Infallible>(
            |wanted| {
                let batch = rest.split_off(..wanted.min(rest.len())).filter(|batch| !batch.is_empty())?;
                Some((run.next_batch(batch), batch))
            },
            |(verifier, batch)| verifier.verify_batch(batch),
            |batch| {
                results.extend(batch);
                Ok(())
            },
        );
        results
    }

    /// Verifies the puzzles on the calling thread. A few thousand at a time fill the SIMD lanes.
    ///
    /// ninefold's own batch solver gives SAT's answer for classic 9x9, except for one in 10,000, chosen by its hash,
    /// that varisat decides. Within a [`Run`](super::Run), the run chooses instead.
    pub fn verify_batch<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> Vec<Result<Outcome, Disagreement>> {
        let puzzles = puzzles.into_iter();
        // A set's records come through a filter, which knows only the most that they can be.
        let mut batch = Vec::with_capacity(puzzles.size_hint().1.unwrap_or(0).min(LARGEST_BATCH));
        batch.extend(puzzles);
        self.verify_with(Installed { verifier: self, alone: false }, &batch)
    }

    /// Counts one puzzle's solutions, stopping at `limit`.
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Result<Outcome<Count>, Disagreement> {
        self.count_batch([puzzle], limit).swap_remove(0)
    }

    /// Counts each puzzle's solutions on the calling thread, stopping at `limit`.
    pub fn count_batch<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        limit: u64,
    ) -> Vec<Result<Outcome<Count>, Disagreement>> {
        self.count_with(Installed { verifier: self, alone: false }, &Vec::from_iter(puzzles), limit)
    }

    pub(super) fn count_with(
        &self,
        solvers: impl Solvers,
        puzzles: &[&Puzzle],
        limit: u64,
    ) -> Vec<Result<Outcome<Count>, Disagreement>> {
        // Engines that stopped at their first solutions could not be compared.
        self.count_before(self.panel(solvers, limit.max(2)), puzzles, limit)
    }

    /// One engine's count, with no second opinion. With a `limit` of 1 it stops at its first solution.
    pub(crate) fn count_by(&self, engine: Engine, puzzle: &Puzzle, limit: u64) -> Result<Count, Disagreement> {
        let verifier = &self.clone().engines([engine]);
        let panel = verifier.panel(Installed { verifier, alone: true }, limit);
        Ok(self.count_before(panel, &[puzzle], limit).swap_remove(0)?.count())
    }

    fn count_before(
        &self,
        panel: Panel<'_, impl Solvers>,
        puzzles: &[&Puzzle],
        limit: u64,
    ) -> Vec<Result<Outcome<Count>, Disagreement>> {
        let conclude = |answer: &Answer, count: &mut Count| {
            *count = if answer.count >= limit { Count::AtLeast(limit) } else { Count::Exactly(answer.count) };
        };
        panel.decide(puzzles, || Count::Undecided(self.limit_reached()), conclude)
    }

    pub(super) fn verify_with(&self, solvers: impl Solvers, puzzles: &[&Puzzle]) -> Vec<Result<Outcome, Disagreement>> {
        let conclude = |answer: &Answer, verdict: &mut Verdict| match &answer.solutions {
            [Some(first), Some(second)] => *verdict = Verdict::Multiple(first.clone(), second.clone()),
            [Some(solution), None] => *verdict = Verdict::Unique(solution.clone()),
            [None, _] => *verdict = Verdict::Unsolvable,
        };
        self.panel(solvers, 2).decide(puzzles, || Verdict::Undecided(self.limit_reached()), conclude)
    }

    fn panel<S>(&self, solvers: S, limit: u64) -> Panel<'_, S> {
        Panel {
            solvers,
            engines: self.engines,
            query: self.query(limit),
            sample: self.sample,
            share: &self.share,
            threads: self.threads,
        }
    }

    pub(crate) fn query(&self, limit: u64) -> Query {
        let (timeout, most_effort) = (Some(self.timeout), self.most_effort);
        Query { timeout, most_effort, measure: self.stats.is_some(), ..self.end.query(limit) }
    }

    /// The same verifier without the native engines that search as Crook's does; `None` if that leaves no engine.
    pub(crate) fn second_opinion(&self) -> Option<Self> {
        let others = self.engines.iter().copied().filter(|engine| ![Engine::Native, Engine::Crook].contains(engine));
        let engines: Engines = others.collect();
        (!engines.is_empty()).then(|| Self { engines, sample: None, ..self.clone() })
    }

    /// One timeout from now.
    pub(crate) fn deadline(&self) -> Deadline {
        self.end.at_most(self.timeout)
    }

    /// The same verifier, but all its engines give up at `deadline`, however many puzzles they are given.
    pub(crate) fn within(&self, deadline: &Deadline) -> Self {
        Self { end: self.end.or(deadline), ..self.clone() }
    }

    /// The same verifier, but its engines give up on a puzzle after so many guesses or conflicts.
    pub(crate) fn with_most_effort(self, most_effort: u64) -> Self {
        Self { most_effort, ..self }
    }

    pub(crate) fn limit_reached(&self) -> Limit {
        if self.end.is_cancelled() { Limit::Cancelled } else { Limit::Timeout(self.timeout) }
    }
}

/// The real engines.
pub(super) struct Installed<'a> {
    pub verifier: &'a Verifier,
    /// There is one puzzle, which would leave the SIMD lanes idle.
    pub alone: bool,
}

impl Installed<'_> {
    fn run(&self, solver: Solver, puzzles: &[&Puzzle], query: &Query) -> Vec<Answer> {
        let Verifier { simd, encoding, .. } = *self.verifier;
        let each = |solve: &dyn Fn(&Puzzle) -> Answer| puzzles.iter().map(|puzzle| solve(puzzle)).collect();
        match solver {
            Solver::Varisat => {
                // The first engine's solutions are the ones that are reported.
                let is_first = self.verifier.engines[0] == Engine::Sat;
                let witnesses = if is_first { Witnesses::Repeatable } else { Witnesses::Any };
                each(&|puzzle| batch::solve_by_varisat(puzzle, query, witnesses, simd.level))
            }
            Solver::Usual(Engine::Native) if !self.alone => native::solve_all(puzzles, query, simd),
            Solver::Usual(Engine::Native | Engine::Crook) => each(&|puzzle| native::solve_alone(puzzle, query, simd)),
            Solver::Usual(Engine::Backtrack) => each(&|puzzle| native::backtrack::solve(puzzle, query)),
            Solver::Usual(Engine::Sat | Engine::Proof) if self.alone || encoding == Encoding::Full => {
                each(&|puzzle| sat::solve(puzzle, query, encoding, simd.level))
            }
            Solver::Usual(Engine::Sat | Engine::Proof) => batch::solve_all(puzzles, query, simd.level),
        }
    }
}

impl Solvers for Installed<'_> {
    fn solve(&self, solver: Solver, puzzles: &[&Puzzle], query: &Query) -> Vec<Answer> {
        let Some(stats) = &self.verifier.stats else { return self.run(solver, puzzles, query) };
        let start = Instant::now();
        let answers = self.run(solver, puzzles, query);
        let (time, engine) = (start.elapsed(), solver.engine());
        let mut stats = stats.lock().unwrap_or_else(PoisonError::into_inner);
        let at = stats.iter().position(|entry| entry.engine == engine).unwrap_or_else(|| {
            stats.push(EngineStats::new(engine));
            stats.len() - 1
        });
        stats[at].add(&answers, time);
        answers
    }
}
