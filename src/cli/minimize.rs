//! `ninefold minimize`

use super::generate::symmetry;
use super::shared::engines::{CROSS_CHECKED, EngineArgs};
use super::shared::input::InputArgs;
use super::shared::rows::{Format, OutputArgs, Row};
use super::shared::rules::statement;
use super::shared::status::{Done, Status};
use super::shared::stream::{Fault, puzzles, with_results};
use super::shared::tally::Tally;
use super::shared::terminal::{place, warning};
use ninefold::{Minimized, Puzzle, Record, Symmetry, Totals, Verdict, Verifier};

const COLUMNS: &[&str] = &["source", "line", "id", "puzzle", "verdict", "clues", "removed", "finished", "error"];

const EXAMPLES: &str = "\
Examples:
  ninefold minimize puzzles.txt > minimal.txt
  ninefold minimize --symmetry rotate180 --seed 2 1234341221434321";

/// Remove the clues that a unique puzzle does not need
///
/// One line a record: what is left of the puzzle, cross-checked, or why it was not minimised. A puzzle with more than
/// the classic rules is printed as JSON, so that it keeps them.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Chooses the order in which clues are tried; another order may leave fewer
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Remove clues only together with their images, so that this symmetry is kept
    #[arg(long, default_value = "none", ignore_case = true, value_parser = symmetry())]
    symmetry: Symmetry,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

/// What a worker makes of a batch.
#[derive(Default)]
struct Batch {
    tally: Tally,
    removed: usize,
    /// The places of the puzzles that ran out of time.
    unfinished: Vec<String>,
}

pub fn run(args: &Args) -> Done {
    let verifier = args.engines.verifier(CROSS_CHECKED);
    let (mut totals, mut removed, mut is_unfinished) = (Totals::default(), 0, false);
    args.output.begin(COLUMNS)?;
    let read = args.input.stream(
        |records| minimize(args, &verifier, &records),
        |batch| {
            removed += batch.removed;
            is_unfinished |= !batch.unfinished.is_empty();
            for place in &batch.unfinished {
                warning(format_args!("{place}: time ran out, so the puzzle is unique but may not be minimal"));
            }
            batch.tally.deliver(&mut totals)
        },
    )?;
    if totals.total() > 0 {
        let words = format!("{totals}; {removed} clue{} removed", if removed == 1 { "" } else { "s" });
        args.output.end(words, &[totals.entries(), vec![("removed", removed as u64)]].concat())?;
    }
    args.engines.report(&verifier);
    Ok(read.max(Status::of(&totals)).max(Status::findings_if(is_unfinished)))
}

fn minimize(args: &Args, verifier: &Verifier, records: &[Record]) -> Batch {
    let results = verifier.minimize(puzzles(records), args.symmetry, args.seed);
    let mut batch = Batch::default();
    for (record, result) in with_results(records, &results) {
        match &result {
            Ok((puzzle, minimized)) => batch.count(record, puzzle, minimized),
            Err(fault) => batch.tally.fault(record, fault),
        }
        match args.output.format() {
            _ if args.output.summary => {}
            Format::Text => batch.tally.line(result.map_or_else(|fault| fault.line(), |(_, it)| line(it))),
            format => row(record, result, format, &mut batch.tally.out),
        }
    }
    batch
}

impl Batch {
    fn count(&mut self, record: &Record, puzzle: &Puzzle, minimized: &Minimized) {
        self.removed += puzzle.givens().clue_count() - minimized.puzzle().givens().clue_count();
        match minimized.verdict() {
            Verdict::Unique(_) => {
                self.tally.totals.unique += 1;
                self.unfinished.extend((!minimized.is_finished()).then(|| place(record)));
            }
            Verdict::Multiple(..) => self.tally.totals.multiple += 1,
            Verdict::Unsolvable => self.tally.totals.unsolvable += 1,
            _ => self.tally.totals.undecided += 1,
        }
    }
}

fn line(minimized: &Minimized) -> String {
    match minimized.verdict() {
        Verdict::Unique(_) => statement(minimized.puzzle()),
        Verdict::Undecided(limit) => format!("undecided: {limit}"),
        verdict => format!("{}: only a unique puzzle can be minimised", verdict.name()),
    }
}

/// `puzzle` is what is left, so that the output can be read as a set.
fn row(record: &Record, result: Result<(&Puzzle, &Minimized), Fault<'_>>, format: Format, out: &mut Vec<u8>) {
    let mut row = Row::new(format, COLUMNS, out);
    row.text("source", record.source());
    row.number("line", record.line());
    record.id().inspect(|id| row.text("id", id));
    match result {
        Ok((before, minimized)) => {
            let after = minimized.puzzle();
            row.grid("puzzle", after.givens());
            row.rules(after);
            row.text("verdict", minimized.verdict().name());
            row.number("clues", after.givens().clue_count());
            row.names("removed", before.givens().differing(after.givens()));
            row.number("finished", minimized.is_finished());
        }
        Err(fault) => {
            row.text("verdict", fault.name());
            row.text("error", &fault.reason());
        }
    }
    row.end();
}
