//! The options that say what to read, and the sources that they name.

use super::status::Failure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninefold::{Arrangement, Layout, NamedRule, ReadError, ReadOptions, Reader, Rules};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The name of a source that was typed as an argument.
pub const TYPED: &str = "<argument>";

#[derive(clap::Args)]
pub struct InputArgs {
    /// Files, folders, a puzzle or a link typed out, or - for standard input [default: standard input]
    #[arg(value_name = "INPUT", help_heading = None)]
    inputs: Vec<PathBuf>,
    /// Read this layout instead of detecting one
    #[arg(long, value_name = "FORM", value_parser = layout(), help_heading = "Input")]
    from: Option<Layout>,
    /// Rows and columns of a box, as in 3x2
    #[arg(long = "box", value_name = "RxC", value_parser = box_shape, help_heading = "Input")]
    box_shape: Option<(usize, usize)>,
    /// How the grids overlap, where the file does not show it
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = arrangement(), help_heading = "Input")]
    #[arg(conflicts_with = "symbols")]
    arrangement: Option<Arrangement>,
    /// The symbols for the digits 1, 2, 3 and so on, as in 0123456789ABCDEF
    #[arg(long, value_name = "TEXT", help_heading = "Input")]
    symbols: Option<String>,
    /// The column or key that holds the puzzles
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    column: Option<String>,
    /// The cells of a sheet or a table to read, as in B2:J10 or Sheet1!B2:J10
    #[arg(long, value_name = "CELLS", help_heading = "Input")]
    range: Option<String>,
    /// Check a puzzle without the rules that could not be read, and say so with its verdict
    #[arg(long, help_heading = "Input")]
    pub ignore_unread: bool,
    /// The column of someone's answers, which is no option of any command but `score`.
    #[arg(skip)]
    pub answers: Option<String>,
    /// The encoding of text that is not UTF-8 and has no byte order mark, as in windows-1252
    #[arg(long, value_name = "LABEL", help_heading = "Input")]
    charset: Option<String>,
    #[command(flatten, next_help_heading = "Input")]
    rules: RuleArgs,
    /// Read a saved game as it stands, with the player's digits and marks
    #[arg(long, help_heading = "Input")]
    resume: bool,
    #[command(flatten)]
    pub threads: ThreadArgs,
}

#[derive(clap::Args)]
pub struct RuleArgs {
    /// Add a rule that needs no drawing; give it once for each
    #[arg(long = "rule", value_name = "NAME", value_delimiter = ',', ignore_case = true, value_parser = named_rule())]
    rules: Vec<NamedRule>,
    /// Short for --rule diagonals
    #[arg(long)]
    diagonals: bool,
}

impl RuleArgs {
    pub fn named(&self) -> impl Iterator<Item = NamedRule> {
        self.rules.iter().copied().chain(self.diagonals.then_some(NamedRule::Diagonals))
    }
}

#[derive(clap::Args)]
pub struct ThreadArgs {
    /// Threads to use [default: all cores]
    #[arg(short = 'j', long = "threads", value_name = "N", default_value_t = 0, hide_default_value = true)]
    #[arg(help_heading = None)]
    pub count: usize,
}

impl InputArgs {
    /// What to read, in order, with folders replaced by their files.
    pub fn sources(&self) -> Result<Vec<Source>, Failure> {
        if !self.inputs.is_empty() {
            return Source::all(&self.inputs);
        }
        if io::stdin().is_terminal() {
            return Err(Failure::new("nothing to read: give a file, a folder or a puzzle, or - to type puzzles in"));
        }
        Ok(vec![Source::Stdin])
    }

    /// The files that will be read, which no output may overwrite.
    pub fn files(&self) -> Result<Vec<PathBuf>, Failure> {
        Ok(self.sources()?.iter().filter_map(Source::file).map(Path::to_path_buf).collect())
    }

    pub fn read_options(&self) -> ReadOptions {
        let options = ReadOptions::new().resume(self.resume).ignore_unread(self.ignore_unread);
        let mut options = self.rules.named().fold(options, ReadOptions::rule);
        if let Some(charset) = &self.charset {
            options = options.charset(charset);
        }
        if let Some(layout) = self.from {
            options = options.layout(layout);
        }
        if let Some((rows, columns)) = self.box_shape {
            options = options.box_shape(rows, columns);
        }
        if let Some(arrangement) = self.arrangement {
            options = options.arrangement(arrangement);
        }
        if let Some(symbols) = &self.symbols {
            options = options.symbols(symbols);
        }
        if let Some(column) = &self.column {
            options = options.column(column);
        }
        if let Some(range) = &self.range {
            options = options.range(range);
        }
        if let Some(answers) = &self.answers {
            options = options.answers(answers);
        }
        options
    }
}

pub enum Source {
    File(PathBuf),
    /// One of the files of a folder, which may be an empty part of a set.
    Member(PathBuf),
    Stdin,
    Typed(String),
}

impl Source {
    pub fn all(arguments: &[PathBuf]) -> Result<Vec<Self>, Failure> {
        let mut sources = Vec::new();
        for argument in arguments {
            match argument.to_str() {
                Some("-") => sources.push(Self::Stdin),
                _ if argument.is_dir() => sources.extend(files_under(argument)?.into_iter().map(Self::Member)),
                Some(text) if !argument.exists() && is_typed_puzzle(text) => sources.push(Self::Typed(text.into())),
                _ => sources.push(Self::File(argument.clone())),
            }
        }
        Ok(sources)
    }

    /// The file behind this source. Standard input may be redirected from one.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Member(path) => Some(path),
            Self::Stdin => Some(Path::new("/dev/stdin")),
            Self::Typed(_) => None,
        }
    }

    /// The bytes to be read, if that is known.
    pub fn length(&self) -> Option<u64> {
        self.file()?.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
    }

    pub fn name(&self) -> String {
        match self {
            Self::File(path) | Self::Member(path) => path.display().to_string(),
            Self::Stdin => "<stdin>".into(),
            Self::Typed(_) => TYPED.into(),
        }
    }

    pub fn open(&self, options: &ReadOptions) -> Result<Reader, ReadError> {
        match self {
            Self::File(path) => options.open(path),
            Self::Member(path) => options.clone().may_be_empty(true).open(path),
            Self::Stdin => options.read(self.name(), io::stdin()),
            Self::Typed(text) => options.read(self.name(), io::Cursor::new(text.clone())),
        }
    }
}

/// Every file below the folder in the order of their names, but for hidden ones and those that Spark leaves.
fn files_under(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let shown =
        entries.filter_entry(|entry| entry.depth() == 0 || !is_bookkeeping(&entry.file_name().to_string_lossy()));
    let mut files = Vec::new();
    for entry in shown {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            // Opening it will fail again, and be reported in its turn without hiding the other files.
            Err(error) if error.loop_ancestor().is_none() => files.extend(error.path().map(Path::to_path_buf)),
            Err(error) => return Err(Failure::new(error)),
        }
    }
    if files.is_empty() {
        return Err(Failure::new(format!("{}: no puzzle found: the folder holds no files", folder.display())));
    }
    Ok(files)
}

/// Other names that start with an underscore may hold puzzles, and so are read.
fn is_bookkeeping(name: &str) -> bool {
    const NAMES: [&str; 3] = ["_SUCCESS", "_metadata", "_common_metadata"];
    const PREFIXES: [&str; 3] = [".", "_started_", "_committed_"];
    NAMES.contains(&name) || PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

/// Tells a puzzle, even a mistyped one, from the name of a file that is missing.
fn is_typed_puzzle(text: &str) -> bool {
    let letters = text.chars().filter(|&c| c.is_alphabetic() && !matches!(c, 'x' | 'X')).count();
    let has_extension = text
        .rsplit_once('.')
        .is_some_and(|(_, end)| (2..=7).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase()));
    let is_long = text.len() > 255 || text.len() >= 64 && !text.contains('/') && !has_extension;
    ninefold::internal::is_link(text)
        || text.starts_with(['[', '{'])
        || text.contains('\n')
        || is_long
        || text.len() >= 12 && letters <= 1
}

fn layout() -> impl TypedValueParser<Value = Layout> {
    PossibleValuesParser::new(Layout::NAMES.iter().copied()).try_map(|name| name.parse::<Layout>())
}

fn arrangement() -> impl TypedValueParser<Value = Arrangement> {
    PossibleValuesParser::new(Arrangement::ALL.map(Arrangement::name)).try_map(|name| name.parse::<Arrangement>())
}

fn named_rule() -> impl TypedValueParser<Value = NamedRule> {
    PossibleValuesParser::new(NamedRule::ALL.map(NamedRule::name)).try_map(|name| name.parse::<NamedRule>())
}

pub fn box_shape(text: &str) -> Result<(usize, usize), String> {
    let shape = text.split_once(['x', 'X']).and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let (rows, columns) = shape.ok_or("expected rows and columns, as in 2x3")?;
    Rules::boxes(rows, columns).map(|_| (rows, columns)).map_err(|error| error.to_string())
}
