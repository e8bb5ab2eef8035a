//! `ninefold rate`

use super::shared::engines::{EngineArgs, NATIVE};
use super::shared::input::InputArgs;
use super::shared::rows::{Format, OutputArgs, Row};
use super::shared::status::{Done, Status};
use super::shared::stream::{puzzles, with_results};
use super::shared::tally::Tally;
use itertools::Itertools;
use ninefold::{ClueLevels, Level, Puzzle, Rating, Reasoner, Record, Score, Totals, Verdict, Verifier};
use std::collections::BTreeMap;

#[rustfmt::skip]
const COLUMNS: &[&str] = &[
    "source", "line", "id", "puzzle", "verdict", "er", "ep", "ed", "at_least", "level", "hardest", "techniques",
    "crook_suffices", "clues", "survey_level", "survey_spread", "sudokubox_level", "error",
];

/// Rate how hard each puzzle is for a person
///
/// One line a puzzle: ER, EP and ED as Sudoku Explainer 1.2.1 gives them (the hardest step, the hardest up to the
/// first digit placed, and the first step), a plain level, the hardest technique, whether Crook's rules suffice
/// without a guess, and two levels that go by the number of clues. Other sizes and variants get no numbers.
/// The exit status is 1 if some record gets no rating.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ninefold rate puzzles.txt\n  ninefold rate --format csv puzzles.txt > ratings.csv"
)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

/// How many records have each level, and under `None` how many have no rating.
type Levels = BTreeMap<Option<Level>, u64>;

pub fn run(args: &Args) -> Done {
    let verifier = args.engines.verifier(NATIVE);
    let (mut totals, mut levels) = (Totals::default(), Levels::new());
    args.output.begin(COLUMNS)?;
    let deliver = |(tally, batch): (Tally, Levels)| {
        batch.into_iter().for_each(|(level, count)| *levels.entry(level).or_default() += count);
        tally.deliver(&mut totals)
    };
    let read = args.input.stream(|records| rate_batch(args, &verifier, &records), deliver)?;
    if !levels.is_empty() {
        summarise(&args.output, &levels)?;
    }
    args.engines.report(&verifier);
    let rated = Status::findings_if(levels.contains_key(&None));
    Ok(read.max(if totals.disagreements > 0 { Status::Disagreement } else { rated }))
}

fn summarise(output: &OutputArgs, levels: &Levels) -> std::io::Result<()> {
    let total = levels.values().sum();
    let counts = Level::ALL
        .iter()
        .copied()
        .map(Some)
        .chain([None])
        .map(|level| (level.map_or("unrated", Level::name), levels.get(&level).copied().unwrap_or_default()));
    let entries: Vec<(&str, u64)> = std::iter::once(("total", total)).chain(counts).collect();
    let found = entries[1..].iter().filter(|&&(_, count)| count > 0).map(|(name, count)| format!("{count} {name}"));
    output.end(format!("{total} {}: {}", if total == 1 { "puzzle" } else { "puzzles" }, found.format(", ")), &entries)
}

fn rate_batch(args: &Args, verifier: &Verifier, records: &[Record]) -> (Tally, Levels) {
    let reasoner = Reasoner::new().timeout(args.engines.timeout);
    let outcomes = verifier.verify_batch(puzzles(records));
    let (mut tally, mut levels) = (Tally::default(), Levels::new());
    for (record, result) in with_results(records, &outcomes) {
        let (verdict, rated) = match result {
            Ok((puzzle, outcome)) => (outcome.verdict().name(), rate(&reasoner, puzzle, outcome.verdict())),
            Err(fault) => {
                tally.fault(record, &fault);
                (fault.name(), Err(fault.line()))
            }
        };
        *levels.entry(rated.as_ref().ok().map(|(_, rating)| rating.level())).or_default() += 1;
        match (args.output.format(), rated) {
            _ if args.output.summary => {}
            (Format::Text, Ok((puzzle, rating))) => tally.line(line(puzzle, &rating)),
            (Format::Text, Err(reason)) => tally.line(format!("no rating: {reason}")),
            (format, rated) => {
                let mut row = Row::about(record, format, COLUMNS, &mut tally.out);
                row.text("verdict", verdict);
                match rated {
                    Ok((puzzle, rating)) => fill(&mut row, puzzle, &rating),
                    Err(reason) => row.text("error", &reason),
                }
                row.end();
            }
        }
    }
    (tally, levels)
}

fn rate<'a>(reasoner: &Reasoner, puzzle: &'a Puzzle, verdict: &Verdict) -> Result<(&'a Puzzle, Rating), String> {
    match why_not_unique(verdict) {
        Some(reason) => Err(reason),
        None => reasoner.rate(puzzle).map(|rating| (puzzle, rating)).map_err(|unrated| unrated.to_string()),
    }
}

pub fn why_not_unique(verdict: &Verdict) -> Option<String> {
    match verdict {
        Verdict::Unique(_) => None,
        Verdict::Multiple(..) => Some("the puzzle has more than one solution".into()),
        Verdict::Unsolvable => Some("the puzzle has no solution".into()),
        Verdict::Undecided(limit) => Some(format!("uniqueness is undecided ({limit})")),
        other => Some(format!("the verdict is {}", other.name())),
    }
}

fn scores(rating: &Rating) -> [(&'static str, Option<Score>); 3] {
    [("er", rating.er()), ("ep", rating.ep()), ("ed", rating.ed())]
}

fn line(puzzle: &Puzzle, rating: &Rating) -> String {
    let number = |(name, score): (&str, Option<Score>)| match score {
        Some(score) => format!("{} {score}  ", name.to_uppercase()),
        None => format!("{} {} or more  ", name.to_uppercase(), Score::BEYOND),
    };
    let numbers: String = scores(rating).into_iter().filter(|_| rating.is_on_scale()).map(number).collect();
    let hardest = rating.hardest().map_or("beyond our techniques", |technique| technique.name());
    let crook = if ninefold::crook_suffices(puzzle) { "Crook: no guess" } else { "Crook: guesses" };
    let by_clues = ClueLevels::of(puzzle).map(|levels| {
        let sudokubox = levels.sudokubox().map_or("out of range", Level::name);
        format!(" (survey: {}; SudokuBox: {sudokubox})", levels.survey_name())
    });
    let (level, clues) = (rating.level(), puzzle.givens().clue_count());
    format!("{numbers}{level:10}  {hardest:21} {crook:15}  {clues} clues{}", by_clues.unwrap_or_default())
}

fn fill(row: &mut Row<'_>, puzzle: &Puzzle, rating: &Rating) {
    for (name, score) in scores(rating) {
        match score {
            Some(score) => row.number(name, score),
            None => row.json(name, &()),
        }
    }
    if rating.is_on_scale() && rating.is_beyond() {
        row.number("at_least", Score::BEYOND);
    }
    row.text("level", rating.level().name());
    match rating.hardest() {
        Some(technique) => row.text("hardest", technique.name()),
        None => row.json("hardest", &()),
    }
    row.names("techniques", rating.techniques());
    row.number("crook_suffices", ninefold::crook_suffices(puzzle));
    row.number("clues", puzzle.givens().clue_count());
    if let Some(levels) = ClueLevels::of(puzzle) {
        row.number("survey_level", levels.survey());
        row.number("survey_spread", levels.is_evenly_spread());
        match levels.sudokubox() {
            Some(level) => row.text("sudokubox_level", level.name()),
            None => row.json("sudokubox_level", &()),
        }
    }
}
