//! XML: every attribute or text that holds a grid is a puzzle, as in OpenSudoku's `<game data="..."/>`.

use super::{
    Invalid, MAX_DEPTH, MAX_RECORD, ReadError,
    buffer::Buffer,
    decoder::Decoder,
    embedded::{self, Look},
    error::{Place, quoted},
    json,
    record::{Details, Found, Frame},
    sink::{self, Sink},
    vocabulary,
};
use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};

struct Element {
    name: String,
    start_tag: String,
    line: u64,
    offset: u64,
    /// Its own text, and that of its `row` elements, one a line.
    text: String,
    id: Option<String>,
}

/// A record that waits for the end of its parent, in case its solution follows.
struct Pending {
    found: Found,
    line: u64,
    offset: u64,
    text: String,
}

#[derive(Default)]
pub(super) struct Scanner {
    open: Vec<Element>,
    pending: Option<Pending>,
    /// The line and offset of the last record.
    latest: (u64, u64),
    /// The name of the element that held it.
    holder: String,
    has_cells: bool,
}

impl sink::Scanner for Scanner {
    fn step(&mut self, buffer: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError> {
        let outcome = self.event(buffer, decoder, sink);
        if !matches!(outcome, Ok(true)) {
            self.flush(decoder, sink);
        }
        outcome
    }

    fn why_empty(&self) -> String {
        if self.has_cells {
            return "this XML has an element for each cell, in a program's own scheme that may imply rules; \
                    a grid must be one attribute or text, as in OpenSudoku"
                .into();
        }
        "no attribute or text in this XML has the cells of a grid".into()
    }
}

impl Scanner {
    fn event(&mut self, buffer: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError> {
        let place = buffer.place();
        let mut reader = Reader::from_str(place.text);
        let config = reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
        let event = reader.read_event();
        let mark = if place.text.starts_with('\u{feff}') { 3 } else { 0 };
        let length = (reader.buffer_position() as usize + mark).min(place.text.len());
        if (event.is_err() || length == place.text.len()) && !buffer.is_complete() {
            return buffer.grow()?.then_some(true).ok_or_else(|| buffer.too_long("a tag or text"));
        }
        let broken =
            |reason: String| ReadError::at(place.line, format!("the XML is broken: {}", reason.escape_debug()));
        let here = Place { text: place.text.get(..length).unwrap_or(place.text), ..place };
        match event.map_err(|error| broken(error.to_string()))? {
            Event::Start(tag) => self.start(&tag, here, buffer.offset(), decoder, sink)?,
            Event::Empty(tag) => {
                self.start(&tag, here, buffer.offset(), decoder, sink)?;
                self.end(decoder, sink)?;
            }
            Event::End(tag) if self.open.last().is_some_and(|open| open.name == tag.name().0) => {
                self.end(decoder, sink)?
            }
            Event::End(tag) => return Err(broken(format!("</{}> closes nothing", tag.name().0))),
            Event::Text(text) => self.add_text(&text),
            Event::CData(text) => self.add_text(&text),
            Event::GeneralRef(name) => {
                self.add_text(&quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap_or("&".into()))
            }
            Event::Eof => {
                return self
                    .open
                    .last()
                    .map_or(Ok(false), |open| Err(broken(format!("it is cut short inside <{}>", open.name))));
            }
            _ => {}
        }
        buffer.advance(here.text.len());
        Ok(true)
    }

    fn add_text(&mut self, text: &str) {
        if let Some(element) = self
            .open
            .last_mut()
            .filter(|element| element.text.len() <= MAX_RECORD && !(element.text.is_empty() && text.trim().is_empty()))
        {
            element.text.push_str(text);
        }
    }

    fn start(
        &mut self,
        tag: &BytesStart,
        place: Place,
        offset: u64,
        decoder: &mut Decoder,
        sink: &mut Sink,
    ) -> Result<(), ReadError> {
        let name = tag.name().0;
        let normal = vocabulary::normal(name);
        if self.open.len() == MAX_DEPTH {
            return Err(ReadError::at(
                place.line,
                format!("the XML is nested deeper than the limit of {MAX_DEPTH} levels"),
            ));
        }
        self.has_cells |= normal.starts_with("cell") || normal.starts_with("field") || normal == "td";
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute =
                attribute.map_err(|error| ReadError::at(place.line, format!("the XML is broken: {error}")))?;
            let value = if attribute.value.contains('&') {
                attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or_else(|_| attribute.value.clone())
            } else {
                attribute.value
            };
            attributes.push((attribute.key.0, value));
        }
        let pairs: Vec<(&str, &str)> = attributes.iter().map(|(key, value)| (*key, &**value)).collect();
        for &(key, value) in pairs.iter().chain(&[(name, "")]) {
            self.refuse_rule(key, value, place.line)?;
        }
        let id = pairs
            .iter()
            .filter_map(|(key, value)| Some((vocabulary::id_rank(&vocabulary::normal(key))?, *value)))
            .min();
        let id = id.map(|(_, id)| id.to_owned());
        self.open.push(Element {
            name: name.into(),
            start_tag: place.text.into(),
            line: place.line,
            offset,
            text: String::new(),
            id: id.clone(),
        });
        if let Some(mut found) = from_attributes(&normal, &pairs, decoder) {
            found.details.id = id;
            let text = if place.text.ends_with("/>") { place.text.into() } else { format!("<{}/>", &**tag) };
            self.hold(name, Pending { found: found.settled(place), line: place.line, offset, text }, decoder, sink);
        }
        Ok(())
    }

    /// Variants in XML follow each program's own scheme, so they are not read, and must not pass for classic puzzles.
    fn refuse_rule(&mut self, name: &str, value: &str, line: u64) -> Result<(), ReadError> {
        let normal = vocabulary::normal(name);
        let is_stated = match vocabulary::is_kind(&normal) {
            true => vocabulary::variant_in(value).is_some() || value.eq_ignore_ascii_case("x"),
            false => json::is_rule(&normal) && !matches!(value, "false" | "0") && !normal.contains("box"),
        };
        if is_stated {
            self.pending = None;
            return Err(ReadError::at(
                line,
                format!("{} states a variant, and variants are not read from XML; use the JSON form", quoted(name)),
            ));
        }
        Ok(())
    }

    fn end(&mut self, decoder: &mut Decoder, sink: &mut Sink) -> Result<(), ReadError> {
        let Some(element) = self.open.pop() else { return Ok(()) };
        let is_barren = element.name == self.holder && self.latest.1 < element.offset;
        if element.text.is_empty() && !is_barren {
            return Ok(());
        }
        let (name, text) = (vocabulary::normal(&element.name), element.text.trim());
        self.refuse_rule(&name, text, element.line)?;
        if matches!(name.as_str(), "row" | "line" | "r") && embedded::look(text, &decoder.options).is_none() {
            self.add_text(&format!("{text}\n"));
            return Ok(());
        }
        let place = Place::new(text, element.line);
        let written = match element.start_tag.ends_with("/>") {
            true => element.start_tag.clone(),
            false => format!("{}{}</{}>", element.start_tag, quick_xml::escape::escape(text), element.name),
        };
        let is_meant = match is_barren {
            true => vocabulary::is_surely_puzzle(&name) || name == "game",
            false => vocabulary::is_surely_puzzle(&name) && text.len() >= 4,
        };
        let unsolved = self.pending.as_mut().filter(|pending| pending.found.details.solution.is_none());
        match (embedded::look_or_fragment(text, &decoder.options), unsolved) {
            (None, _) if matches!(name.as_str(), "name" | "title" | "description") => {
                decoder.suspect(text, "a title or description")
            }
            (None, _) if !is_meant => {}
            (_, Some(pending)) if vocabulary::is_solution(&name) => {
                pending.found.details.solution = Some(embedded::grid(text, decoder));
                pending.found.faults().for_each(|fault| fault.settle(place));
                pending.text.push_str(&written);
            }
            _ => {
                let mut found = embedded::read(text, decoder).settled(place);
                found.details.id = element.id.or_else(|| self.open.last()?.id.clone());
                let pending = Pending { found, line: element.line, offset: element.offset, text: written };
                self.hold(&element.name, pending, decoder, sink);
            }
        }
        Ok(())
    }

    fn hold(&mut self, holder: &str, mut pending: Pending, decoder: &mut Decoder, sink: &mut Sink) {
        self.flush(decoder, sink);
        holder.clone_into(&mut self.holder);
        if sink.seen == 0 {
            let root = self.open.first().filter(|root| root.offset != pending.offset);
            let (start, name) = root.map_or(("<puzzles>", "puzzles"), |root| (&root.start_tag, &root.name));
            let (head, tail) =
                (format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{start}\n"), format!("</{name}>\n"));
            sink.begin("XML".into(), Frame { kind: "XML".into(), head, tail, ..Frame::default() });
        }
        // An element's own text is whole only after the records inside it, and must not be placed before them.
        self.latest = self.latest.max((pending.line, pending.offset));
        (pending.line, pending.offset) = self.latest;
        self.pending = Some(pending);
    }

    fn flush(&mut self, decoder: &mut Decoder, sink: &mut Sink) {
        if let Some(Pending { found, line, offset, text }) = self.pending.take() {
            sink.push(decoder, found, line, offset, text);
        }
    }
}

/// The record in the attributes of one element.
fn from_attributes(element: &str, attributes: &[(&str, &str)], decoder: &mut Decoder) -> Option<Found> {
    let names: Vec<String> = attributes.iter().map(|(key, _)| vocabulary::normal(key)).collect();
    let looks: Vec<Option<Look>> =
        attributes.iter().map(|(_, value)| embedded::look_or_fragment(value, &decoder.options)).collect();
    let indices = || 0..attributes.len();
    let puzzle = match decoder.options.column.as_deref().map(vocabulary::normal) {
        Some(wanted) => names.iter().position(|name| *name == wanted)?,
        None => {
            let is_meant = |&index: &usize| looks[index].is_some() || element == "game" && names[index] == "data";
            let rank = |&index: &usize| {
                (vocabulary::is_solution(&names[index]), vocabulary::puzzle_rank(&names[index]).unwrap_or(usize::MAX))
            };
            indices().filter(is_meant).min_by_key(rank)?
        }
    };
    let value = attributes[puzzle].1;
    if value.starts_with("version:") || looks.contains(&Some(Look::Map)) {
        return Some(
            Invalid::at(value, "a saved game or a variant in a program's own scheme, expected the cells of a puzzle")
                .into(),
        );
    }
    let board = embedded::read(value, decoder).board;
    let solution = indices().find(|&index| {
        index != puzzle
            && looks[index].is_some()
            && (vocabulary::is_solution(&names[index]) || looks[index] == Some(Look::Full))
    });
    let is_rival = |&index: &usize| {
        let is_known = index == puzzle || Some(index) == solution || vocabulary::puzzle_rank(&names[index]).is_some();
        !is_known && looks[index] == Some(Look::Puzzle) && decoder.options.column.is_none()
    };
    if let Some(rival) = indices().find(is_rival) {
        decoder.notes.rival("attribute", attributes[rival].0);
    }
    let others = indices()
        .filter(|&index| index != puzzle && Some(index) != solution && vocabulary::id_rank(&names[index]).is_none());
    let details = Details {
        id: None,
        fields: others.map(|index| (attributes[index].0.into(), attributes[index].1.into())).collect(),
        solution: solution.map(|index| embedded::grid(attributes[index].1, decoder)),
        clues: indices()
            .filter(|&index| vocabulary::is_clue_count(&names[index]))
            .find_map(|index| vocabulary::count(attributes[index].1)),
    };
    Some(Found { board, details })
}
