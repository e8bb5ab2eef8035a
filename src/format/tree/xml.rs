//! XML, as the same tree as JSON: an element's attributes and children are its members, and children of one name a list.

use super::{
    stream::{Io, Stream},
    syntax::{MAX_DEPTH, Member, Node, Value},
};
use crate::format::{
    buffer::{Buffer, MAX_RECORD},
    cells::stretch,
    decoder::Decoder,
    draft::Leftover,
    error::ReadError,
    record::{Frame, Syntax},
    sink::{self, Sink},
    vocabulary::{normal, puzzle_rank},
};
use itertools::Itertools;
use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};
use std::borrow::Cow;

#[derive(Default)]
pub(in crate::format) struct Scanner(Stream);

struct Parser<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    comments: Vec<&'a str>,
}

/// Why an element is not whole; `None` if the text ends within it.
type Stop = Option<String>;

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        let mut reader = Reader::from_str(text);
        let config = reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
        Self { text, reader, comments: Vec::new() }
    }

    fn end(&self) -> usize {
        self.text.floor_char_boundary(self.reader.buffer_position() as usize)
    }

    /// The next event, with its text.
    fn event(&mut self) -> Result<(Event<'a>, &'a str), Stop> {
        let start = self.end();
        match self.reader.read_event() {
            Ok(Event::Eof) | Err(quick_xml::Error::Syntax(_)) => Err(None),
            Ok(event) => Ok((event, &self.text[start..self.end()])),
            Err(error) => Err(Some(error.to_string())),
        }
    }

    /// The slice of the input that a part of an event is.
    fn slice(&self, part: &str) -> &'a str {
        stretch(self.text, part, part)
    }

    fn attributes(&self, tag: &BytesStart) -> Result<Vec<Member<'a>>, Stop> {
        if tag.name().0.contains(['=', '"']) {
            return Err(Some("a tag's name runs into its attribute".into()));
        }
        let mut attributes = tag.attributes();
        let member = |attribute: Result<quick_xml::events::attributes::Attribute, _>| {
            let attribute =
                attribute.map_err(|error: quick_xml::events::attributes::AttrError| Some(error.to_string()))?;
            let raw = self.slice(&attribute.value);
            Ok(Member::new(self.slice(attribute.key.0).into(), text_node(raw, raw)))
        };
        attributes.with_checks(false).map(member).collect()
    }

    /// The element that this tag opens.
    fn element(&mut self, tag: &BytesStart, opening: &'a str, depth: usize) -> Result<Member<'a>, Stop> {
        if depth >= MAX_DEPTH {
            return Err(Some(format!("it is nested deeper than the limit of {MAX_DEPTH} levels")));
        }
        let (name, mut members) = (self.slice(tag.name().0), self.attributes(tag)?);
        let (mut children, mut texts, mut last) = (Vec::new(), Vec::<&str>::new(), opening);
        while !opening.ends_with("/>") {
            let (event, written) = self.event()?;
            last = written;
            match event {
                Event::Start(inner) | Event::Empty(inner) => children.push(self.element(&inner, written, depth + 1)?),
                Event::End(end) if end.name().0 == name => break,
                Event::End(end) => return Err(Some(format!("</{}> closes nothing", end.name().0))),
                Event::Text(_) | Event::GeneralRef(_) => texts.push(written),
                Event::CData(data) => texts.push(self.slice(&data)),
                Event::Comment(comment) => self.comments.push(self.slice(&comment)),
                _ => {}
            }
        }
        let raw = stretch(self.text, opening, last);
        let is_row = |child: &Member| matches!(&*child.name, "row" | "line" | "r") && child.node.scalar().is_some();
        let rows = children.extract_if(.., |child| is_row(child)).map(|row| row.node.text().to_owned()).join("\n");
        let text = match texts[..] {
            _ if !rows.is_empty() => Node { raw, value: Value::Text(rows.into()) },
            [only] => text_node(raw, only.trim()),
            _ => Node { raw, value: Value::Text(text_node(raw, texts.concat().trim()).text().to_owned().into()) },
        };
        if members.is_empty() && children.is_empty() {
            return Ok(Member::new(name.into(), text));
        } else if !text.text().is_empty() {
            members.push(Member::new(if puzzle_rank(&normal(name)).is_some() { name } else { "text" }.into(), text));
        }
        members.extend(self.grouped(children));
        Ok(Member::new(name.into(), Node { raw, value: Value::Object(members) }))
    }

    /// Children of one name as a list. An element for each cell is a program's own scheme, which may imply rules.
    fn grouped(&self, children: Vec<Member<'a>>) -> Vec<Member<'a>> {
        let is_cell = |child: &Member| child.name.starts_with("cell") || child.name == "field";
        let mut groups = children
            .into_iter()
            .filter(|child| !is_cell(child) || child.node.text().len() > 80)
            .into_group_map_by(|child| child.key.clone());
        let list = |(key, mut same): (Cow<'a, str>, Vec<Member<'a>>)| match &same[..] {
            [first, .., last] => {
                let raw = stretch(self.text, first.node.raw, last.node.raw);
                Member::new(key, Node { raw, value: Value::List(same.into_iter().map(|it| it.node).collect()) })
            }
            _ => same.remove(0),
        };
        groups.drain().map(list).sorted_by_key(|member| member.node.raw.as_ptr()).collect()
    }
}

fn text_node<'a>(raw: &'a str, text: &'a str) -> Node<'a> {
    Node { raw, value: Value::Text(unescape(text).unwrap_or(text.into())) }
}

impl sink::Scanner for Scanner {
    fn step(&mut self, buffer: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError> {
        if buffer.is_complete() && buffer.rest().trim().is_empty() && self.0.depth() == 0 {
            return Ok(false);
        }
        match self.front(&mut Io { buffer, decoder, sink })? {
            Ok(length) => buffer.advance(length),
            Err(None) if !buffer.is_complete() => buffer.grow("a tag or text")?,
            Err(why) => {
                let why = why.unwrap_or_else(|| "it is cut short".into());
                return Err(ReadError::at(buffer.place().line, format!("the XML is broken: {why}")));
            }
        }
        Ok(true)
    }

    fn why_empty(&self) -> Option<String> {
        Some(
            "no attribute or text in this XML has the cells of a grid, and an element for each cell is not read".into(),
        )
    }
}

impl Scanner {
    /// Takes what stands at the front of the text, and returns its length.
    fn front(&mut self, io: &mut Io) -> Result<Result<usize, Stop>, ReadError> {
        let (rest, depth) = (io.buffer.rest(), self.0.depth());
        let mut parser = Parser::new(rest);
        let (event, written) = match parser.event() {
            Ok((_, written)) if written.len() == rest.len() && !io.buffer.is_complete() => return Ok(Err(None)),
            Ok(event) => event,
            Err(stop) => return Ok(Err(stop)),
        };
        match event {
            Event::Start(tag) | Event::Empty(tag) => {
                if depth == 0 {
                    io.sink.begin("XML", || frame(&tag));
                }
                match (parser.element(&tag, written, depth), parser.attributes(&tag)) {
                    (Ok(element), _) => {
                        return self.0.take(element, true, &parser.comments, io).map(|()| Ok(parser.end()));
                    }
                    (Err(None), _) if !io.buffer.is_complete() && rest.len() <= MAX_RECORD => return Ok(Err(None)),
                    // The records in a root that is large, broken or cut short are still worth having.
                    (Err(stop), Ok(attributes))
                        if depth == 0 || stop.is_none() && !io.buffer.is_complete() && depth < 4 =>
                    {
                        self.0.enter(None, tag.name().0, None, io)?;
                        attributes.into_iter().try_for_each(|attribute| self.0.take(attribute, true, &[], io))?;
                    }
                    (Err(stop), _) => return Ok(Err(stop)),
                }
            }
            Event::End(tag) if tag.name().0 == self.0.level().closer => self.0.leave(io)?,
            Event::End(tag) => return Ok(Err(Some(format!("</{}> closes nothing", tag.name().0)))),
            Event::Comment(_) => {
                io.sink.hold(Leftover::settled(Leftover::in_text(written, "a comment"), io.buffer.place()))
            }
            Event::Text(_) if !written.trim().is_empty() => {
                self.0.take(Member::field("text", written.trim()), true, &[], io)?
            }
            _ => {}
        }
        Ok(Ok(written.len()))
    }
}

/// A copy keeps the root's name, by which the program that wrote it knows its files.
fn frame(root: &BytesStart) -> Frame {
    let name = root.name().0;
    let name = if puzzle_rank(&normal(name)).is_some() { "puzzles" } else { name };
    let head = format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<{name}>\n");
    Frame { syntax: Syntax::Xml, head, tail: format!("</{name}>\n"), line_end: "" }
}
