//! Arguments, streams, exit statuses and progress. Only the library's public API is used here.

mod audit;
mod canon;
mod check_proof;
mod convert;
mod corrupt;
mod count;
mod decode;
mod explain;
mod generate;
mod manual;
mod minimize;
mod prove;
mod rate;
pub mod shared;
mod solve;
mod verify;

use clap::{Parser, Subcommand};
use shared::status::{Done, Status};
use std::ffi::OsString;

const AFTER_HELP: &str = "\
Examples:
  ninefold verify puzzles.txt
  ninefold audit book/ --report report.html
  ninefold generate -n 10 --level hard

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
    Audit(audit::Args),
    Convert(convert::Args),
    Canon(canon::Args),
    Explain(explain::Args),
    Rate(rate::Args),
    Generate(generate::Args),
    Minimize(minimize::Args),
    Corrupt(corrupt::Args),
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
            Self::Audit(args) => audit::run(&args),
            Self::Convert(args) => convert::run(&args),
            Self::Canon(args) => canon::run(&args),
            Self::Explain(args) => explain::run(&args),
            Self::Rate(args) => rate::run(&args),
            Self::Generate(args) => generate::run(&args),
            Self::Minimize(args) => minimize::run(&args),
            Self::Corrupt(args) => corrupt::run(&args),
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
    let status = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.command.run().unwrap_or_else(|failure| failure.report()),
        Err(message) if message.print().is_ok() && !message.use_stderr() => Status::Fine,
        Err(_) => Status::Failed,
    };
    status as u8
}
