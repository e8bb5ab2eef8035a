//! `ninefold hint`

use super::explain::{GRID_KEY, step_text};
use super::shared::engines::{CROSS_CHECKED, EngineArgs};
use super::shared::input::InputArgs;
use super::shared::rows::OutputArgs;
use super::shared::status::{Done, Status};
use super::shared::tally::{Tally, fault_line};
use super::shared::terminal::{place, plural};
use super::shared::view::{Printer, View};
use ninefold::internal::{Fault, Hint};
use ninefold::{HintJob, Puzzle, Record, Report};

/// Name the mistakes in a game, or else the steps to its next digit
///
/// A game is a saved game of another program, or JSON with "givens" and the player's "entries" and "notes". A mistake
/// is a wrong entry, or notes that lack their cell's true digit. Where the techniques run out, the digit comes from the
/// solution. The exit status is 1 if a game has a mistake or its puzzle is not unique.
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  ninefold hint game.json
  echo '{"givens": "1..4..1..3..4..3", "entries": {"r1c2": 3}}' | ninefold hint"#)]
#[command(mut_arg("resume", |resume| resume.default_value("true").hide(true)))]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Draw the grid with its candidates at each step, and mark the step on it
    #[arg(long, help_heading = "Output")]
    grid: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(args: &Args) -> Done {
    let (verifier, view) = (args.engines.verifier(CROSS_CHECKED), Hints { with_grids: args.grid });
    let (mut right, mut mistaken) = (0, 0);
    let count = |has_mistakes| if has_mistakes { mistaken += 1 } else { right += 1 };
    let printed = Printer::new(&args.input, &args.output).print(&HintJob::new(), &verifier, &view, count)?;
    let total = printed.totals.total();
    let no_hint = total - right - mistaken;
    if total > 1 || args.output.summary {
        printed.end(
            format_args!(
                "{}: {right} right so far, {mistaken} with mistakes, {no_hint} with no hint",
                plural(total, "game")
            ),
            vec![("total", total), ("right", right), ("mistaken", mistaken), ("no_hint", no_hint)],
        )?;
    }
    args.engines.report(&verifier);
    Ok(printed.read.max(Status::unless_disputed(&printed.totals, right < total)))
}

struct Hints {
    with_grids: bool,
}

impl View for Hints {
    type Result = Hint;
    /// For each game that has a hint, whether it names mistakes.
    type Extra = bool;

    fn text(&self, record: &Record, _: &Puzzle, hint: &Hint, tally: &mut Tally) {
        tally.line(format!("{}: {}", place(record), hint.summary()));
        if self.with_grids && !hint.steps().is_empty() {
            tally.line(GRID_KEY);
        }
        for (number, step) in (1..).zip(hint.steps()) {
            tally.line(step_text(number, step, self.with_grids));
        }
    }

    fn fault(&self, record: &Record, fault: Fault<'_>, tally: &mut Tally) {
        tally.line(format!("{}: {}", place(record), fault_line(fault)));
    }

    fn extra(&self, report: &Report<'_, Hint>) -> Option<bool> {
        let (_, hint) = report.result().ok()?;
        hint.error().is_none().then(|| !hint.mistakes().is_empty())
    }
}
