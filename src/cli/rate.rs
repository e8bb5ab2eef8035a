//! `ninefold rate`

use super::shared::engines::{EngineArgs, NATIVE};
use super::shared::input::InputArgs;
use super::shared::rows::OutputArgs;
use super::shared::status::{Done, Status};
use super::shared::table::TableArgs;
use super::shared::tally::{Tally, fault_line};
use super::shared::terminal::plural;
use super::shared::view::{Printer, View};
use itertools::Itertools;
use ninefold::internal::{ClueLevels, Fault, Rated};
use ninefold::{Level, Puzzle, RateJob, Rating, Record, Report, Score};
use std::collections::BTreeMap;

const EXAMPLES: &str = "\
Examples:
  ninefold rate puzzles.txt
  ninefold rate --format csv puzzles.txt > ratings.csv
  ninefold rate --keep-columns book.xlsx > graded.csv";

/// Rate how hard each puzzle is for a person
///
/// One line a puzzle: ER, EP and ED as Sudoku Explainer 1.2.1 gives them (the hardest step, the hardest up to the
/// first digit placed, and the first step), a plain level, the hardest technique, whether Crook's rules suffice
/// without a guess, and two levels that go by the number of clues. Other sizes and variants get no numbers.
/// The exit status is 1 if some record gets no rating.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(args: &Args) -> Done {
    let verifier = args.engines.verifier(NATIVE);
    let mut levels = BTreeMap::<Level, u64>::new();
    let printer = Printer::new(&args.input, &args.output).table(&args.table);
    let printed = printer.print(&RateJob::new(), &verifier, &Lines, |level| *levels.entry(level).or_default() += 1)?;
    let total = printed.totals.total();
    let unrated = total - levels.values().sum::<u64>();
    let counts = Level::ALL.iter().map(|level| (level.name(), levels.get(level).copied().unwrap_or_default()));
    let counts = counts.chain([("unrated", unrated)]).collect_vec();
    let found =
        counts.iter().filter(|&&(_, count)| count > 0).map(|(name, count)| format!("{count} {name}")).join(", ");
    printed.end(format_args!("{}: {found}", plural(total, "puzzle")), [vec![("total", total)], counts].concat())?;
    args.engines.report(&verifier);
    Ok(printed.read.max(Status::unless_disputed(&printed.totals, unrated > 0)))
}

struct Lines;

impl View for Lines {
    type Result = Rated;
    type Extra = Level;

    fn text(&self, _: &Record, puzzle: &Puzzle, rated: &Rated, tally: &mut Tally) {
        tally.line(match rated.rating() {
            Ok(rating) => line(puzzle, rated, rating),
            Err(why) => format!("no rating: {why}"),
        });
    }

    fn fault(&self, _: &Record, fault: Fault<'_>, tally: &mut Tally) {
        tally.line(format!("no rating: {}", fault_line(fault)));
    }

    fn extra(&self, report: &Report<'_, Rated>) -> Option<Level> {
        report.result().ok()?.1.rating().ok().map(Rating::level)
    }
}

fn line(puzzle: &Puzzle, rated: &Rated, rating: &Rating) -> String {
    let number = |(name, score): (&str, Option<Score>)| match score {
        Some(score) => format!("{name} {score}  "),
        None => format!("{name} {} or more  ", Score::BEYOND),
    };
    let scores = [("ER", rating.er()), ("EP", rating.ep()), ("ED", rating.ed())];
    let numbers: String = scores.into_iter().filter(|_| rating.is_on_scale()).map(number).collect();
    let hardest = rating.hardest().map_or("beyond our techniques", |technique| technique.name());
    let crook = if rated.crook_suffices() { "Crook: no guess" } else { "Crook: guesses" };
    let by_clues = ClueLevels::of(puzzle).map(|levels| {
        let sudokubox = levels.sudokubox().map_or("out of range", Level::name);
        format!("survey: {}; SudokuBox: {sudokubox}", levels.survey_name())
    });
    let aside = by_clues.map_or_else(String::new, |aside| format!(" ({aside})"));
    let (level, clues) = (rating.level(), puzzle.givens().clue_count());
    format!("{numbers}{level:10}  {hardest:21} {crook:15}  {clues} clues{aside}")
}
