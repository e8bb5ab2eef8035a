//! What runtimes print when a program crashes.

use itertools::Itertools;

/// How the reports of Python, Rust, Java, .NET, Go, Node, PHP, C++ and the sanitizers start or end.
const MARKS: [&str; 12] = [
    "Traceback (most recent call last)",
    " panicked at ",
    "Exception in thread ",
    "Unhandled exception",
    "Unhandled Exception",
    "\ngoroutine ",
    "\nNode.js v",
    "Fatal error: Uncaught",
    "terminate called ",
    "Sanitizer: ",
    ": runtime error: ",
    "\n\tfrom ",
];
/// A stack overflows wherever it happens to be, so its place says nothing of its cause.
const OVERFLOWS: [&str; 4] = ["RecursionError", "Maximum call stack", "overflowed its stack", "StackOverflow"];

/// Whether the text holds a traceback, a panic or the like.
pub(super) fn is_trace(text: &str) -> bool {
    text.trim_end().contains('\n') && text.lines().any(is_frame) || MARKS.iter().any(|mark| text.contains(mark))
}

/// A line of a stack trace of JavaScript, Java or .NET.
fn is_frame(line: &str) -> bool {
    let ends_in_a_place = line.ends_with(')') || line.rsplit(':').next().is_some_and(|end| end.parse::<u32>().is_ok());
    line.starts_with([' ', '\t']) && line.trim_start().starts_with("at ") && ends_in_a_place
}

pub(super) struct Trace<'a> {
    /// The line that says what went wrong.
    pub headline: &'a str,
    /// The line that says where.
    pub place: Option<&'a str>,
}

impl<'a> Trace<'a> {
    pub fn read(text: &'a str) -> Self {
        let lines = text.lines().filter(|line| !line.trim().is_empty()).collect_vec();
        let is_message = |line: &&&str| !line.starts_with([' ', '\t']);
        let (headline, place) = if let Some(at) = lines.iter().rposition(|line| line.starts_with("  File \"")) {
            (lines[at..].iter().find(is_message), Some(lines[at]))
        } else if let Some(at) = lines.iter().position(|line| line.contains(" panicked at ")) {
            (lines.get(at + 1), lines[at].split(" panicked ").last())
        } else if let Some(at) = lines.iter().position(|line| is_frame(line)) {
            let own = lines[at..].iter().find(|line| is_frame(line) && !line.contains("node:") && line.contains(':'));
            (lines[..at].iter().rfind(is_message), own.copied())
        } else {
            let telling = |line: &&&str| ["Sanitizer", "panic", "rror"].iter().any(|word| line.contains(word));
            (lines.iter().find(telling).or(lines.last()), None)
        };
        Self { headline: headline.map_or("", |line| line.trim()), place: place.map(str::trim) }
    }

    /// What two crashes of one cause have in common, whatever the board was.
    pub fn signature(&self) -> String {
        if let Some(overflow) = OVERFLOWS.iter().find(|overflow| self.headline.contains(**overflow)) {
            return (*overflow).into();
        }
        if let Some(place) = self.place {
            return place.into();
        }
        let unquoted = self.headline.split(['\'', '"', '`']).step_by(2).flat_map(str::split_whitespace);
        let words = unquoted.map(|word| word.trim_end_matches([':', ',']));
        words.filter(|word| word.len() > 1 && word.chars().all(|letter| letter.is_ascii_alphabetic())).join(" ")
    }
}
