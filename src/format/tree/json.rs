//! JSON and JSON Lines. A value within the limit is searched whole, and a larger or broken one is entered.

use super::{
    rules,
    stream::{Io, Stream},
    syntax::{self, MAX_DEPTH, Member, Node, Parser, Stop},
    value,
};
use crate::format::{
    buffer::{Buffer, MAX_RECORD, MAX_WHOLE, lines},
    cells::{self, is_space},
    decoder::Decoder,
    draft::Leftover,
    error::{Invalid, ReadError},
    options::ReadOptions,
    sink::{self, Sink},
    vocabulary::normal,
};
use crate::prose::Variant;
use crate::puzzle::MAX_SIZE;
use jsonc_parser::tokens::Token;
use std::borrow::Cow;

/// Whether a text is JSON, rather than the rows of a grid or a section's title.
pub(in crate::format) fn starts(text: &str, options: &ReadOptions) -> bool {
    let line = lines(text).next().unwrap_or_default();
    if let Some(inner) = text.strip_prefix('{') {
        let mut parser = Parser::new(inner, true);
        return match parser.token() {
            Ok(Token::CloseBrace) | Err(Stop::Short) => true,
            token => token.and_then(|token| parser.key(token)).is_ok(),
        };
    } else if !text.starts_with('[') {
        let string = Some(line).filter(|line| line.starts_with('"') && line.contains("\\n")).and_then(syntax::parse);
        return string.is_some_and(|string| value::look_text(string.text(), options).is_some());
    }
    // A name in brackets is a section, a forum's tag or a link; a matrix whose rows end in semicolons is a grid.
    let first = line.trim_start_matches(['[', ' ']);
    let is_word =
        first.starts_with(char::is_alphabetic) && !["null", "None", "NaN"].iter().any(|it| first.starts_with(it));
    if is_word || line.trim_end().ends_with(';') || first.starts_with(['.', '_', '*', '?']) {
        return false;
    }
    let whole = syntax::parse(line.trim_end().trim_end_matches(','));
    let Some(items) = whole.as_ref().and_then(Node::items) else { return !line.contains(';') || line.contains('"') };
    items.is_empty()
        || !items.iter().all(|item| item.scalar().is_some_and(|text| text.len() < 16))
        || items.len() > MAX_SIZE + 2 && items.iter().any(|item| item.raw.starts_with(['"', '\'']))
}

#[derive(Default)]
pub(in crate::format) struct Scanner(Stream);

impl sink::Scanner for Scanner {
    fn step(&mut self, buffer: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError> {
        let rest = buffer.rest().trim_start_matches(|c| is_space(c) || c == ',' || c == ';');
        // A CR at the very end may be the first half of a CRLF.
        let held = usize::from(rest.is_empty() && buffer.rest().ends_with('\r') && !buffer.is_complete());
        buffer.advance(buffer.rest().len() - rest.len() - held);
        let used = match buffer.rest().trim_start() {
            "" if buffer.is_complete() && self.0.depth() == 0 => return Ok(false),
            "" if buffer.is_complete() => return Err(syntax_error(buffer, &Stop::Short)),
            "" => None,
            _ => self.front(&mut Io { buffer, decoder, sink })?,
        };
        match used {
            Some(length) => buffer.advance(length),
            None => buffer.grow_within(self.limit(buffer), "a value")?,
        }
        Ok(true)
    }

    fn why_empty(&self) -> Option<String> {
        Some("no string or array in this JSON has the cells of a grid, or none under the key that was asked for".into())
    }
}

impl Scanner {
    /// The outermost object may be a table by columns, which can only be read whole.
    fn limit(&self, buffer: &Buffer) -> usize {
        if self.0.depth() == 0 && buffer.rest().starts_with('{') { MAX_WHOLE } else { MAX_RECORD }
    }

    /// Takes what stands at the front of the text, and returns its length; `None` if more text is needed.
    fn front(&mut self, io: &mut Io) -> Result<Option<usize>, ReadError> {
        let (rest, complete) = (io.buffer.rest(), io.buffer.is_complete());
        let is_bare = self.0.depth() == 0 && !rest.starts_with(['[', '{', '"', '\'']);
        if !self.0.level().closer.is_empty() && rest.starts_with(&self.0.level().closer) {
            return self.0.leave(io).map(|()| Some(1));
        } else if !is_bare && !rest.starts_with(['/', '#', '%', '`']) {
            return self.value(io);
        }
        let end = if rest.starts_with("/*") { rest.find("*/").map(|end| end + 2) } else { rest.find(['\n', '\r']) };
        let Some(line) = end.or(complete.then_some(rest.len())).map(|end| &rest[..end]) else { return Ok(None) };
        if cells::is_comment(line) {
            io.sink.hold(Leftover::settled(Leftover::in_text(line, "a comment"), io.buffer.place()));
        } else {
            // Our own text has a line of JSON only for a puzzle that needs one.
            self.0.take_line(value::read_text(line, io.decoder), line, io);
        }
        Ok(Some(line.len()))
    }

    fn value(&mut self, io: &mut Io) -> Result<Option<usize>, ReadError> {
        let (rest, is_keyed) = (io.buffer.rest(), self.0.level().closer == "}");
        let mut parser = Parser::new(rest, io.buffer.is_complete());
        let (mut key, mut start) = (Cow::Borrowed(""), None);
        let node = parser.token().and_then(|mut token| {
            if is_keyed {
                (key, token) = (parser.key(token)?, parser.token()?);
            }
            start = Some(parser.start());
            parser.value(token, self.0.depth())
        });
        match node {
            Ok(node) => {
                self.0.take(Member::new(key, node), is_keyed, &parser.comments, io).map(|()| Some(parser.end()))
            }
            Err(Stop::Short) if !io.buffer.is_complete() && rest.len() <= self.limit(io.buffer) => Ok(None),
            Err(stop) => self.recover(is_keyed.then_some(&key), start, &stop, io).map(Some),
        }
    }

    /// Deals with a value that is too large or broken, and returns how much of the text that used.
    fn recover(
        &mut self,
        key: Option<&str>,
        start: Option<usize>,
        stop: &Stop,
        io: &mut Io,
    ) -> Result<usize, ReadError> {
        let (rest, is_large) = (io.buffer.rest(), matches!(stop, Stop::Short) && !io.buffer.is_complete());
        if let Some(line) = self.broken_line(rest, io.buffer.is_complete()) {
            let (at, reason) = describe(stop, line);
            self.0.take_line(Invalid::at(&line[at..], reason).into(), line, io);
            return Ok(line.len());
        }
        // The records before a syntax error are still worth having, but a broken record is not searched for parts.
        let name = key.map(normal).unwrap_or_default();
        let is_rule = rules::is_rule(&name) && Variant::named(&name).is_none_or(|_| name.contains("cage"));
        let (start, closer) =
            match start.filter(|_| !matches!(stop, Stop::Deep) && !is_rule).map(|at| (at, &rest[at..])) {
                Some((start, value)) if value.starts_with('[') => (start, "]"),
                Some((start, value)) if value.starts_with('{') && (is_large || self.0.level().closer != "]") => {
                    (start, "}")
                }
                _ if is_large => {
                    return Err(ReadError::at(
                        io.buffer.place().line,
                        "a value is longer than the limit of 1 MiB for a record",
                    ));
                }
                _ => return Err(syntax_error(io.buffer, stop)),
            };
        let broken = matches!(stop, Stop::Expected(..)).then(|| {
            let (at, reason) = describe(stop, rest);
            let mut invalid = Invalid::at(&rest[at..], reason);
            invalid.spot_mut().settle(io.buffer.place());
            invalid
        });
        self.0.enter(key, closer, broken, io).map(|()| start + 1)
    }

    /// The first line, if the file has a value on each line and this one is broken.
    fn broken_line<'a>(&mut self, rest: &'a str, complete: bool) -> Option<&'a str> {
        let mut all = lines(rest).filter(|line| !line.trim().is_empty());
        let (line, next) = (all.next()?, all.next());
        let is_whole =
            |line: &str| !line.starts_with(is_space) && syntax::parse(line).is_some_and(|it| it.raw.len() > 32);
        let is_among_lines = self.0.level().holds_records && (next.is_some() || complete)
            || next.is_some_and(is_whole) && line.len() > 16 && !line.trim_end().ends_with(',');
        (self.0.depth() == 0 && is_among_lines).then_some(line)
    }
}

/// Where in the text the fault is, and what it is.
fn describe(stop: &Stop, text: &str) -> (usize, String) {
    match *stop {
        Stop::Deep => (0, format!("the JSON is nested deeper than the limit of {MAX_DEPTH} levels")),
        Stop::Expected(at, what) if at <= text.len() => {
            (text.floor_char_boundary(at), format!("the JSON is broken: expected {what}"))
        }
        _ => (text.trim_end().len(), "the JSON is cut short: a bracket or a quote is never closed".into()),
    }
}

fn syntax_error(buffer: &Buffer, stop: &Stop) -> ReadError {
    let (at, reason) = describe(stop, buffer.rest());
    let place = buffer.place().advanced(at);
    match stop {
        Stop::Expected(..) => ReadError::at(place.line, format!("{reason} in column {}", place.column + 1)),
        _ => ReadError::at(place.line, reason),
    }
}
