//! `ninefold decode`

use super::shared::advice::FLAGS;
use super::shared::input::{InputArgs, Source};
use super::shared::status::{Done, Failure, Status};
use super::shared::terminal::{self, place, print};
use super::shared::view::unread_lines;
use ninefold::{ModelError, decode_model};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Several times the model of the largest formula, with a talkative solver's comments.
const LONGEST_OUTPUT: u64 = 1 << 27;

/// Turn a SAT solver's model back into a checked grid
///
/// Reads what CaDiCaL or Kissat prints, or MiniSat's result file, for the formula of `convert --to cnf`. Prints the
/// grid if it solves the puzzle; that does not show it to be the only solution. The exit status is 1 if the model is
/// no solution or the solver says that there is none.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  ninefold convert --to cnf puzzle.txt | cadical | ninefold decode puzzle.txt --model -"
)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The solver's output, or - for standard input
    #[arg(long, value_name = "FILE", help_heading = None)]
    model: PathBuf,
}

pub fn run(args: &Args) -> Done {
    let is_piped = args.model == Path::new("-");
    if is_piped && args.input.sources()?.iter().any(|source| matches!(source, Source::Stdin)) {
        return Err(Failure::new("the puzzle and the model cannot both come from standard input"));
    }
    let record = args.input.only_record("decode")?;
    let puzzle =
        record.puzzle().map_err(|invalid| Failure::new(format!("{}: {}", place(&record), FLAGS.invalid(invalid))))?;
    let unread = unread_lines(&record);
    if !unread.is_empty() {
        terminal::remark(format_args!("{}: {}", place(&record), unread.trim()));
    }
    let name = if is_piped { Source::Stdin.name() } else { args.model.display().to_string() };
    let output = if is_piped { read(io::stdin()) } else { File::open(&args.model).and_then(read) };
    match decode_model(puzzle, &output.map_err(|error| Failure::new(format!("{name}: {error}")))?) {
        Ok(grid) => {
            let extra = String::from_iter(grid.extra_lines().iter().map(|(name, line)| format!("{name}={line}\n")));
            Ok(print(format!("{grid}\n{extra}")).map(|()| Status::Fine)?)
        }
        Err(error @ ModelError::Unreadable(_)) => Err(Failure::new(format!("{name}: {error}"))),
        Err(error) => {
            terminal::remark(format_args!("{name}: {error}"));
            Ok(Status::Findings)
        }
    }
}

fn read(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if source.take(LONGEST_OUTPUT + 1).read_to_end(&mut bytes)? as u64 > LONGEST_OUTPUT {
        return Err(io::Error::other("this is too long to be a model"));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
