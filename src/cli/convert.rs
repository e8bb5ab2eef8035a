//! `ninefold convert`

use super::shared::file::WholeFile;
use super::shared::input::InputArgs;
use super::shared::status::{Done, Failure, Status};
use super::shared::terminal;
use ninefold::{Booklet, Form, Picture, Puzzle, PuzzleWriter, Record, Verdict, Verifier, to_dimacs};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A booklet is made in memory, and nobody prints more.
const MAX_BOOKLET: u64 = 10_000;

/// Rewrite puzzles in another form
///
/// JSON and CSV keep every rule, and each record's id, solution and other columns. A form that cannot state a
/// puzzle's rules refuses it. A record that is not a board is reported and left out. The exit status is 1 if some
/// record was left out, and 2 if a file could not be read or no record could be converted.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold convert --to line book.xlsx
  ninefold convert --to json --cells flat puzzles.csv -o puzzles.json
  ninefold convert --to html puzzles.txt -o booklet.html
  ninefold convert --to svg puzzles.txt -o pictures/")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The form to write
    #[arg(long, value_name = "FORM")]
    to: Target,
    /// How JSON holds a grid
    #[arg(long, value_name = "SHAPE", default_value = "nested")]
    cells: Cells,
    /// Write the givens alone where the form cannot state the rules
    #[arg(long)]
    givens_only: bool,
    /// Write to this file, whole or not at all; for svg and cnf, a folder takes a file for each puzzle
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The title of an HTML booklet
    #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
    title: String,
    /// Puzzles on each page of an HTML booklet
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=12))]
    per_page: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    /// One puzzle a line, with . for a blank
    Line,
    /// Rows, with rules between the boxes
    Grid,
    /// One puzzle a line, as integers with 0 for a blank
    Numbers,
    /// An array of objects
    Json,
    /// A table with a header
    Csv,
    /// The candidates of every cell
    Marks,
    /// A picture of one puzzle
    Svg,
    /// A booklet to print, with the verified solutions at the back
    Html,
    /// One puzzle as DIMACS, for any SAT solver
    Cnf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Cells {
    /// An array of rows
    Nested,
    /// One array of numbers
    Flat,
    /// A string in line form
    Line,
}

pub fn run(args: &Args) -> Done {
    let form = match (args.to, args.cells) {
        (Target::Svg, _) => return documents(args, "svg", |puzzle| Picture::new(puzzle).svg()),
        (Target::Cnf, _) => return documents(args, "cnf", to_dimacs),
        (Target::Html, _) => return booklet(args),
        (Target::Line, _) => Form::Line,
        (Target::Grid, _) => Form::Grid,
        (Target::Numbers, _) => Form::Numbers,
        (Target::Csv, _) => Form::Csv,
        (Target::Marks, _) => Form::Marks,
        (Target::Json, Cells::Nested) => Form::JsonNested,
        (Target::Json, Cells::Flat) => Form::JsonFlat,
        (Target::Json, Cells::Line) => Form::Json,
    };
    text(args, form)
}

/// Hands on each puzzle in order and reports each record that is not one. `end_batch` follows every batch.
fn each_puzzle<S>(
    args: &Args,
    state: &mut S,
    mut convert: impl FnMut(&mut S, &Puzzle, &Record) -> Result<(), Failure>,
    end_batch: impl Fn(&mut S) -> io::Result<()>,
) -> Done {
    let (mut good, mut bad) = (0u64, 0u64);
    let deliver = |records: Vec<Record>| {
        for record in &records {
            match record.puzzle() {
                Ok(puzzle) => convert(state, puzzle, record).map(|()| good += 1)?,
                Err(invalid) => {
                    bad += 1;
                    terminal::remark(terminal::point_at(record, invalid).trim_end());
                }
            }
        }
        Ok(end_batch(state)?)
    };
    let read = args.input.stream(|records| records, deliver)?;
    if bad > 0 {
        terminal::error(format_args!("left out {bad} of {} records, which are not boards", good + bad));
    }
    Ok(read.max(if good == 0 { Status::Failed } else { Status::findings_if(bad > 0) }))
}

fn text(args: &Args, form: Form) -> Done {
    let mut writer = PuzzleWriter::new(Destination::open(args, args.output.as_deref())?, form);
    let mut warned = false;
    let write = |writer: &mut PuzzleWriter<Destination>, puzzle: &Puzzle, record: &Record| {
        let Some(rule) = form.would_lose(puzzle) else { return Ok(writer.write_from(puzzle, record)?) };
        let loss = format!("{}: this form cannot state the puzzle's {rule}", terminal::place(record));
        // Boxes can be given again when reading, so their loss is no reason to stop.
        let boxes = puzzle.rules().box_shape().filter(|_| puzzle.rules().is_classic());
        if boxes.is_none() && !args.givens_only {
            return Err(Failure::new(format!("{loss}; use --to json or csv, or drop the rules with --givens-only")));
        }
        if !std::mem::replace(&mut warned, true) {
            let advice = boxes.map(|(rows, columns)| format!("; read the result with --box {rows}x{columns}"));
            terminal::warning(format_args!("{loss}, so only givens are written{}", advice.unwrap_or_default()));
        }
        let givens =
            Puzzle::new(puzzle.givens().clone()).map_err(|error| Failure::new(format!("{loss}, and {error}")))?;
        Ok(writer.write(&givens)?)
    };
    let status = each_puzzle(args, &mut writer, write, PuzzleWriter::flush)?;
    if let Some(name) = writer.dropped_field() {
        terminal::warning(format_args!("the first record has no field {name:?}, so the table has no column for it"));
    }
    writer.finish()?.close(status)
}

/// Forms that hold one puzzle in a file.
fn documents(args: &Args, extension: &str, render: impl Fn(&Puzzle) -> String) -> Done {
    let is_folder = |path: &&Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let Some(folder) = args.output.as_deref().filter(is_folder) else {
        let mut only = None;
        let keep = |only: &mut Option<String>, puzzle: &Puzzle, _: &Record| match only.replace(render(puzzle)) {
            Some(_) => Err(Failure::new(format!("a {extension} file holds one puzzle; for several, give -o FOLDER/"))),
            None => Ok(()),
        };
        let status = each_puzzle(args, &mut only, keep, |_| Ok(()))?;
        return Destination::open(args, args.output.as_deref())?.whole(&only.unwrap_or_default(), status);
    };
    std::fs::create_dir_all(folder).map_err(|error| Failure::new(format!("{}: {error}", folder.display())))?;
    let write = |count: &mut u64, puzzle: &Puzzle, _: &Record| {
        *count += 1;
        let path = folder.join(format!("{count:04}.{extension}"));
        Destination::open(args, Some(&path))?.whole(&render(puzzle), Status::Fine).map(drop)
    };
    each_puzzle(args, &mut 0, write, |_| Ok(()))
}

fn booklet(args: &Args) -> Done {
    let destination = Destination::open(args, args.output.as_deref())?;
    let mut booklet = Booklet::new(&args.title);
    if let Some(puzzles) = args.per_page {
        booklet = booklet.per_page(puzzles.into());
    }
    let (verifier, mut count, mut findings) = (Verifier::new(), 0, false);
    let add = |booklet: &mut Booklet, puzzle: &Puzzle, record: &Record| {
        count += 1;
        if count > MAX_BOOKLET {
            return Err(Failure::new(format!("a booklet holds at most {MAX_BOOKLET} puzzles")));
        }
        let verdict = verifier.verify(puzzle)?.into_verdict();
        let solution = match &verdict {
            Verdict::Unique(solution) => Ok(solution),
            Verdict::Multiple(..) => Err("It has several solutions."),
            Verdict::Unsolvable => Err("It has no solution."),
            _ => Err("It could not be decided in time."),
        };
        if let Err(why) = solution {
            findings = true;
            terminal::warning(format_args!("{}: puzzle {count} is not fit to print. {why}", terminal::place(record)));
        }
        booklet.add(&record.id().unwrap_or_default(), puzzle, solution);
        Ok(())
    };
    let status = each_puzzle(args, &mut booklet, add, |_| Ok(()))?.max(Status::findings_if(findings));
    destination.whole(&if count > 0 { booklet.html() } else { String::new() }, status)
}

enum Destination {
    /// What has not been printed yet.
    Stdout(Vec<u8>),
    File(WholeFile),
}

impl Destination {
    fn open(args: &Args, path: Option<&Path>) -> Result<Self, Failure> {
        Ok(match path {
            Some(path) => Self::File(WholeFile::create(path, &args.input.files()?)?),
            None => Self::Stdout(Vec::new()),
        })
    }

    fn whole(mut self, text: &str, status: Status) -> Done {
        self.write_all(text.as_bytes())?;
        self.close(status)
    }

    /// A file is kept only if all the input could be read.
    fn close(mut self, status: Status) -> Done {
        self.flush()?;
        match self {
            Self::File(file) if status < Status::Failed => file.commit().map(|()| status),
            _ => Ok(status),
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout(pending) => pending.write(bytes),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout(pending) => terminal::print(pending.drain(..).as_slice()),
            Self::File(_) => Ok(()),
        }
    }
}
