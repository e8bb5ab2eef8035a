//! `ninefold solve`

use super::shared::engines::{EngineArgs, NATIVE};
use super::shared::input::InputArgs;
use super::shared::rows::OutputArgs;
use super::shared::status::Done;
use super::verify::{Job, Wording};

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
    let wants_cross_check = args.engines.engines(NATIVE).len() > 1;
    let job = Job { verifier, output: &args.output, wording: Wording::Solutions, suggest: false, wants_cross_check };
    let status = job.run(&args.input, false)?;
    args.engines.report(&job.verifier);
    Ok(status)
}
