//! The options that choose the form of the output.

use super::terminal::{is_terminal, print, remark};
use ninefold::internal::RowFormat;
use std::fmt::Display;
use std::io;

pub use ninefold::internal::Row;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Jsonl,
    Csv,
}

#[derive(clap::Args)]
pub struct FormatArgs {
    /// The form of the output
    #[arg(long, value_name = "FORM", default_value = "text", help_heading = "Output")]
    pub format: Format,
}

#[derive(clap::Args)]
pub struct OutputArgs {
    #[command(flatten)]
    form: FormatArgs,
    /// Print the totals alone, on standard output
    #[arg(long, help_heading = "Output")]
    pub summary: bool,
}

impl OutputArgs {
    pub fn format(&self) -> Format {
        self.form.format
    }

    /// Prints the header, if rows of CSV are to follow.
    pub fn begin(&self, columns: &[&str]) -> io::Result<()> {
        if self.summary { Ok(()) } else { self.format().begin(columns) }
    }

    /// Prints the totals: under `--summary` as the output, and otherwise in words on standard error.
    pub fn end(&self, words: impl Display, entries: &[(&str, u64)]) -> io::Result<()> {
        if !self.summary {
            remark(words);
            return Ok(());
        }
        if self.format() == Format::Text {
            return print(format!("{words}\n"));
        }
        let columns: Vec<&str> = entries.iter().map(|&(name, _)| name).collect();
        let mut out = Vec::new();
        let mut row = Row::new(self.format(), &columns, &mut out);
        entries.iter().for_each(|&(name, count)| row.number(name, count));
        row.end();
        self.format().begin(&columns).and_then(|()| print(out))
    }
}

impl Format {
    /// Prints the header, if this is CSV.
    pub fn begin(self, columns: &[&str]) -> io::Result<()> {
        if self == Self::Csv { print(columns.join(",") + "\n") } else { Ok(()) }
    }
}

impl From<Format> for RowFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Csv if is_terminal() => Self::PrintableCsv,
            Format::Csv => Self::Csv,
            Format::Text | Format::Jsonl => Self::Json,
        }
    }
}
