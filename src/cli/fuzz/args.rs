//! The options of `fuzz`.

use super::super::shared::engines::EngineArgs;
use super::super::shared::input::InputArgs;
use super::super::shared::rows::OutputArgs;
use super::super::shared::status::Failure;
use super::says::Saying;
use clap::ArgMatches;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninefold::fuzz::{Claim, Options, Spelling, board_kinds};
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

pub const USUAL_PATIENCE: &str = "5";
/// The name by which clap knows the shared `INPUT` argument.
const INPUTS: &str = "inputs";
/// The shared options that change the rules of every board, and so belong in a command that replays one.
const RULE_OPTIONS: [&str; 3] = ["box", "diagonals", "rule"];

const EXAMPLES: &str = "\
Examples:
  ninefold fuzz -- python3 solver.py
  ninefold fuzz --claims unique --says 'multiple=more than one' --as zeros -- ./solver {}
  ninefold fuzz --stream -n 100000 --save failures.jsonl --junit fuzz.xml -- node solver.js
  ninefold fuzz -n 0 failures.jsonl -- python3 solver.py

An answer is a grid in any usual layout, a number under --claims count, or one of the words
unique, multiple, not-unique, unsolvable, valid, invalid and gave-up.

Exit status:
  0  no failure was found
  1  the program failed on some board
  2  the program cannot be started, or no answer of its can be read";

/// Find the boards on which your own solver crashes, hangs or is wrong
///
/// The command is run on sound, awkward and malformed boards, and held to what it claims. Its failures are grouped by
/// cause, and each is shrunk to a small board.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(reword_inputs))]
pub struct Args {
    // This comes first, since each field takes its values out of what was parsed.
    #[command(flatten)]
    pub given: Given,
    #[command(flatten)]
    pub input: InputArgs,
    /// The program and its arguments. It gets a board on standard input, or in place of an argument {}
    #[arg(value_name = "COMMAND", last = true, required = true, help_heading = None)]
    pub command: Vec<OsString>,
    /// Keep one process: a board a line in, an answer a line out
    #[arg(long, help_heading = "The program")]
    pub stream: bool,
    /// What it promises: some solution, a verdict, the number of solutions, or whether the givens clash
    #[arg(long, value_name = "WHAT", default_value = "solve", value_parser = claim(), help_heading = "The program")]
    pub claims: Claim,
    /// Its own words for an answer, as in 'unsolvable=^No luck' or 'count=found (\d+)'; may be repeated
    #[arg(long, value_name = "ANSWER=REGEX", help_heading = "The program")]
    pub says: Vec<Saying>,
    /// How a board is written for it; json is an array of rows, and json-object states the rules too
    #[arg(long = "as", value_name = "FORM", default_value = "line", value_parser = spelling())]
    #[arg(help_heading = "The program")]
    pub spelling: Spelling,
    /// The time for one board before it counts as a hang
    #[arg(long, value_name = "SECONDS", default_value = USUAL_PATIENCE, value_parser = patience)]
    #[arg(help_heading = "The program")]
    pub patience: Duration,
    /// How many boards to make, besides the inputs
    #[arg(short = 'n', value_name = "COUNT", default_value_t = Options::default().boards, help_heading = "Boards")]
    pub boards: u64,
    /// Makes the same boards on any machine
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Boards")]
    pub seed: u64,
    /// Rows of a board [default: those of the first input, or 9]
    #[arg(long, value_name = "N", help_heading = "Boards")]
    pub size: Option<usize>,
    /// Kinds of board to leave out, separated by commas: those that a report names, or malformed
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = PossibleValuesParser::new(board_kinds()))]
    #[arg(hide_possible_values = true, help_heading = "Boards")]
    pub skip: Vec<String>,
    /// Write the failing boards, in a form that fuzz takes as input
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub save: Option<PathBuf>,
    /// Write a report for CI
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub junit: Option<PathBuf>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub engines: EngineArgs,
}

impl Args {
    pub fn check(&self) -> Result<(), Failure> {
        if self.stream && self.takes_board_as_argument() {
            return Err(Failure::new("--stream gives boards on standard input, so the command cannot have {}"));
        }
        if self.stream && self.spelling == Spelling::Grid {
            return Err(Failure::new("--stream gives a board a line, so it cannot go with --as grid"));
        }
        Ok(())
    }

    pub fn takes_board_as_argument(&self) -> bool {
        self.command[1..].iter().any(|argument| before_board(argument).is_some())
    }
}

/// What stands before the board in `{}` or `--name={}`. Braces elsewhere may be a script's, where a board would be code.
pub fn before_board(argument: &OsStr) -> Option<&str> {
    let is_option = |text: &str| {
        let name = text.strip_prefix('-').and_then(|rest| rest.strip_suffix('='));
        name.is_some_and(|name| name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter)))
    };
    argument.to_str()?.strip_suffix("{}").filter(|before| before.is_empty() || is_option(before))
}

/// What was typed of the shared options. Other commands read standard input when they get no input; this one must not.
#[derive(Clone)]
pub struct Given {
    pub inputs: Vec<OsString>,
    pub rule_options: Vec<OsString>,
}

impl clap::FromArgMatches for Given {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let values = |id: &str| matches.get_raw(id).into_iter().flatten().map(OsStr::to_owned);
        let mut rule_options = Vec::new();
        for option in <InputArgs as clap::Args>::augment_args(clap::Command::new("fuzz")).get_arguments() {
            let Some(long) = option.get_long().filter(|long| RULE_OPTIONS.contains(long)) else { continue };
            for value in values(option.get_id().as_str()) {
                if option.get_action().takes_values() {
                    rule_options.extend([format!("--{long}").into(), value]);
                } else if value == "true" {
                    rule_options.push(format!("--{long}").into());
                }
            }
        }
        Ok(Self { inputs: values(INPUTS).collect(), rule_options })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl clap::Args for Given {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}

fn reword_inputs(argument: clap::Arg) -> clap::Arg {
    if argument.get_id() == INPUTS {
        argument.help("Boards of your own to try first, or a file from --save")
    } else {
        argument
    }
}

fn claim() -> impl TypedValueParser<Value = Claim> {
    PossibleValuesParser::new(Claim::ALL.iter().map(|claim| claim.name())).try_map(|name| name.parse::<Claim>())
}

fn spelling() -> impl TypedValueParser<Value = Spelling> {
    PossibleValuesParser::new(Spelling::ALL.iter().map(|form| form.name())).try_map(|name| name.parse::<Spelling>())
}

fn patience(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number from 0.001 to 86400")
}
