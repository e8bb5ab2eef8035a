//! Arguments, streams, exit statuses and progress. Only the library's public API is used here.

mod audit;
mod candidates;
mod canon;
mod check_proof;
mod convert;
mod corrupt;
mod count;
mod decode;
mod explain;
mod fuzz;
mod generate;
mod hint;
mod manual;
mod minimize;
mod needless;
mod prove;
mod rate;
mod score;
pub mod shared;
mod solve;
mod verify;

use clap::error::{ContextKind, ContextValue};
use clap::{Parser, Subcommand};
use shared::status::{Done, Status};
use std::ffi::OsString;

/// What people call `verify`. By spelling alone they would be sent to `check-proof`, or nowhere.
const OTHER_NAMES_FOR_VERIFY: [&str; 4] = ["check", "test", "unique", "validate"];

const AFTER_HELP: &str = "\
Examples:
  ninefold verify puzzles.txt
  ninefold audit book/ --report report.html
  ninefold generate -n 10 --level hard

What decides a verdict:
  The native engine and the SAT side must agree. On the SAT side varisat, a
  solver that we did not write, decides the first 100 classic 9x9 puzzles of a
  run and one in 10,000 after them. ninefold's own batch SAT solver, which
  shares no code with the native engine, decides the other classic 9x9s. Any
  other puzzle goes to varisat, unless unit propagation and probing settle it
  first. --encoding full hands every puzzle to varisat whole.

Exit status:
  0  all is well
  1  the input has findings, such as a puzzle that is not unique
  2  the job could not be done
  3  the engines disagree, which is a bug in ninefold";

/// Does this Sudoku have exactly one solution? A SAT solver and a native engine must agree.
#[derive(Parser)]
#[command(name = "ninefold", bin_name = "ninefold", version, after_help = AFTER_HELP, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Verify(verify::Args),
    Solve(solve::Args),
    Count(count::Args),
    Candidates(candidates::Args),
    Needless(needless::Args),
    Audit(audit::Args),
    Score(score::Args),
    Convert(convert::Args),
    Canon(canon::Args),
    Explain(explain::Args),
    Hint(hint::Args),
    Rate(rate::Args),
    Generate(generate::Args),
    Minimize(minimize::Args),
    Corrupt(corrupt::Args),
    Fuzz(fuzz::Args),
    Prove(prove::Args),
    CheckProof(check_proof::Args),
    Decode(decode::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Command {
    fn run(self) -> Done {
        match self {
            Self::Verify(args) => verify::run(&args),
            Self::Solve(args) => solve::run(&args),
            Self::Count(args) => count::run(&args),
            Self::Candidates(args) => candidates::run(&args),
            Self::Needless(args) => needless::run(&args),
            Self::Audit(args) => audit::run(&args),
            Self::Score(args) => score::run(args),
            Self::Convert(args) => convert::run(&args),
            Self::Canon(args) => canon::run(&args),
            Self::Explain(args) => explain::run(&args),
            Self::Hint(args) => hint::run(&args),
            Self::Rate(args) => rate::run(&args),
            Self::Generate(args) => generate::run(&args),
            Self::Minimize(args) => minimize::run(&args),
            Self::Corrupt(args) => corrupt::run(&args),
            Self::Fuzz(args) => fuzz::run(&args),
            Self::Prove(args) => prove::run(&args),
            Self::CheckProof(args) => check_proof::run(&args),
            Self::Decode(args) => decode::run(&args),
            Self::Completions(args) => manual::completions(&args),
            Self::Man(args) => manual::man(&args),
        }
    }
}

/// Runs the command line, program name first, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    hush_parser_panics();
    let status = match Cli::try_parse_from(arguments).map_err(point_to_verify) {
        Ok(cli) => cli.command.run().unwrap_or_else(|failure| failure.report()),
        Err(message) if message.print().is_ok() && !message.use_stderr() => Status::Fine,
        Err(_) => Status::Failed,
    };
    status as u8
}

fn point_to_verify(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::String(name)) = error.get(ContextKind::InvalidSubcommand)
        && OTHER_NAMES_FOR_VERIFY.contains(&name.as_str())
    {
        error.insert(ContextKind::SuggestedSubcommand, ContextValue::String("verify".into()));
    }
    error
}

/// The crates that parse workbooks and Parquet panic on some damaged files. The reader turns that into an error of
/// the file, which says all that a user needs.
fn hush_parser_panics() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let file = panic.location().map_or("", |location| location.file());
        let is_parser = |folder: &str| folder.starts_with("calamine-") || folder.starts_with("parquet-");
        if !file.split(['/', '\\']).any(is_parser) {
            report(panic);
        }
    }));
}
