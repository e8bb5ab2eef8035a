//! `ninefold count`

use super::shared::engines::{EngineArgs, NATIVE};
use super::shared::input::InputArgs;
use super::shared::rows::OutputArgs;
use super::shared::status::{Done, Status};
use super::shared::tally::Tally;
use super::shared::view::{Printer, View};
use ninefold::internal::Counted;
use ninefold::{Count, CountJob, Puzzle, Record};

/// Print each puzzle's number of solutions
///
/// One line a puzzle: the exact number, or N+ where counting stopped at the limit. The native engine works alone
/// unless --engines says otherwise. The exit status is 1 only if some record could not be counted.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold count puzzles.txt\n  ninefold count --limit 1000 ................")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Stop counting at this many solutions
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(args: &Args) -> Done {
    let verifier = args.engines.verifier(NATIVE);
    let printed =
        Printer::new(&args.input, &args.output).print(&CountJob::new(args.limit), &verifier, &Lines, |()| {})?;
    let totals = &printed.totals;
    printed.end(totals, totals.entries())?;
    args.engines.report(&verifier);
    Ok(printed.read.max(Status::unless_disputed(totals, totals.decided() < totals.total())))
}

struct Lines;

impl View for Lines {
    type Result = Counted;
    type Extra = ();

    fn text(&self, _: &Record, _: &Puzzle, counted: &Counted, tally: &mut Tally) {
        tally.line(match counted.count() {
            Count::Undecided(limit) => format!("undecided: {limit}"),
            count => count.to_string(),
        });
    }
}
