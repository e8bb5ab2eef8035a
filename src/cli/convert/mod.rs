//! `ninefold convert`

mod book;
mod destination;
mod mend;

use super::shared::engines::seconds;
use super::shared::input::InputArgs;
use super::shared::status::{Done, Failure, Status};
use super::shared::terminal;
use book::BookArgs;
use destination::Destination;
use mend::Choice;
use ninefold::internal::{BookError, LinkOptions};
use ninefold::{BoardError, Book, Form, FormulaTooLarge, Picture, Puzzle, PuzzleWriter, Record, Rules, try_to_dimacs};
use ninefold::{Disagreement, Verdict, Verifier};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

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
  ninefold convert --to pdf graded.csv --sections-by kind,grade --trim 6x9in --gutter 0.375in -o book.pdf
  ninefold convert --to sudokupad --mend 1 --title Ladders draft.json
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
    /// First mend each puzzle that needs it, by this suggestion of `verify --suggest`: its words, or its place in the
    /// list
    #[arg(long, value_name = "SUGGESTION")]
    mend: Option<Choice>,
    /// The title of a book or a link [default: Sudoku for a book, the record's id for a link]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The author of a link [default: the record's]
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// Give up verifying or mending a puzzle after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    book: BookArgs,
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
    /// A link to f-puzzles on each line
    Fpuzzles,
    /// A link to play on each line, with the rules in words and the verified solution; for unique puzzles
    Sudokupad,
    /// A picture of one puzzle
    Svg,
    /// A booklet to print, with the verified solutions at the back
    Html,
    /// The same book with its fonts embedded, ready for a printer; every puzzle must be unique
    #[cfg(feature = "pdf")]
    Pdf,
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
    if args.author.is_some() && !matches!(args.to, Target::Fpuzzles | Target::Sudokupad) {
        return Err(Failure::new("an author is for --to sudokupad and fpuzzles alone"));
    }
    let form = match (args.to, args.cells) {
        (Target::Html, _) => return booklet(args, |book| book.html().map(String::into_bytes)),
        #[cfg(feature = "pdf")]
        (Target::Pdf, _) if args.output.is_none() && terminal::is_terminal() => {
            return Err(Failure::new("a PDF is not for the terminal; give -o FILE"));
        }
        #[cfg(feature = "pdf")]
        (Target::Pdf, _) => return booklet(args, Book::pdf),
        _ if args.book.shapes_a_book() => {
            return Err(Failure::new(
                "a trim size, a gutter, grades, sections and --no-ids are for --to pdf and html alone",
            ));
        }
        (Target::Svg, _) => {
            return documents(args, "svg", |puzzle, unread| Ok(Picture::new(puzzle).unread(unread).svg()));
        }
        (Target::Cnf, _) => return documents(args, "cnf", dimacs),
        (Target::Line, _) => Form::Line,
        (Target::Grid, _) => Form::Grid,
        (Target::Numbers, _) => Form::Numbers,
        (Target::Csv, _) => Form::Csv,
        (Target::Marks, _) => Form::Marks,
        (Target::Fpuzzles, _) => Form::Fpuzzles,
        (Target::Sudokupad, _) => Form::SudokuPad,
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
    let (mut good, mut bad, mut unmended) = (0u64, 0u64, false);
    let deliver = |records: Vec<Record>| {
        for record in &records {
            match (record.puzzle(), &args.mend) {
                (Ok(puzzle), None) => convert(state, puzzle, record).map(|()| good += 1)?,
                (Ok(puzzle), Some(choice)) => match choice.mend(&args.verifier(), record)? {
                    Some(mended) => convert(state, mended.puzzle().unwrap_or(puzzle), &mended).map(|()| good += 1)?,
                    None => unmended = true,
                },
                (Err(invalid), _) => {
                    bad += 1;
                    terminal::remark(terminal::point_at(record, invalid).trim_end());
                }
            }
        }
        Ok(end_batch(state)?)
    };
    let read = args.input.stream(|records| records, deliver)?;
    if bad > 0 {
        terminal::error(format_args!("left out {bad} of {} records, which are invalid", good + bad));
    }
    Ok(read.max(if good == 0 { Status::Failed } else { Status::findings_if(bad > 0 || unmended) }))
}

fn text(args: &Args, form: Form) -> Done {
    let links = LinkOptions { title: args.title.clone(), author: args.author.clone(), verifier: args.verifier() };
    let mut writer = PuzzleWriter::new(args.open(args.output.as_deref())?, form).links(links);
    let (mut has_flaws, mut is_empty) = (false, true);
    let write = |writer: &mut PuzzleWriter<Destination>, puzzle: &Puzzle, record: &Record| {
        let failure = |why: &dyn std::fmt::Display| Failure::new(format!("{}: {why}", terminal::place(record)));
        let bare = (args.givens_only && form.would_lose(puzzle).is_some()).then(|| givens_alone(puzzle));
        let bare = bare.transpose().map_err(|error| failure(&error))?;
        let puzzle = bare.as_ref().unwrap_or(puzzle);
        if form == Form::SudokuPad && !is_playable(args, puzzle, record)? {
            has_flaws = true;
            return Ok(());
        }
        is_empty = false;
        writer.write_from(puzzle, record).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidInput if form.would_lose(puzzle).is_some() => {
                failure(&format_args!("{error}; use --to json or csv, or drop the rules with --givens-only"))
            }
            io::ErrorKind::InvalidInput => failure(&error),
            _ => error.downcast::<Disagreement>().map_or_else(Failure::from, Failure::from),
        })?;
        if let Some(flaw) = writer.flaw() {
            has_flaws = true;
            terminal::error(format_args!("{}: {flaw}", terminal::place(record)));
        }
        Ok(())
    };
    let status = each_puzzle(args, &mut writer, write, PuzzleWriter::flush)?;
    let status = status.max(Status::findings_if(has_flaws));
    // With every link left out, a file that is there already is not emptied.
    if is_empty && has_flaws { Ok(status) } else { writer.finish()?.close(status) }
}

/// A link to play is made for sharing, so a puzzle that is not unique gets none. That is reported.
fn is_playable(args: &Args, puzzle: &Puzzle, record: &Record) -> Result<bool, Failure> {
    let verdict = args.verifier().verify(puzzle)?.into_verdict();
    let is_unique = matches!(verdict, Verdict::Unique(_));
    if !is_unique {
        let (place, verdict) = (terminal::place(record), verdict.name());
        terminal::error(format_args!(
            "{place}: left out: the puzzle is {verdict}; --to fpuzzles makes a link to edit it"
        ));
    }
    Ok(is_unique)
}

/// The givens in their own boxes, or in the usual ones if they have none.
fn givens_alone(puzzle: &Puzzle) -> Result<Puzzle, BoardError> {
    match puzzle.rules().box_shape() {
        Some((rows, columns)) => {
            Puzzle::with_rules(puzzle.givens().clone(), Rules::boxes_on(puzzle.geometry(), rows, columns)?)
        }
        None => Puzzle::new(puzzle.givens().clone()),
    }
}

/// DIMACS with a comment for each thing that was not read.
fn dimacs(puzzle: &Puzzle, unread: &[String]) -> Result<String, FormulaTooLarge> {
    let comments: String = unread.iter().map(|what| format!("c not read: {}\n", terminal::printable(what))).collect();
    Ok(comments + &try_to_dimacs(puzzle)?)
}

/// Forms that hold one puzzle in a file.
fn documents(
    args: &Args,
    extension: &str,
    render: impl Fn(&Puzzle, &[String]) -> Result<String, FormulaTooLarge>,
) -> Done {
    let render = |puzzle: &Puzzle, record: &Record| {
        render(puzzle, record.unread()).map_err(|error| Failure::new(format!("{}: {error}", terminal::place(record))))
    };
    let is_folder = |path: &&Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let Some(folder) = args.output.as_deref().filter(is_folder) else {
        let mut only = None;
        let keep = |only: &mut Option<String>, puzzle: &Puzzle, record: &Record| match only
            .replace(render(puzzle, record)?)
        {
            Some(_) => Err(Failure::new(format!("a {extension} file holds one puzzle; for several, give -o FOLDER/"))),
            None => Ok(()),
        };
        let status = each_puzzle(args, &mut only, keep, |_| Ok(()))?;
        return args.open(args.output.as_deref())?.whole(only.unwrap_or_default(), status);
    };
    std::fs::create_dir_all(folder).map_err(|error| Failure::new(format!("{}: {error}", folder.display())))?;
    let write = |count: &mut u64, puzzle: &Puzzle, record: &Record| {
        *count += 1;
        let path = folder.join(format!("{count:04}.{extension}"));
        args.open(Some(&path))?.whole(render(puzzle, record)?, Status::Fine).map(drop)
    };
    each_puzzle(args, &mut 0, write, |_| Ok(()))
}

fn booklet(args: &Args, write: fn(Book) -> Result<Vec<u8>, BookError>) -> Done {
    let destination = args.open(args.output.as_deref())?;
    let mut book = args.book.start(args.title.as_deref().unwrap_or("Sudoku"), &args.verifier())?;
    let (mut is_empty, mut findings) = (true, false);
    let add = |book: &mut Book, _: &Puzzle, record: &Record| {
        is_empty = false;
        if let Some(why) = book.add(record)? {
            findings = true;
            terminal::error(format_args!("{}: the puzzle is not fit to print. {why}", terminal::place(record)));
        }
        Ok(())
    };
    let status = each_puzzle(args, &mut book, add, |_| Ok(()))?.max(Status::findings_if(findings));
    match if is_empty { Ok(Vec::new()) } else { write(book) } {
        Err(BookError::Unfit { .. }) => {
            terminal::error("no PDF is written; --to html shows the book with its flaws");
            Ok(status)
        }
        written => destination.whole(written?, status),
    }
}

impl Args {
    fn verifier(&self) -> Verifier {
        Verifier::new().timeout(self.timeout)
    }

    fn open(&self, path: Option<&Path>) -> Result<Destination, Failure> {
        Destination::open(path, &self.input)
    }
}
