//! The user's own boards, and the rules that they and the options call for.

use super::super::shared::advice::FLAGS;
use super::super::shared::input::Source;
use super::super::shared::status::{Done, Failure, Status};
use super::super::shared::stream::report;
use super::super::shared::terminal::{error, place};
use super::args::Args;
use super::report::failure;
use ninefold::fuzz::{Error, Fuzzer, SAVED_PREFIX};
use ninefold::{ReadOptions, Reader, Record, Rules};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

const BYTE_ORDER_MARK: char = '\u{feff}';

enum Input {
    Record(Record),
    Saved { place: String, line: String },
}

#[derive(Default)]
pub struct Inputs {
    boards: Vec<Input>,
    /// The files that no output may overwrite.
    pub files: Vec<PathBuf>,
    status: Status,
}

impl Inputs {
    /// A source that cannot be read is reported, and the others go on.
    pub fn read(args: &Args) -> Result<Self, Failure> {
        let sources = if args.given.inputs.is_empty() { Vec::new() } else { args.input.sources()? };
        let mut inputs = Self::default();
        inputs.files.extend(sources.iter().filter_map(Source::file).map(Path::to_path_buf));
        inputs.files.extend(args.command.iter().map(PathBuf::from).filter(|path| path.is_file()));
        for source in &sources {
            if let Err(failure) = inputs.read_source(source, &args.input.read_options()) {
                inputs.status = failure.report();
            }
        }
        Ok(inputs)
    }

    fn read_source(&mut self, source: &Source, options: &ReadOptions) -> Result<(), Failure> {
        let name = source.name();
        let cannot_read = |error: io::Error| Failure::new(format!("cannot read {name}: {error}"));
        let mut stream: Box<dyn Read + Send> = match source {
            Source::File(path) | Source::Member(path) => Box::new(File::open(path).map_err(cannot_read)?),
            Source::Stdin => Box::new(io::stdin()),
            Source::Typed(text) => Box::new(Cursor::new(text.clone())),
        };
        let mut start = Vec::new();
        stream.by_ref().take(64).read_to_end(&mut start).map_err(cannot_read)?;
        let opening = String::from_utf8_lossy(&start).replace([BYTE_ORDER_MARK, ' ', '\r', '\n'], "");
        // A run without failures saves an empty file.
        let is_saved = start.is_empty() || opening.starts_with(SAVED_PREFIX);
        let stream = Cursor::new(start).chain(stream);
        if !is_saved {
            let can_reopen = matches!(source, Source::File(path) if path.is_file());
            return self
                .read_records(&name, if can_reopen { source.open(options)? } else { options.read(&name, stream)? });
        }
        for (number, line) in (1..).zip(BufReader::new(stream).lines()) {
            let line = line.map_err(cannot_read)?.trim_start_matches(BYTE_ORDER_MARK).to_owned();
            if !line.trim().is_empty() {
                self.boards.push(Input::Saved { place: format!("{name}:{number}"), line });
            }
        }
        Ok(())
    }

    fn read_records(&mut self, name: &str, mut reader: Reader) -> Result<(), Failure> {
        let read = reader.by_ref().try_for_each(|record| record.map(|it| self.boards.push(Input::Record(it))));
        reader.take_notes().iter().for_each(|note| report(name, note));
        Ok(read?)
    }

    /// The rules of the boards to make. The options that state rules are the reader's, so it reads an empty board.
    pub fn rules(&self, args: &Args) -> Result<Rules, Failure> {
        let first_size = self.boards.iter().find_map(|input| match input {
            Input::Record(record) => record.puzzle().ok()?.geometry().plain_size(),
            Input::Saved { line, .. } => serde_json::from_str::<serde_json::Value>(line).ok()?["size"]
                .as_u64()
                .and_then(|size| size.try_into().ok()),
        });
        let size = args.size.or(first_size.filter(|&size| Rules::classic(size).is_ok()));
        let classic = Rules::classic(size.unwrap_or(9)).map_err(Failure::new)?;
        if args.given.rule_options.is_empty() {
            return Ok(classic);
        }
        let of_size = |size: usize| {
            let record = args.input.read_options().parse(&".".repeat(size * size))?;
            let puzzle = record.puzzle().map_err(|invalid| Failure::new(FLAGS.invalid(invalid)))?;
            Ok(puzzle.rules().clone())
        };
        // The shape of a box settles the size.
        let other_size = || (4..=25).filter(|_| size.is_none()).find_map(|size| of_size(size).ok());
        of_size(classic.size()).or_else(|failure| other_size().ok_or(failure))
    }

    /// A board that cannot be given to the program is reported, and the others go on.
    pub fn add_to(&self, fuzzer: &mut Fuzzer) -> Done {
        let mut status = self.status;
        for input in &self.boards {
            let added = match input {
                Input::Record(record) => fuzzer.add(record),
                Input::Saved { line, .. } => fuzzer.add_saved(line),
            };
            match added {
                Ok(()) => {}
                Err(Error::Refused(why)) => {
                    error(format_args!("{}: not tried: {why}", input.place()));
                    status = Status::Failed;
                }
                Err(other) => return Err(failure(other)),
            }
        }
        Ok(status)
    }
}

impl Input {
    fn place(&self) -> String {
        match self {
            Self::Record(record) => place(record),
            Self::Saved { place, .. } => place.clone(),
        }
    }
}
