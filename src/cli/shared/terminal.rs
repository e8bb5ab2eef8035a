//! Standard output and standard error: colour, and keeping users' text from acting on the terminal.

use super::progress;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use ninefold::{Invalid, Record};
use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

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

/// `text` with control and direction characters spelled out, so that it cannot move the cursor or forge a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    let acts = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(acts) {
        return text.into();
    }
    text.chars().map(|c| if acts(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// `set.txt:7`, followed by the record's id or title if it has one.
pub fn place(record: &Record) -> String {
    let id = record.id().map_or_else(String::new, |id| format!(" ({id})"));
    printable(&format!("{}:{}{id}", record.source(), record.line())).into_owned()
}

/// Why a record is not a board, over several lines, with a caret under the place.
pub fn point_at(record: &Record, invalid: &Invalid) -> String {
    let reason = printable(invalid.reason());
    let heading = format!(
        "{}:{}:{}: {}: {reason}\n",
        printable(record.source()),
        invalid.line(),
        invalid.column(),
        paint(BAD, "invalid")
    );
    let Some((text, span)) = invalid.snippet().filter(|(text, span)| text.get(span.clone()).is_some()) else {
        return heading + &invalid.hint().map_or_else(String::new, |hint| format!("  help: {}\n", printable(hint)));
    };
    let parts = [&text[..span.start], &text[span.clone()], &text[span.end..]].map(|part| part.replace('\t', " "));
    let [before, marked, after] = parts.each_ref().map(|part| printable(part));
    let caret = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    let snippet = Snippet::source(format!("{before}{marked}{after}")).line_start(invalid.line() as usize);
    let help = invalid.hint().map(|hint| Level::HELP.message(printable(hint)));
    let group = annotate_snippets::Group::with_level(Level::ERROR).element(snippet.annotation(caret)).elements(help);
    let renderer = if colour() { Renderer::styled() } else { Renderer::plain() };
    format!("{heading}{}\n", renderer.render(&[group]))
}
