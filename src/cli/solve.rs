//! `ninefold solve`

use super::shared::engines::{EngineArgs, NATIVE};
use super::shared::input::InputArgs;
use super::shared::rows::OutputArgs;
use super::shared::status::{Done, Status};
use super::shared::tally::Tally;
use super::shared::terminal::is_terminal;
use super::shared::view::{Printer, View};
use super::verify::{self, Expectation, text};
use ninefold::internal::Verified;
use ninefold::{Puzzle, Record, Report, Verdict, VerifyJob};

/// Print each puzzle's solution, or why there is none
///
/// One line a puzzle. A solution that is one of several is followed by a remark that says so. The native engine
/// works alone unless --engines says otherwise, and every solution is checked against the rules.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold solve puzzles.txt > solutions.txt\n  ninefold solve 1..4..1..3..4..3")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

pub fn run(args: &Args) -> Done {
    let verifier = args.engines.verifier(NATIVE);
    let job = VerifyJob::new().conflicts(!args.output.summary).stated_solutions(false);
    let printed = Printer::new(&args.input, &args.output).print(&job, &verifier, &Solutions, |()| {})?;
    let wants_cross_check = args.engines.engines(NATIVE).len() > 1;
    if wants_cross_check {
        verify::end(&printed, Expectation::CrossCheck, args.engines.uses_sat(NATIVE))?;
    } else {
        printed.end(printed.totals, printed.totals.entries())?;
    }
    args.engines.report(&verifier);
    Ok(printed.read.max(Status::of(&printed.totals)))
}

struct Solutions;

impl View for Solutions {
    type Result = Verified;
    type Extra = ();

    fn text(&self, _: &Record, _: &Puzzle, verified: &Verified, tally: &mut Tally) {
        match verified.verdict() {
            Verdict::Unique(solution) => {
                solution.write_line(&mut tally.out);
                tally.out.push(b'\n');
            }
            Verdict::Multiple(solution, _) => tally.line(format!("{solution} # multiple: one of several solutions")),
            _ => tally.line(text::headline(verified)),
        }
    }

    fn alone(&self, report: &Report<'_, Verified>) -> Option<String> {
        let (puzzle, verified) = report.result().ok().filter(|_| is_terminal())?;
        Some(text::alone(puzzle, verified, ""))
    }
}
