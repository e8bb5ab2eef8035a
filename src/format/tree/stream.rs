//! A tree too large to be searched whole is entered, and its values are taken one at a time.

use super::{
    rules,
    search::{self, Hit, Search},
    syntax::Member,
    value,
};
use crate::format::{
    buffer::{Buffer, Line},
    cells::offset_in,
    decoder::Decoder,
    draft::{Draft, Leftover},
    error::{Invalid, Place, ReadError, quoted},
    record::{Field, Frame, Syntax},
    sink::Sink,
    vocabulary::{self, is_solution, normal},
};
use itertools::Itertools;

/// How many values without a puzzle are remembered until one with a puzzle shows them to be bad records.
const MOST_REMEMBERED: usize = 64;
/// A list of so many values beside the puzzles is a column of their table.
const LONG_LIST: usize = 1000;

/// A list, an object or an element that has been entered; or the file itself.
#[derive(Default)]
pub(super) struct Level {
    /// The bracket or the name that closes it.
    pub closer: String,
    key: Option<String>,
    /// The members so far that state rules.
    rules: Vec<Field>,
    /// Whether its values have been one puzzle each.
    pub holds_records: bool,
    /// The line, offset and text of the values before the first puzzle.
    empty: Vec<(u64, u64, String)>,
    seen_before: u64,
    /// The syntax error for which it was entered. Reading by values may step over it, as over a doubled comma.
    broken: Option<Invalid>,
}

#[derive(Default)]
pub(super) struct Stream {
    file: Level,
    levels: Vec<Level>,
}

/// What a scanner steps with.
pub(super) struct Io<'s> {
    pub buffer: &'s Buffer,
    pub decoder: &'s mut Decoder,
    pub sink: &'s mut Sink,
}

impl Stream {
    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    pub fn level(&mut self) -> &mut Level {
        self.levels.last_mut().unwrap_or(&mut self.file)
    }

    pub fn enter(
        &mut self,
        key: Option<&str>,
        closer: &str,
        broken: Option<Invalid>,
        io: &Io,
    ) -> Result<(), ReadError> {
        let mut rules = self.level().rules.clone();
        if let Some(key) = key {
            if is_solution(&normal(key)) && broken.is_none() {
                return Err(by_columns(key, io));
            }
            rules.extend(search::heading(&Member::field(key, "")).as_ref().map(Member::to_field));
        }
        let (closer, key) = (closer.into(), key.map(String::from));
        self.levels.push(Level { closer, key, rules, broken, seen_before: io.sink.seen, ..Level::default() });
        Ok(())
    }

    /// Closes a level. A broken one that gave no record is a bad record.
    pub fn leave(&mut self, io: &mut Io) -> Result<(), ReadError> {
        let Some(Level { broken, key, seen_before, .. }) = self.levels.pop() else { return Ok(()) };
        match (broken, key) {
            // Values above these records can no longer be reported in their order.
            _ if io.sink.seen > seen_before => self.level().empty.clear(),
            (Some(invalid), _) => {
                let text = invalid.snippet().map_or("", |(text, _)| text).to_owned();
                io.begin(false);
                self.level().report_empty(io);
                io.push(invalid.into(), (io.buffer.place().line, io.buffer.offset()), text);
            }
            (None, Some(key)) if self.depth() > 0 => return Err(by_columns(&key, io)),
            _ => {}
        }
        Ok(())
    }

    /// Takes a line of the file that is a record, but no value.
    pub fn take_line(&mut self, draft: Draft, line: &str, io: &mut Io) {
        io.begin(true);
        self.file.report_empty(io);
        io.push(draft.settled(io.buffer.place()), (io.buffer.place().line, io.buffer.offset()), line.into());
    }

    /// Takes a whole value, with the comments that stood in it.
    pub fn take(&mut self, member: Member, is_keyed: bool, comments: &[&str], io: &mut Io) -> Result<(), ReadError> {
        let (raw, is_top, line) = (member.node.raw, self.levels.is_empty(), io.buffer.place().line);
        let level = self.level();
        let stored = level.rules.clone();
        let outer = stored.iter().map(|field| Member::field(&field.name, &field.text)).collect_vec();
        let (outer, mut search) = (outer.iter().collect_vec(), Search::new(io.decoder));
        let mut hits = match &member.node {
            node if is_keyed => {
                let is_board = node.raw.starts_with(['"', '[']) && value::look(node, &search.decoder.options).is_some();
                if is_board && vocabulary::puzzle_rank(&member.name).is_some() {
                    let reason = "the JSON object around this puzzle is broken, or longer than the limit for a record";
                    return Err(ReadError::at(line, reason));
                }
                search.member(&member, &outer)
            }
            node if is_top && node.items().is_some() && value::is_listed(node) => vec![search.bare(node, &[])],
            node => search.value(node, !is_top || level.holds_records, &outer),
        };
        if is_keyed {
            let length = member.node.items().map(<[_]>::len).or(member.node.members().map(<[_]>::len)).unwrap_or(0);
            if if hits.is_empty() { length >= LONG_LIST } else { is_solution(&member.name) } {
                return Err(by_columns(&member.key, io));
            } else if hits.is_empty() && search::is_shared(&member) {
                return level.add_rule(&member, io);
            }
        }
        // Under a numbered key, as in an array, each value should be a puzzle; so should each element of one name.
        let is_element = !is_keyed
            || member.key.contains(|c: char| c.is_ascii_digit())
            || raw.starts_with('<') && level.holds_records;
        if hits.is_empty() && is_element && level.empty.len() < MOST_REMEMBERED {
            level.empty.push((line, io.buffer.offset(), raw[..raw.floor_char_boundary(4096)].into()));
        }
        let is_one = hits.len() == 1 && hits[0].raw.len() == raw.len();
        level.holds_records |= is_one;
        if !hits.is_empty() {
            io.begin(is_top && is_one);
        }
        if level.holds_records {
            level.report_empty(io);
        } else if !hits.is_empty() {
            level.empty.clear();
        }
        let remarks = comments.iter().flat_map(|comment| Leftover::in_text(comment, "a comment"));
        let remarks =
            Leftover::settled(remarks.unique_by(|it| it.spot.offset_in(raw)).take(8).collect(), io.buffer.place());
        hits.iter_mut().for_each(|hit| hit.draft.leftovers.extend(remarks.iter().cloned()));
        io.deliver(hits);
        Ok(())
    }
}

fn by_columns(key: &str, io: &Io) -> ReadError {
    let reason = format!(
        "{} stands apart from the puzzles, and cannot be matched with them in a file that is broken or over the limit \
         of 16 MiB; write a record for each puzzle",
        quoted(key)
    );
    ReadError::at(io.buffer.place().line, reason)
}

impl Level {
    fn report_empty(&mut self, io: &mut Io) {
        for (line, offset, text) in self.empty.drain(..) {
            io.push(Hit::empty(&text).draft.settled(Place::new(&text, line)), (line, offset), text.clone());
        }
    }

    fn add_rule(&mut self, member: &Member, io: &Io) -> Result<(), ReadError> {
        if io.sink.seen > self.seen_before && rules::may_state_rule(member) {
            let reason =
                format!("{} follows puzzles that were read without it; move it above them", quoted(&member.key));
            return Err(ReadError::at(io.buffer.place().line, reason));
        }
        self.rules.retain(|field| field.name != member.key);
        self.rules.push(member.to_field());
        Ok(())
    }
}

impl Io<'_> {
    /// Says what the file is, unless that has been said.
    fn begin(&mut self, is_one_a_line: bool) {
        let (head, tail) = if is_one_a_line { ("", "") } else { ("[\n", "]\n") };
        if self.sink.origin.frame.syntax != Syntax::Xml {
            self.sink.begin("JSON", || Frame {
                syntax: Syntax::Json,
                head: head.into(),
                tail: tail.into(),
                line_end: "",
            });
        }
    }

    fn push(&mut self, draft: Draft, (number, offset): (u64, u64), text: String) {
        self.sink.push(self.decoder, draft, &[], &Line { number, offset, ..Line::default() }, text);
    }

    fn deliver(&mut self, mut hits: Vec<Hit>) {
        let is_xml = self.sink.origin.frame.syntax == Syntax::Xml;
        let (mut place, rest) = (self.buffer.place(), self.buffer.rest());
        hits.sort_by_key(|hit| hit.raw.as_ptr());
        for Hit { mut draft, raw, key } in hits {
            place = place.advanced(offset_in(place.text, raw));
            let text = match key {
                Some(key) if !is_xml => format!("{{{}: {raw}}}", serde_json::Value::from(key)),
                _ => raw.into(),
            };
            draft.details.is_scattered |= is_xml && !raw.starts_with('<') || self.decoder.options.box_shape.is_some();
            let offset = self.buffer.offset() + offset_in(rest, raw) as u64;
            self.push(draft.settled(Place { text: raw, ..place }), (place.line, offset), text);
        }
    }
}
