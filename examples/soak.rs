//! Puts millions of made-up 9x9 puzzles of every verdict through the cross-checked default, on all cores.
//!
//!     cargo run --release --example soak -- COUNT [SEED [KIND]]
//!
//! It stops with an error at the first disagreement, the first verdict that is not cross-checked, and the first that
//! contradicts how the puzzle was made. One seed always gives the same puzzles.

use ninefold::internal::disguise;
use ninefold::{Engine, Generated, Generator, Grid, Puzzle, Totals, Verifier, Workers};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::error::Error;
use std::process::ExitCode;
use std::time::{Duration, Instant};

type Failure = Box<dyn Error + Send + Sync>;

const BATCH: u64 = 5_000;
/// The new minimal puzzles from which each batch is made.
const ORIGINALS: usize = 50;

/// A way to make a puzzle out of a minimal one and its solution.
struct Kind {
    name: &'static str,
    /// `None` where it may have any.
    verdict: Option<&'static str>,
    make: fn(&mut [u8], &[u8], &mut Dice),
}

static KINDS: [Kind; 7] = [
    Kind { name: "minimal", verdict: Some("unique"), make: |_, _, _| {} },
    Kind { name: "padded", verdict: Some("unique"), make: pad },
    Kind { name: "thinned", verdict: Some("multiple"), make: thin },
    Kind { name: "mutated", verdict: None, make: mutate },
    Kind { name: "misled", verdict: Some("unsolvable"), make: mislead },
    Kind { name: "clashing", verdict: Some("unsolvable"), make: clash },
    Kind { name: "sparse", verdict: None, make: scatter },
];

fn main() -> ExitCode {
    soak().map_or_else(
        |failure| {
            eprintln!("{failure}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn soak() -> Result<(), Failure> {
    let mut arguments = std::env::args().skip(1);
    let count: u64 = arguments.next().ok_or("usage: soak COUNT [SEED [KIND]]")?.parse()?;
    let mut seeds = Xoshiro256PlusPlus::seed_from_u64(arguments.next().map_or(Ok(1), |seed| seed.parse())?);
    let only = arguments.next();
    let kinds = Vec::from_iter(KINDS.iter().filter(|kind| only.as_ref().is_none_or(|only| kind.name == only)));
    if kinds.is_empty() {
        return Err(format!("the kinds are {}", KINDS.each_ref().map(|kind| kind.name).join(", ")).into());
    }

    let mut sizes = (0..count).step_by(BATCH as usize).map(|done| BATCH.min(count - done));
    let (mut totals, mut times) = (Totals::default(), Vec::new());
    Workers::new(0).run(
        |_| Some((sizes.next()?, seeds.next_u64())),
        |(size, seed)| check_batch(size, seed, &kinds),
        |checked| {
            checked.map(|(part, time)| {
                totals += part;
                times.push(time);
            })
        },
    )?;
    println!("{totals}; all cross-checked, {} by varisat, no disagreement", totals.by_varisat);
    times.sort_unstable();
    if let Some(slowest) = times.last() {
        println!("a batch of {BATCH} took {:.1?} at the median, and {slowest:.1?} at most", times[times.len() / 2]);
    }
    Ok(())
}

fn check_batch(size: u64, seed: u64, kinds: &[&Kind]) -> Result<(Totals, Duration), Failure> {
    let quick = Verifier::new().engines([Engine::Native]).threads(1);
    let originals = Generator::new(seed).minimal(true).verifier(quick).generate(ORIGINALS)?;
    let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
    let kinds = Vec::from_iter((0..size).map(|_| kinds[dice.below(kinds.len())]));
    let puzzles = kinds.iter().map(|kind| make(kind, &originals[dice.below(ORIGINALS)], &mut dice));
    let puzzles = puzzles.collect::<Result<Vec<Puzzle>, Failure>>()?;

    let start = Instant::now();
    let outcomes = Verifier::new().verify_batch(&puzzles);
    let (time, mut totals) = (start.elapsed(), Totals::default());
    for ((puzzle, kind), outcome) in puzzles.iter().zip(kinds).zip(outcomes) {
        let outcome = outcome?;
        let (verdict, engines) = (outcome.verdict().name(), outcome.engines());
        if !outcome.is_cross_checked() || kind.verdict.is_some_and(|expected| verdict != expected) {
            return Err(format!("{engines:?} found a {} puzzle {verdict}: {puzzle}", kind.name).into());
        }
        totals.add(&outcome);
    }
    Ok((totals, time))
}

fn make(kind: &Kind, original: &Generated, dice: &mut Dice) -> Result<Puzzle, Failure> {
    let mut cells = original.puzzle().givens().cells().to_vec();
    (kind.make)(&mut cells, original.solution().cells(), dice);
    Ok(disguise(&Puzzle::new(Grid::from_cells(&cells)?)?, dice.0.next_u64()))
}

fn pad(cells: &mut [u8], solution: &[u8], dice: &mut Dice) {
    for _ in 0..dice.below(200) {
        let cell = dice.below(81);
        cells[cell] = solution[cell];
    }
}

fn thin(cells: &mut [u8], _: &[u8], dice: &mut Dice) {
    for _ in 0..=dice.below(4) {
        cells[dice.cell(|cell| cells[cell] != 0)] = 0;
    }
}

/// Takes givens out and puts others in, with no clash.
fn mutate(cells: &mut [u8], solution: &[u8], dice: &mut Dice) {
    let givens = cells.iter().filter(|&&digit| digit != 0).count();
    thin(cells, solution, dice);
    fill_to(givens, cells, dice);
}

/// Adds a given that the one solution does not have, and that clashes with no other.
fn mislead(cells: &mut [u8], solution: &[u8], dice: &mut Dice) {
    loop {
        let (cell, digit) = (dice.below(81), dice.digit());
        if digit != solution[cell] && fits(cells, cell, digit) {
            cells[cell] = digit;
            return;
        }
    }
}

fn clash(cells: &mut [u8], solution: &[u8], dice: &mut Dice) {
    thin(cells, solution, dice);
    let given = dice.cell(|cell| cells[cell] != 0);
    cells[dice.cell(|cell| cell != given && share_a_house(cell, given))] = cells[given];
}

/// 12 to 20 random givens with no clash: the grids on which plain searches stall.
fn scatter(cells: &mut [u8], _: &[u8], dice: &mut Dice) {
    cells.fill(0);
    fill_to(12 + dice.below(9), cells, dice);
}

fn fill_to(givens: usize, cells: &mut [u8], dice: &mut Dice) {
    while cells.iter().filter(|&&digit| digit != 0).count() < givens {
        let (cell, digit) = (dice.below(81), dice.digit());
        if fits(cells, cell, digit) {
            cells[cell] = digit;
        }
    }
}

fn fits(cells: &[u8], cell: usize, digit: u8) -> bool {
    cells[cell] == 0 && (0..81).all(|other| cells[other] != digit || !share_a_house(cell, other))
}

fn share_a_house(a: usize, b: usize) -> bool {
    a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3)
}

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, end: usize) -> usize {
        self.0.next_u32() as usize % end
    }

    fn digit(&mut self) -> u8 {
        self.below(9) as u8 + 1
    }

    fn cell(&mut self, is_wanted: impl Fn(usize) -> bool) -> usize {
        std::iter::repeat_with(|| self.below(81)).find(|&cell| is_wanted(cell)).expect("the rolls never end")
    }
}
