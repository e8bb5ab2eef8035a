//! The rows of a table as records.

use super::survey::Table;
use crate::format::{
    board::Look,
    buffer::{self, Buffer, Line, line_end, lines},
    cells::{self, may_be_map, nine},
    csv,
    decoder::Decoder,
    draft::{Draft, Kind, Leftover},
    error::{Invalid, Place, ReadError, Setting, quoted},
    options::ReadOptions,
    plain::{self, Plain},
    record::{Details, Field, Frame, Parse, Syntax, Want},
    sink::{self, Sink},
    tree::{
        keys, rules, search,
        syntax::{Member, Node},
        value::look_text,
    },
    vocabulary,
};
use itertools::Itertools;
use std::sync::Arc;

impl Table {
    fn name(&self, column: usize) -> String {
        let name = self.names.get(column).map(|(name, _)| name).filter(|name| !name.is_empty());
        name.map_or_else(|| format!("column {}", column + 1), |name| format!("column {}", quoted(name)))
    }

    /// Hands the row's fields, under their names, to `read`.
    fn with_members<T>(&self, row: &Line, read: impl FnOnce(&[Member]) -> T) -> T {
        let values = row.fields.iter().map(|field| csv::value(row.text, field)).collect_vec();
        let member = |(at, value)| {
            let (key, name) = self.names.get(at).map_or(("", ""), |(key, name): &(String, String)| (key, name));
            Member { key: key.into(), name: name.into(), node: Node::field(value) }
        };
        read(&values.iter().map(|value| &**value).enumerate().map(member).collect_vec())
    }

    fn draft(&self, row: &Line, decoder: &mut Decoder) -> Draft {
        let mut draft = self.with_members(row, |members| search::draft(members, &self.roles, &[], row.text, decoder));
        if let Some(invalid) = self.fault(row, decoder) {
            draft.board = Err(invalid);
        }
        draft
    }

    /// What is wrong with the row as a row: it lacks the puzzle, or has taken in another row.
    fn fault(&self, row: &Line, decoder: &Decoder) -> Option<Invalid> {
        let (fields, puzzle) = (&row.fields, self.roles.puzzle[0]);
        if self.roles.puzzle.len() > 1 {
            let surplus = fields.iter().skip(self.width).find(|field| !field.is_empty() && !self.names.is_empty());
            let is_uneven = (fields.len() != self.width && fields.contains(&"") || fields.len() + 9 < self.width)
                && fields.len() >= self.roles.puzzle.len();
            let uneven = || Invalid::at(row.text, format!("{} fields, expected {}", fields.len(), self.width));
            return surplus
                .map(|field| Invalid::at(field, "the row has more fields than the header"))
                .or(is_uneven.then(uneven).filter(|_| fields.len() != self.width + 1 || !self.has_trailing_delimiter));
        }
        let Some(text) = fields.get(puzzle).filter(|field| !field.is_empty()) else {
            let reason = format!("the row has no puzzle under {}", self.name(puzzle).trim_start_matches("column "));
            return Some(Invalid::at(fields.get(puzzle).unwrap_or(&row.text), reason));
        };
        let is_gap = |c: char| !cells::is_numeral(c) && !c.is_ascii_uppercase();
        let length = text.split(is_gap).map(str::len).max().unwrap_or(0).max(16);
        let boards = || row.text.split(is_gap).map(|run| run.len() / length).sum::<usize>();
        let known = 1
            + self.roles.solution.len()
            + self.roles.others.iter().filter(|&&at| fields.get(at).is_some_and(|it| !it.contains('"'))).count()
            + self.roles.maps.len()
            + self.roles.answer.iter().len();
        // Rows that a quote has taken in have a puzzle where every row has.
        let is_row = |line: &str| {
            let fields = csv::fields(line, self.delimiter);
            let is_puzzle =
                fields.get(puzzle).is_some_and(|field| look_text(field, &decoder.options) == Some(Look::Puzzle));
            fields.len() == self.width && self.width > 1 && is_puzzle
        };
        let swallowed = fields
            .iter()
            .filter(|_| row.framed.is_none())
            .flat_map(|field| lines(field).skip(1))
            .find(|line| is_row(line));
        if fields.len() > self.width && boards() > known {
            let reason = format!("{} fields with more than one puzzle, expected {}", fields.len(), self.width);
            Some(Invalid::at(row.text, reason).hinting("two rows have run together"))
        } else if let Some(line) = swallowed {
            Some(Invalid::at(line, "a quote takes in the rows below it, which were not read"))
        } else {
            let is_missing = |&at: &usize| fields.get(at).and_then(|it| look_text(it, &decoder.options)).is_none();
            let is_short = fields.len() != self.width && self.roles.solution.first().is_some_and(is_missing);
            let is_cut = fields[..puzzle].iter().any(|field| cells::is_fragment(field));
            ((is_short || is_cut) && look_text(text, &decoder.options) == Some(Look::Full))
                .then(|| Invalid::lone_solution(row.text))
        }
    }

    /// The details of a row that the fast path took; at least the one that is wanted.
    fn details(&self, place: Place, want: Want) -> Details {
        let row = || Line {
            text: place.text,
            number: place.line,
            fields: csv::fields(place.text, self.delimiter),
            ..Line::default()
        };
        let value = |at: usize| row().fields.get(at).filter(|it| !it.is_empty()).map(|it| csv::value(place.text, it));
        match want {
            Want::Id => Details { id: self.roles.id.and_then(value).map(String::from), ..Details::default() },
            Want::Clues => Details {
                clues: self.roles.clues.and_then(value).and_then(|it| vocabulary::count(&it)),
                ..Details::default()
            },
            Want::Fields => Details {
                fields: self.with_members(&row(), |members| self.roles.fields(members)),
                ..Details::default()
            },
            Want::All => self.draft(&row(), &mut Decoder::default()).settled(place).details,
        }
    }

    /// Whether the row is no record: empty, a comment, the header again, or a total.
    fn is_filler(&self, row: &Line, decoder: &mut Decoder) -> bool {
        let (text, puzzle) = (row.text, self.roles.puzzle[0]);
        let field = row.fields.get(puzzle).copied().unwrap_or_default();
        // An id may start with the mark of a comment, as in `#2`.
        let has_id = row.fields.len() == self.width && !row.fields[0].contains(' ') && row.fields[0].len() > 1;
        let is_record = puzzle > 0 && (has_id || look_text(field, &decoder.options).is_some());
        let is_header =
            !self.names.is_empty() && row.fields.iter().zip(&self.names).all(|(field, (name, _))| field == name);
        let is_empty = !text.contains(|c: char| c.is_alphanumeric() || ".?_*".contains(c));
        let first = vocabulary::normal(row.fields.iter().find(|field| !field.is_empty()).unwrap_or(&""));
        let is_total = matches!(&*first, "total" | "totals" | "sum" | "average") && field.len() < 16;
        if is_total {
            decoder.notes.remark("total", || format!("the total on line {} is no record", row.number));
        }
        is_total || is_empty || is_header || cells::is_comment(text) && !text.starts_with(';') && !is_record
    }
}

/// What the fast path needs to know a row like those that have been read.
#[derive(Clone, Copy)]
struct Pattern {
    blank: u8,
    /// The shortest and the longest such row. One that is shorter or longer by a board needs a closer look.
    lengths: (usize, usize),
    /// A bit for each of the first columns whose text the gate would not look at.
    aside: u64,
}

impl Pattern {
    #[inline(always)]
    fn find(self, table: &Table, text: &str) -> Option<Plain> {
        const SLACK: usize = 40;
        let (rest, delimiter) = (text.as_bytes(), table.delimiter);
        let end = memchr::memchr2(b'\n', b'\r', rest)?;
        let is_usual = end + SLACK >= self.lengths.0 && end < self.lengths.1 + SLACK && !matches!(rest[0], b'%' | b'/');
        let boards = [Some(table.roles.puzzle[0]), table.roles.solution.first().copied()];
        let (mut places, mut start, mut column) = ([None; 2], 0, 0);
        while start <= end && is_usual {
            let field = &rest[start..end];
            let quotes = usize::from(field.first() == Some(&b'"'));
            let length = match boards.iter().position(|&board| board == Some(column)) {
                Some(board) => {
                    places[board] = Some(start + quotes);
                    81 + 2 * quotes
                }
                None if quotes == 0 => field.iter().position(|&byte| byte == delimiter).unwrap_or(field.len()),
                None => field[1..].iter().position(|&byte| byte == b'"')? + 2,
            };
            let is_ended = length == field.len() || *field.get(length)? == delimiter;
            let is_looked_at = !boards.contains(&Some(column)) && self.aside >> column.min(63) & 1 == 0;
            if !is_ended
                || quotes == 1 && field[length - 1] != b'"'
                || is_looked_at && !plain::is_harmless(text.get(start..start + length)?)
            {
                return None;
            }
            (start, column) = (start + length + 1, column + 1);
        }
        let start = places[0].filter(|_| places[1].is_some() == boards[1].is_some() && column <= table.width + 1)?;
        let cells = nine(&rest[start..], self.blank).filter(|cells| !may_be_map(cells))?;
        let (length, solution) = (end + line_end(&rest[end..]).len(), places[1].map(u16::try_from).transpose().ok()?);
        Some(Plain { cells, span: 0..end, length, lines: (0, 1), solution })
    }
}

pub(in crate::format) struct Scanner {
    table: Arc<Table>,
    parse: Parse,
    pattern: Option<Pattern>,
    /// Whether even an empty row is a record, as in Parquet.
    is_strict: bool,
    /// Whether some column can state a rule, so that every row needs the gate.
    is_ruled: bool,
    has_begun: bool,
}

impl Scanner {
    pub fn new(table: Table, is_strict: bool) -> Self {
        let table = Arc::new(table);
        let shared = table.clone();
        Self {
            table,
            parse: Arc::new(move |place, want| shared.details(place, want)),
            pattern: None,
            is_strict,
            is_ruled: false,
            has_begun: false,
        }
    }

    /// Passes the titles and the header.
    fn begin(&self, buffer: &mut Buffer, options: &ReadOptions, sink: &mut Sink) {
        let table = &self.table;
        let head = buffer.rest()[..table.start.saturating_sub(buffer.offset()) as usize].to_owned();
        let line_end = buffer::split(buffer.place(), None, true).next().map_or("", |line| line.end);
        let titles = lines(&head).count().saturating_sub(usize::from(!table.names.is_empty()));
        let title = lines(&head).take(titles).map(|line| line.trim_matches(cells::is_separator)).join("\n");
        sink.hold(Leftover::settled(Leftover::in_text(&title, "the title"), Place::new(&title, buffer.place().line)));
        buffer.advance(head.len());
        let place = |columns: &[usize]| match columns.iter().minmax().into_option() {
            Some((first, last)) if first < last => format!("columns {} to {}", first + 1, last + 1),
            _ => table.name(columns[0]),
        };
        let solutions = Some(&table.roles.solution)
            .filter(|it| !it.is_empty())
            .map(|it| format!(" and solutions in {}", place(it)));
        let layout = format!("a table with puzzles in {}{}", place(&table.roles.puzzle), solutions.unwrap_or_default());
        let names = table.names.iter().map(|(name, _)| name.clone()).collect();
        let (width, delimiter) = (table.width, table.delimiter);
        let syntax = Syntax::Table { names, width, delimiter, is_sheet: buffer.is_sheet, options: as_columns(options) };
        let above = if titles > 0 { format!(", from line {}", buffer.place().line) } else { String::new() };
        sink.begin(&(layout + &above), || Frame { syntax, head, line_end, ..Frame::default() });
    }

    /// Lets the fast path take rows like this one, if nothing but its puzzle matters.
    fn learn(&mut self, row: &Line, draft: &Draft, decoder: &Decoder) {
        let (table, roles) = (&self.table, &self.table.roles);
        let is_nine = draft.board.as_ref().is_ok_and(|puzzle| puzzle.as_nine().is_some()) && draft.leftovers.is_empty();
        let is_simple =
            roles.puzzle.len() == 1 && roles.maps.is_empty() && roles.answer.is_none() && roles.others.is_empty();
        let names = || table.names.iter().map(|(_, name)| name);
        let has_rules = || names().any(|name| rules::is_rule(name) || keys::may_state_rule(name) || name == "enforced");
        self.is_ruled = self.is_ruled || self.pattern.is_none() && has_rules();
        if is_nine && is_simple && decoder.is_plain() && !self.is_ruled {
            let (shortest, longest) = self.pattern.map_or((usize::MAX, 0), |pattern| pattern.lengths);
            let lengths = (shortest.min(row.text.len()), longest.max(row.text.len()));
            let aside = names().take(63).positions(|name| vocabulary::is_aside(name)).map(|at| 1 << at).sum();
            self.pattern =
                Some(Pattern { blank: plain::blank_of(row.fields[roles.puzzle[0]].as_bytes()), lengths, aside });
        }
    }
}

/// What the options add to every row's rules, and whether rows may have something unread.
fn as_columns(options: &ReadOptions) -> Vec<Field> {
    let rules = (!options.rules.is_empty()).then(|| Field::text("extra_rules", options.rules.iter().join(" + ")));
    let boxes = options.box_shape.map(|(rows, columns)| Field::text("box_shape", format!("{rows}x{columns}")));
    let arrangement = options.arrangement.map(|it| Field::text("arrangement", it.name()));
    rules
        .into_iter()
        .chain(boxes)
        .chain(arrangement)
        .chain(options.ignore_unread.then(|| Field::text("unread", "")))
        .collect()
}

impl sink::Scanner for Scanner {
    fn step(&mut self, buffer: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.begin(buffer, &decoder.options, sink);
        }
        let table = self.table.clone();
        if let Some(pattern) = self.pattern.filter(|_| sink.leftovers.is_empty())
            && plain::run(buffer, sink, &self.parse, false, |text| pattern.find(&table, text))
        {
            return Ok(true);
        }
        let Some(row) = buffer.lines(Some(table.delimiter)).next() else {
            let is_over = buffer.is_complete() && buffer.rest().is_empty();
            return if is_over { Ok(false) } else { buffer.grow("the row").map(|()| true) };
        };
        if self.is_strict || !table.is_filler(&row, decoder) {
            let mut draft = table.draft(&row, decoder);
            let rival =
                draft.leftovers.iter().find_map(|it| if let Kind::Rival(name) = &it.kind { Some(name) } else { None });
            if let Some(name) = rival.filter(|_| sink.seen == 0) {
                let reason =
                    format!("{} and {} both hold puzzles; choose one", table.name(table.roles.puzzle[0]), quoted(name));
                return Err(ReadError::at(row.number, reason).settled_by(Setting::Column));
            }
            let cell = row.fields.get(table.roles.puzzle[0]).map(|field| cells::offset_in(row.text, field));
            draft.details.sheet_cell = sink.sheet_cell(&row, cell);
            if self.is_strict || !buffer.is_sheet {
                self.learn(&row, &draft, decoder);
            }
            sink.push(decoder, draft, &[], &row, row.text.into());
        } else if cells::is_comment(row.text) {
            sink.hold(Leftover::settled(Leftover::in_text(row.text, "a comment"), row.place()));
        }
        buffer.advance(row.text.len() + row.end.len());
        Ok(true)
    }

    fn why_empty(&self) -> Option<String> {
        None
    }
}
