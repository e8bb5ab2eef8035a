//! `ninefold minimize`

use super::generate::symmetry;
use super::shared::engines::{CROSS_CHECKED, EngineArgs};
use super::shared::input::InputArgs;
use super::shared::rows::OutputArgs;
use super::shared::status::{Done, Status};
use super::shared::tally::Tally;
use super::shared::terminal::{place, plural, warning};
use super::shared::view::{Printer, View};
use ninefold::internal::Minimized;
use ninefold::{MinimizeJob, Puzzle, Record, Report, Symmetry, Verdict};

const EXAMPLES: &str = "\
Examples:
  ninefold minimize puzzles.txt > minimal.txt
  ninefold minimize --symmetry rotate180 --seed 2 1234341221434321";

/// Remove the clues that a unique puzzle does not need
///
/// One line a record: what is left of the puzzle, cross-checked, or why it was not minimised. A puzzle with more than
/// the classic rules is printed as JSON, in CSV too, so that it keeps them.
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

pub fn run(args: &Args) -> Done {
    let (verifier, job) = (args.engines.verifier(CROSS_CHECKED), MinimizeJob::new(args.symmetry, args.seed));
    let (mut removed, mut is_unfinished) = (0, false);
    let printed = Printer::new(&args.input, &args.output).print(&job, &verifier, &Lines, |removal| {
        removed += removal.clues;
        if let Some(place) = removal.unfinished_at {
            is_unfinished = true;
            warning(format_args!("{place}: time ran out, so the puzzle is unique but may not be minimal"));
        }
    })?;
    let totals = &printed.totals;
    let entries = [totals.entries(), vec![("removed", removed)]].concat();
    printed.end(format_args!("{totals}; {} removed", plural(removed, "clue")), entries)?;
    args.engines.report(&verifier);
    Ok(printed.read.max(Status::of(totals)).max(Status::findings_if(is_unfinished)))
}

struct Removal {
    clues: u64,
    /// The place of the puzzle, if time ran out.
    unfinished_at: Option<String>,
}

struct Lines;

impl View for Lines {
    type Result = Minimized;
    type Extra = Removal;

    fn text(&self, record: &Record, _: &Puzzle, minimized: &Minimized, tally: &mut Tally) {
        tally.line(match minimized.verdict() {
            Verdict::Unique(_) => record.statement_of(minimized.puzzle()),
            Verdict::Undecided(limit) => format!("undecided: {limit}"),
            verdict => format!("{}: only a unique puzzle can be minimised", verdict.name()),
        });
    }

    fn extra(&self, report: &Report<'_, Minimized>) -> Option<Removal> {
        let (before, after) = report.result().ok()?;
        let is_unfinished = matches!(after.verdict(), Verdict::Unique(_)) && !after.is_finished();
        Some(Removal {
            clues: (before.givens().clue_count() - after.puzzle().givens().clue_count()) as u64,
            unfinished_at: is_unfinished.then(|| place(report.record())),
        })
    }
}
