//! The generator: runs rounds on all threads, verifies what they make, and hands it over in order.

use super::GenerateError;
use super::carve::{Carver, refuted};
use super::generated::{Generated, level_of};
use super::intake::{Intake, Take};
use super::kind::Variant;
use super::random::Random;
use super::request::Request;
use super::round::{Round, Stopped};
use super::variant::Maker;
use crate::canon::Symmetry;
use crate::logic::{Level, Score, Technique};
use crate::puzzle::{Grid, Puzzle, Rules};
use crate::verify::{Limit, Verdict, Verifier};
use crate::workers::Workers;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Makes puzzles that have exactly one solution.
///
/// A seed and a request make the same puzzles in the same order on any machine and any number of threads, and a
/// shorter run is the start of a longer one. No puzzle repeats within a run.
///
/// ```
/// use ninefold::{Generator, Level, Symmetry};
///
/// let made = Generator::new(7).level(Level::Hard).symmetry(Symmetry::Rotate180).generate(2)?;
/// assert_eq!(ninefold::rate(made[0].puzzle())?.level(), Level::Hard);
/// assert!(Symmetry::Rotate180.holds_for(made[1].puzzle().givens()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    seed: u64,
    request: Request,
    verifier: Verifier,
    is_graded: bool,
}

impl Generator {
    /// A generator of classic 9x9 puzzles of any difficulty, cross-checked by the default [`Verifier`].
    pub fn new(seed: u64) -> Self {
        let request = Request {
            rules: Rules::NINE,
            variant: None,
            level: None,
            rating: None,
            clues: None,
            symmetry: Symmetry::None,
            minimal: false,
            technique: None,
        };
        Self { seed, request, verifier: Verifier::new(), is_graded: false }
    }

    /// The size and rules: any boxes or regions, with any [named rules](crate::NamedRule).
    pub fn rules(mut self, rules: Rules) -> Self {
        self.request.rules = rules;
        self
    }

    /// Puzzles of this variant. Unless a level is asked for, a killer is easy and the others are at most hard.
    /// A Samurai has the [rules](Self::rules) of a 9x9 in each of its grids.
    ///
    /// ```
    /// use ninefold::{Generator, Level, Variant};
    ///
    /// let made = Generator::new(7).variant(Variant::Killer).level(Level::Hard).generate(1)?.remove(0);
    /// assert_eq!((made.level(), made.puzzle().givens().clue_count()), (Some(Level::Hard), 0));
    /// # Ok::<(), ninefold::GenerateError>(())
    /// ```
    pub fn variant(mut self, variant: Variant) -> Self {
        self.request.variant = Some(variant);
        self
    }

    /// Only puzzles of this level, as [`rate`](crate::rate) judges it.
    pub fn level(mut self, level: Level) -> Self {
        self.request.level = Some(level);
        self
    }

    /// Only puzzles whose hardest step rates within this range. For classic 9x9 alone.
    pub fn rating(mut self, range: RangeInclusive<Score>) -> Self {
        self.request.rating = Some(range);
        self
    }

    /// Only puzzles with this many givens.
    pub fn clues(mut self, range: RangeInclusive<usize>) -> Self {
        self.request.clues = Some(range);
        self
    }

    /// Only puzzles whose pattern of givens has this symmetry, as have their cages and lines.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.request.symmetry = symmetry;
        self
    }

    /// Only puzzles that need every one of their givens, whatever the symmetry.
    pub fn minimal(mut self, minimal: bool) -> Self {
        self.request.minimal = minimal;
        self
    }

    /// Only puzzles that come to a point where this technique applies and no simpler one does.
    /// Unless a level or a rating is asked for too, they are of the technique's own level.
    pub fn technique(mut self, technique: Technique) -> Self {
        self.request.technique = Some(technique);
        self
    }

    /// The engines that check every puzzle, and the threads that make them. The search gives up when half of the
    /// verifier's timeout passes without a new puzzle.
    pub fn verifier(self, verifier: Verifier) -> Self {
        Self { verifier, ..self }
    }

    /// Says that [`Generated::level`] will be asked of every puzzle, so that the threads which make them rate them too.
    #[doc(hidden)]
    pub fn graded(self, is_graded: bool) -> Self {
        Self { is_graded, ..self }
    }

    /// The first `count` puzzles, or an error and none of them; [`Self::for_each`] keeps those made before an error.
    pub fn generate(&self, count: usize) -> Result<Vec<Generated>, GenerateError> {
        let mut made = Vec::new();
        if count > 0 {
            self.for_each(|generated| {
                made.push(generated);
                if made.len() < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
        }
        Ok(made)
    }

    /// Hands over puzzles as they are made, until `take` breaks off with the value to return.
    pub fn for_each<B>(&self, mut take: impl FnMut(Generated) -> ControlFlow<B>) -> Result<B, GenerateError> {
        let mut value = None;
        self.run(&mut |generated| take(generated).map_break(|last| value = Some(last)))?;
        value.ok_or(GenerateError::Exhausted)
    }

    /// This is not generic, so that the threads and their channels are compiled once and not for every caller.
    fn run(&self, take: &mut Take) -> Result<(), GenerateError> {
        let request = &self.request.on_its_board();
        if let Some(flaw) = request.flaw() {
            return Err(GenerateError::Impossible(flaw));
        }
        let method = if request.is_variant() {
            Method::Build(Maker::new(request, self.verifier.simd), request.kind())
        } else {
            Method::Carve(Carver::new(&request.rules, request.symmetry, request.oracle(), &self.searcher()))
        };
        if self.cannot_be_filled(&request.rules, &method) {
            return Err(GenerateError::Impossible("no full grid obeys these rules".to_owned()));
        }
        let (is_done, mut numbers) = (AtomicBool::new(false), 0..);
        let mut intake = Intake::new(request, self.series(request), self.patience());
        let end = Workers::new(self.verifier.threads).run(
            |_| numbers.next(),
            |number| self.play(request, &method, number, &is_done),
            |made| {
                let end = intake.admit(made, take);
                is_done.fetch_or(end.is_err(), Ordering::Relaxed);
                end
            },
        );
        end.err().unwrap_or(Err(GenerateError::Exhausted))
    }

    /// What the ids of a run start with. Runs that differ in anything get different ones.
    fn series(&self, request: &Request) -> String {
        let name = format!("{} {} {}", request.stream(0), request.minimal, blank(&request.rules).to_json());
        format!("{}-{:08x}", request.noun(), xxh3_64_with_seed(name.as_bytes(), self.seed) >> 32)
    }

    /// Boxes can always be filled, but many jigsaw layouts cannot, nor can every blend of named rules.
    fn cannot_be_filled(&self, rules: &Rules, method: &Method) -> bool {
        let (is_in_doubt, time) = match method {
            Method::Carve(_) => (rules.regions().is_some(), self.patience()),
            // Where the engines are slow to find a grid, the rounds may still find one.
            Method::Build(maker, _) => (!maker.fills_at_once(), self.patience() / 10),
        };
        let outcome = || self.verifier.clone().timeout(time).verify(&blank(rules));
        is_in_doubt && outcome().is_ok_and(|outcome| outcome.into_verdict() == Verdict::Unsolvable)
    }

    fn patience(&self) -> Duration {
        self.verifier.query(1).timeout.map_or(Duration::MAX, |timeout| timeout / 2)
    }

    fn searcher(&self) -> Verifier {
        self.verifier.clone().timeout(self.patience())
    }

    fn play(
        &self,
        request: &Request,
        method: &Method,
        number: u64,
        is_done: &AtomicBool,
    ) -> Result<Vec<Generated>, GenerateError> {
        let deadline = self.searcher().query(1).deadline();
        let stop = || is_done.load(Ordering::Relaxed) || deadline.passed();
        let made: Result<Vec<(Puzzle, Option<Level>)>, Stopped> = match method {
            Method::Carve(carver) => {
                let puzzles = Round::new(request, carver, self.seed, number, &stop).play();
                let with_level = |puzzle: Puzzle| {
                    let level = request.carved_level().or_else(|| self.grade(&puzzle));
                    (puzzle, level)
                };
                puzzles.map(|puzzles| puzzles.into_iter().map(with_level).collect())
            }
            Method::Build(maker, kind) => {
                let random = Random::new(self.seed, format!("{kind} {}", request.stream(number)).as_bytes());
                let made = maker.play(random, &deadline, &stop);
                made.map(|made| made.into_iter().map(|(puzzle, level)| (puzzle, Some(level))).collect())
            }
        };
        let made = made.map_err(|Stopped| match self.verifier.limit_reached() {
            Limit::Cancelled => GenerateError::Undecided(Limit::Cancelled),
            _ => GenerateError::Hopeless(self.patience()),
        })?;
        let is_variant = request.is_variant();
        let outcomes = self.verifier.verify_batch(made.iter().map(|(puzzle, _)| puzzle));
        let verified = made.into_iter().zip(outcomes).map(|((puzzle, level), outcome)| match outcome?.into_verdict() {
            Verdict::Unique(solution) => Ok(Generated { puzzle, solution, level, is_variant, id: String::new() }),
            Verdict::Undecided(limit) => Err(GenerateError::Undecided(limit)),
            verdict => Err(refuted(&puzzle, &verdict).into()),
        });
        verified.collect()
    }

    /// Rounds run ahead of the caller, so a puzzle that is slow to rate waits until its level is asked for.
    fn grade(&self, puzzle: &Puzzle) -> Option<Level> {
        let is_quick = puzzle.rules().is_classic() && puzzle.size() <= 9;
        if self.is_graded && is_quick { level_of(puzzle) } else { None }
    }
}

/// How the puzzles of a request are made, with the tables for it.
enum Method<'a> {
    Carve(Carver<'a>),
    /// With [`Request::kind`].
    Build(Maker<'a>, String),
}

fn blank(rules: &Rules) -> Puzzle {
    Puzzle::with_rules(Grid::blank(&rules.geometry()), rules.clone()).expect("the grid has the geometry of the rules")
}
