//! Standard output and standard error: colour, and keeping users' text from acting on the terminal.

use super::advice::FLAGS;
use super::progress;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use ninefold::internal::Tone;
use ninefold::{Invalid, Picture, Puzzle, Record};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

pub use ninefold::internal::printable;

pub const STRONG: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

pub fn is_terminal() -> bool {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    *IS_TERMINAL
}

/// Whether standard output takes colour.
pub fn colour() -> bool {
    static COLOUR: LazyLock<bool> = LazyLock::new(|| AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    *COLOUR
}

/// `text` in that style, if standard output takes colour.
pub fn paint(style: Style, text: impl Display) -> String {
    if colour() { format!("{style}{text}{style:#}") } else { text.to_string() }
}

/// Writes to standard output at once, so call it with a batch of lines.
pub fn print(text: impl AsRef<[u8]>) -> io::Result<()> {
    let text = text.as_ref();
    if text.is_empty() {
        return Ok(());
    }
    let write = || {
        let mut stdout = io::stdout().lock();
        stdout.write_all(text).and_then(|()| stdout.flush())
    };
    let written = if is_terminal() { progress::suspend(write) } else { write() };
    written.map_err(|error| io::Error::new(error.kind(), format!("cannot write to standard output: {error}")))
}

/// A line on standard error: totals, and what else is not a result.
pub fn remark(text: impl Display) {
    say("", &text.to_string());
}

/// What the user may want to do next.
pub fn note(text: impl Display) {
    say(&format!("{STRONG}note:{STRONG:#} "), &text.to_string());
}

pub fn warning(text: impl Display) {
    say(&format!("{DOUBTFUL}warning:{DOUBTFUL:#} "), &text.to_string());
}

pub fn error(text: impl Display) {
    say(&format!("{BAD}error:{BAD:#} "), &text.to_string());
}

fn say(label: &str, text: &str) {
    let lines: Vec<_> = text.lines().map(printable).collect();
    let message = format!("{label}{}\n", lines.join("\n"));
    // There is nowhere left to report a failure of standard error.
    let _ = progress::suspend(|| anstream::stderr().write_all(message.as_bytes()));
}

/// `1 puzzle` or `2 puzzles`.
pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `set.txt:7`, followed by the record's id or title and its cell in a sheet or its page, if it has them.
pub fn place(record: &Record) -> String {
    printable(&format!("{}:{}{}", record.source(), record.line(), labels(record))).into_owned()
}

fn labels(record: &Record) -> String {
    let page = record.page().map(|page| format!("page {page}"));
    let labels: Vec<String> = [record.id(), record.sheet_cell(), page].into_iter().flatten().collect();
    if labels.is_empty() { String::new() } else { format!(" ({})", labels.join(", ")) }
}

/// The grid as it was read from a picture, with the doubtful cells marked; nothing for any other record.
pub fn picture_reading(record: &Record) -> String {
    let classic = || Puzzle::new(record.picture_reading()?.clone()).ok();
    let read = record.picture_reading().and_then(|_| record.puzzle().ok().cloned().or_else(classic));
    let Some(puzzle) = read else { return String::new() };
    let grid = Picture::new(&puzzle).mark(record.doubtful().iter().copied(), Tone::Wrong).text(colour());
    format!("  read from the picture as {puzzle}\n{grid}")
}

/// Why a record is not a board, over several lines, with a caret under the place.
pub fn point_at(record: &Record, invalid: &Invalid) -> String {
    let labels = labels(record);
    let place = format!("{}:{}:{}{labels}", record.source(), invalid.line(), invalid.column());
    let heading = format!("{}: {}: {}\n", printable(&place), paint(BAD, "invalid"), printable(invalid.reason()));
    let hint = FLAGS.hint(invalid).map(|hint| printable(&hint).into_owned());
    let Some((text, span)) = invalid.snippet().filter(|(text, span)| text.get(span.clone()).is_some()) else {
        return heading + &picture_reading(record) + &hint.map_or_else(String::new, |hint| format!("  help: {hint}\n"));
    };
    let parts = [&text[..span.start], &text[span.clone()], &text[span.end..]].map(|part| part.replace('\t', " "));
    let [before, marked, after] = parts.each_ref().map(|part| printable(part));
    let caret = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let snippet = Snippet::source(format!("{before}{marked}{after}")).line_start(invalid.line() as usize);
    let help = hint.map(|hint| Level::HELP.message(hint));
    let group = annotate_snippets::Group::with_level(Level::ERROR).element(snippet.annotation(caret)).elements(help);
    let renderer = if colour() { Renderer::styled() } else { Renderer::plain() };
    format!("{heading}{}\n", renderer.render(&[group]))
}
