//! `ninefold score`

use super::shared::engines::{EngineArgs, NATIVE};
use super::shared::input::InputArgs;
use super::shared::rows::{Format, OutputArgs};
use super::shared::status::{Done, Failure, Status};
use super::shared::table::TableArgs;
use super::shared::tally::{Tally, fault_line};
use super::shared::terminal::{self, BAD, paint, place, print, printable};
use super::shared::view::{Printer, View};
use ninefold::internal::{Fault, Scored};
use ninefold::{Puzzle, Record, Report, ScoreJob, ScoreTotals, Verdict};

const EXAMPLES: &str = "\
Examples:
  ninefold score --answers response run.jsonl
  ninefold score --answers answer --by difficulty --summary --format jsonl class.xlsx
  ninefold score --answers output --keep-columns run.parquet > marked.csv";

/// Mark someone's answers to a set
///
/// Any valid completion of a puzzle is correct. Text output lists the other answers, each with its mistake, and then
/// the accuracy by puzzle and by blank cell, for the whole set and for each level. The exit status is 0 only if every
/// answer is correct.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The column or key that holds the answers
    #[arg(long, value_name = "COLUMN")]
    answers: String,
    /// Take the levels from this column or key, which is much faster than rating the puzzles
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(mut args: Args) -> Done {
    args.input.answers = Some(args.answers.clone());
    let verifier = args.engines.verifier(NATIVE);
    let job = args.by.iter().fold(ScoreJob::new(), ScoreJob::by);
    let (mut score, mut has_column) = (ScoreTotals::default(), false);
    let printer = Printer::new(&args.input, &args.output).table(&args.table);
    let printed = printer.print(&job, &verifier, &Mistakes, |marked| {
        score.add(marked.scored.as_ref());
        has_column |= marked.has_column;
    })?;
    // One object of JSON may leave its answer out, but if all do then the name is wrong.
    if score.whole().total() > 0 && !has_column {
        return Err(Failure::new(format!("no record has the key {:?}, which --answers names", args.answers)));
    }
    if printed.totals.total() > 0 {
        print_totals(&score, &args.output)?;
    }
    args.engines.report(&verifier);
    if let Some(column) = args.by.filter(|_| score.whole().total() > 0 && !score.has_levels()) {
        return Err(Failure::new(format!("no record has a value under {column:?}, which --by names")));
    }
    Ok(printed.read.max(Status::unless_disputed(&printed.totals, score.whole().correct() < printed.totals.total())))
}

fn print_totals(score: &ScoreTotals, output: &OutputArgs) -> std::io::Result<()> {
    let mut table = Vec::new();
    match output.format() {
        _ if !output.summary => terminal::remark(score),
        Format::Text => table.extend(format!("{score}\n").bytes()),
        Format::Jsonl => table.extend(format!("{}\n", score.to_json()).bytes()),
        Format::Csv => score.write_table(Format::Csv.into(), &mut table),
    }
    print(table)
}

struct Marked {
    /// `None` for a record that is not a board.
    scored: Option<Scored>,
    has_column: bool,
}

struct Mistakes;

impl View for Mistakes {
    type Result = Scored;
    type Extra = Marked;

    fn text(&self, record: &Record, _: &Puzzle, scored: &Scored, tally: &mut Tally) {
        let (Some(mistake), Some(reason)) = (scored.mistake(), scored.reason()) else { return };
        let kind = mistake.name().replace('_', " ");
        let excuse = if *scored.verdict() == Verdict::Unsolvable { " (the puzzle has no solution)" } else { "" };
        tally.line(format!("{}: {}: {}{excuse}", place(record), paint(BAD, kind), printable(reason)));
    }

    fn fault(&self, record: &Record, fault: Fault<'_>, tally: &mut Tally) {
        tally.line(format!("{}: not marked: {}", place(record), fault_line(fault)));
    }

    fn extra(&self, report: &Report<'_, Scored>) -> Option<Marked> {
        let scored = report.result().ok().map(|(_, scored)| scored.clone());
        Some(Marked { scored, has_column: report.record().answer().is_some() })
    }
}
