//! Puzzles as lines and as grids, in any mixture, among titles and comments.

mod assemble;
mod block;
mod columns;
mod entry;
mod extent;
mod habits;
mod heading;
mod line;
mod window;

pub(super) use line::{is_board_line, plain_details, plain_id, read_line};

use super::{
    Invalid, Layout, ReadError, ReadOptions,
    buffer::{Buffer, Line},
    cells::{self, characters, words},
    decoder::Decoder,
    embedded::Look,
    error::quoted,
    plain,
    record::{Extras, Found, Frame},
    sink::{self, Sink},
    vocabulary,
};
use block::Block;
use entry::{Entry, Kind};
use habits::Habits;
use heading::Heading;
use std::{mem, sync::Arc};
use window::{Ahead, Sequel, Window};

/// The [`Frame::kind`] of lines and grids, which can share a file.
pub(super) const TEXT: &str = "lines or grids";

pub(super) struct Scanner {
    window: Window,
    state: State,
}

#[derive(Default)]
struct State {
    habits: Habits,
    heading: Heading,
    /// Whether the last record was a line, and whether it was a 4x4 line.
    after_line: bool,
    after_small_line: bool,
    /// Whether the last sound line had its solution beside it.
    is_paired: bool,
    /// The title of the first record without its number, if it had one.
    series: Option<String>,
    /// The number that heads the file, unless other records have numbers above them too.
    announced: Option<usize>,
    /// Where the last line had its 81 cells and which blank it used, if the fast path can follow it.
    pattern: Option<(usize, u8)>,
}

impl Scanner {
    pub fn new(head: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        Ok(Self { window: Window::default(), state: State { habits: Habits::of(head, options)?, ..State::default() } })
    }
}

impl sink::Scanner for Scanner {
    fn step(&mut self, buffer: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError> {
        let state = &mut self.state;
        if let Some((start, blank)) = state.pattern.filter(|_| self.window.is_empty() && decoder.is_plain())
            && plain::run(
                buffer,
                sink,
                blank,
                || Extras::Line,
                |rest| plain_line(rest.as_bytes(), start, state.is_paired),
            )
        {
            if state.heading.first_text().is_none() {
                state.heading = Heading::default();
            }
            return Ok(true);
        }
        let ahead = &mut Ahead { window: &mut self.window, buffer, decoder };
        match ahead.kind(0) {
            None => {
                ahead.window.failure()?;
                if sink.seen > 0 {
                    state.heading.account(false, false, ahead.decoder);
                    state.announced.into_iter().for_each(|count| doubt_count(count, sink.seen, ahead.decoder));
                }
                return Ok(false);
            }
            Some(Kind::Whole) => state.line(ahead, sink),
            Some(Kind::Row | Kind::Border) => state.rows(ahead, sink)?,
            Some(Kind::Text | Kind::Letters) => state.stray(ahead, sink),
            Some(Kind::Empty | Kind::Comment) => state.pass(ahead, 1),
        }
        Ok(true)
    }

    fn why_empty(&self) -> String {
        match self.state.heading.first_text() {
            Some((_, text))
                if self.state.heading.written.trim() == text.trim()
                    && cells::fields(text)
                        .iter()
                        .any(|name| vocabulary::puzzle_rank(&vocabulary::normal(name)).is_some()) =>
            {
                format!("there is only a header, {}, and no row under it", quoted(text))
            }
            Some((line, text)) => format!(
                "expected a line of 81 cells, a grid, a table, JSON or XML, but line {line} is {}",
                quoted(text)
            ),
            None if self.state.heading.written.trim().is_empty() => "the input is empty".into(),
            None => "there is nothing but comments, borders or a header".into(),
        }
    }
}

/// Where the cells of a line start and where it ends, if nothing else on it can be a puzzle or a rule.
#[inline(always)]
fn plain_line(rest: &[u8], start: usize, is_paired: bool) -> Option<(usize, usize)> {
    let is_gap = |byte: &u8| b" \t,;:|\"'".contains(byte);
    let (id, tail) = (rest.get(..start)?, rest.get(start + 81..)?);
    let is_id = |byte: &u8| byte.is_ascii_hexdigit() || is_gap(byte);
    if start > 0 && !(id.iter().all(is_id) && is_gap(&id[start - 1]) && id[0] != b';') {
        return None;
    }
    match tail.first()? {
        b'\n' | b'\r' => (!is_paired).then_some((start, start + 81)),
        gap if is_gap(gap) => {
            let length = memchr::memchr2(b'\n', b'\r', tail)?;
            let is_solution = |word: &[u8]| {
                plain::cells(word, b'0')
                    .is_some_and(|cells| !cells.contains(&0) && cells[..9].windows(2).all(|pair| pair[0] != pair[1]))
            };
            let solved = || tail.iter().position(|byte| !is_gap(byte)).is_some_and(|at| is_solution(&tail[at..]));
            (if is_paired { (82..82 + 50).contains(&length) && solved() } else { length < 50 })
                .then_some((start, start + 81 + length))
        }
        _ => None,
    }
}

impl State {
    /// Moves lines that are no puzzle into the heading of the next.
    fn pass(&mut self, ahead: &mut Ahead, count: usize) {
        for entry in std::iter::from_fn(|| ahead.window.pop()).take(count) {
            self.after_small_line = false;
            self.pattern = self.pattern.filter(|_| matches!(entry.kind, Kind::Empty));
            self.heading.add(&entry, ahead.decoder);
        }
    }

    /// A line that is neither a puzzle nor part of a grid: a title, or a bad record where a puzzle should stand.
    fn stray(&mut self, ahead: &mut Ahead, sink: &mut Sink) {
        let Some(entry) = ahead.get(0).cloned() else { return };
        let text = entry.line.text();
        if let Some(invalid) = self.remnant(&entry, ahead, sink) {
            let after_line = self.after_line;
            self.deliver_line(ahead, sink, vec![invalid.into()]);
            self.after_line = after_line;
            return;
        }
        let is_remark = text.contains(": ")
            || vocabulary::is_surely_solution(&vocabulary::normal(text))
            || text.trim_end().ends_with(':')
            || ["end", "eof"].iter().any(|word| text.trim().eq_ignore_ascii_case(word));
        let is_bad = match entry.kind {
            Kind::Border => false,
            Kind::Row if entry.header().is_some() => {
                self.after_line && !self.habits.each_titled && entry.widths.characters > 2 && !self.habits.titled
            }
            Kind::Row if entry.widths.characters >= 12 && (entry.widths.words == 1 || line::is_spaced_out(text)) => {
                self.after_line || sink.seen == 0 && text.chars().filter(|&c| cells::is_numeral(c)).count() >= 12
            }
            _ => self.after_line && !self.habits.titled && !self.habits.each_titled && !is_remark,
        };
        match (is_bad, entry.kind) {
            (false, _) => self.pass(ahead, 1),
            (true, Kind::Row) => self.line(ahead, sink),
            (true, _) => {
                let invalid = Invalid::at(text.trim(), format!("{} is not a puzzle", quoted(text)));
                self.deliver_line(ahead, sink, vec![invalid.hinting("start a title or a comment with #").into()]);
            }
        }
    }

    /// The fault, if the line is all that is left of a record: the start of its cells, or its title.
    fn remnant(&self, entry: &Entry, ahead: &mut Ahead, sink: &Sink) -> Option<Invalid> {
        let body = entry.body().trim();
        let last = words(body).last()?;
        if self.series.is_some() && series(body) == self.series && self.is_bare(ahead) {
            return Some(Invalid::at(body, format!("there is no puzzle under {}", quoted(body))));
        }
        let cells: Vec<&str> = words(body).flat_map(characters).collect();
        // A number may be a count or a rating, but none starts with 00, and few are long.
        let is_number = body.parse::<f64>().is_ok() && !body.starts_with("00") && body.len() < 5;
        let is_piece = entry.kind == Kind::Row
            && !is_number
            && cells.iter().all(|cell| cells::suits(cell, 9))
            && cells.iter().any(|cell| cells::is_blank(cell));
        let is_last = entry.line.end.is_empty();
        if !self.after_line && sink.seen > 0 {
            return (is_piece && is_last).then(|| Invalid::at(body, "the file ends within the first row of a grid"));
        }
        let is_cut = match self.after_line {
            true => last == body && !self.habits.each_titled && (is_last || body.starts_with(['0', '.'])),
            false if ahead.kind(1) == Some(Kind::Whole) => {
                let may_be_date =
                    body.contains(['-', ':', '/']) || cells.len() < 12 && body.contains('.') || body.len() == 8;
                entry.header().is_none() && !may_be_date
            }
            false => return None,
        };
        if cells::is_fragment(last) {
            return Some(ahead.decoder.miscount(&characters(last).collect::<Vec<_>>(), last));
        }
        (is_piece && is_cut).then(|| ahead.decoder.miscount(&cells, body))
    }

    /// Whether the next title of the series, or the end, comes before anything that could be a puzzle.
    fn is_bare(&self, ahead: &mut Ahead) -> bool {
        let is_row = |next: &Entry| {
            next.kind == Kind::Row && (next.widths.characters.max(next.widths.fields) >= 4 || next.line.end.is_empty())
        };
        let verdict = |index: usize| match ahead.get(index) {
            None => Some(true),
            Some(next) if next.kind != Kind::Whole && series(next.line.text()) == self.series => Some(true),
            Some(next) => (next.kind == Kind::Whole || is_row(next)).then_some(false),
        };
        (1..6).find_map(verdict) == Some(true)
    }

    fn line(&mut self, ahead: &mut Ahead, sink: &mut Sink) {
        let Some(line) = ahead.get(0).map(|entry| entry.line.clone()) else { return };
        if ahead.decoder.options.layout == Some(Layout::Grid) {
            let invalid =
                Invalid::at(line.text(), "too many cells for a row of a grid").hinting("leave out --from grid");
            return self.deliver_line(ahead, sink, vec![invalid.into()]);
        }
        if let Some((block, label)) = ahead.line_block(0).filter(|_| self.habits.has_sequels) {
            let title = self.heading.text_title().unwrap_or(label);
            let assembly = assemble::assemble(ahead, Sequel { block, title, end: 1 }, self.habits.alternates);
            if assembly.end > 1 {
                return self.deliver_block(ahead, sink, assembly, 0);
            }
        }
        let mut found = read_line(line.text(), ahead.decoder);
        if let [Found { board: Ok(puzzle), details }] = &found[..] {
            let is_solved = details.solution.is_some();
            if self.is_paired && !is_solved && Look::of_grid(puzzle.givens()) == Look::Full {
                found = vec![Invalid::lone_solution(line.text()).into()];
            } else {
                self.is_paired = is_solved;
            }
        }
        let is_plain = found.len() == 1 && found[0].board.as_ref().is_ok_and(|puzzle| puzzle.as_nine().is_some());
        let word = words(line.text())
            .find(|word| word.len() == 81)
            .filter(|_| is_plain && !self.habits.has_sequels && !self.habits.each_titled);
        let pattern = word.and_then(|word| Some((cells::offset_in(line.text(), word), plain::blank_of(word)?)));
        self.pattern = pattern.filter(|&(start, _)| start < 50).or(self.pattern);
        self.deliver_line(ahead, sink, found);
    }

    /// The heading of the record that is about to be delivered.
    fn take_heading(&mut self, sink: &Sink) -> Heading {
        if let Some(number) = self.heading.first_number() {
            self.announced = (sink.seen == 0).then_some(number);
        }
        mem::take(&mut self.heading)
    }

    fn deliver_line(&mut self, ahead: &mut Ahead, sink: &mut Sink, found: Vec<Found>) {
        let Some(Entry { line, .. }) = ahead.window.pop() else { return };
        let heading = self.take_heading(sink);
        let own_title = heading.text_title().filter(|_| self.habits.each_titled);
        if sink.seen == 0 {
            let head = if own_title.is_some() { String::new() } else { heading.preamble.clone() };
            sink.begin("one puzzle a line".into(), frame(head, &line));
            self.series = own_title.as_deref().and_then(series);
        }
        heading.account(own_title.is_some(), sink.seen == 0, ahead.decoder);
        let several = found.len() > 1;
        for mut found in found {
            if let (Ok(puzzle), true) = (&found.board, self.after_line) {
                doubt_size(puzzle.size(), line.number, ahead.decoder);
            }
            let text = match &found.board {
                Ok(puzzle) if several => puzzle.to_string(),
                _ if own_title.is_some() => heading.written.clone() + line.text(),
                _ => line.text().into(),
            };
            found.details.id = own_title.clone().or(found.details.id);
            sink.push(ahead.decoder, found.settled(line.place()), line.number, line.offset, text);
        }
        self.after_line = true;
    }

    /// A line that may start a grid.
    fn rows(&mut self, ahead: &mut Ahead, sink: &mut Sink) -> Result<(), ReadError> {
        if self.after_small_line && ahead.get(0).is_some_and(is_small_line) {
            self.line(ahead, sink);
            return Ok(());
        }
        let block = ahead.block(0).filter(|_| ahead.decoder.options.layout != Some(Layout::Line));
        match block {
            Some(block) if (15..=17).contains(&block.size) && !is_large_grid(&block, ahead)? => {
                if ahead.get(0).is_some_and(|entry| entry.kind == Kind::Row && entry.widths.characters >= 14) {
                    self.line(ahead, sink);
                    self.after_small_line = true;
                } else {
                    self.stray(ahead, sink);
                }
            }
            Some(block) if block.rows().len() > 1 || self.is_lone_row(&block, ahead, sink) => {
                self.grid(ahead, sink, block)
            }
            _ => self.stray(ahead, sink),
        }
        Ok(())
    }

    /// Whether a single row is what is left of a grid, rather than a title made of digits or a line cut short.
    fn is_lone_row(&self, block: &Block, ahead: &mut Ahead, sink: &Sink) -> bool {
        let like_last = ahead.decoder.last_size.is_some_and(|size| size.abs_diff(block.size) <= 1);
        let is_all = sink.seen == 0
            && block.size < 12
            && (block.entries.end..block.entries.end + 4)
                .all(|index| ahead.kind(index).is_none_or(|kind| kind == Kind::Empty));
        !self.after_line && (like_last || is_all)
    }

    fn grid(&mut self, ahead: &mut Ahead, sink: &mut Sink, block: Arc<Block>) {
        let Block { entries, .. } = &*block;
        self.pass(ahead, entries.start);
        let first =
            Sequel { end: entries.len(), title: self.heading.title().unwrap_or_default(), block: block.clone() };
        let assembly = assemble::assemble(ahead, first, true);
        self.deliver_block(ahead, sink, assembly, block.size);
    }

    /// Delivers a record of several lines, with the border under its last row unless that could be `size` blanks.
    fn deliver_block(&mut self, ahead: &mut Ahead, sink: &mut Sink, assembly: assemble::Assembly, size: usize) {
        let assemble::Assembly { mut found, layout, mut end } = assembly;
        let is_edge = |entry: &Entry| {
            let widths = entry.widths;
            entry.kind == Kind::Border
                && ![widths.words, widths.characters].contains(&size)
                && !entry.is_spacer()
                && (widths.fields < size || widths.used > 0 || !entry.body().contains('|'))
        };
        end += usize::from(size > 0 && ahead.get(end).is_some_and(is_edge));
        let lines: Vec<Line> = std::iter::from_fn(|| ahead.window.pop()).take(end).map(|entry| entry.line).collect();
        let Some(first) = lines.first() else { return };
        let heading = self.take_heading(sink);
        if sink.seen == 0 {
            sink.begin(layout.into(), frame(String::new(), first));
            self.series = heading.text_title().as_deref().and_then(series);
        }
        heading.account(true, sink.seen == 0, ahead.decoder);
        found.details.id = heading.title();
        let mut text = heading.written;
        for line in &lines {
            found.faults().for_each(|fault| fault.locate(line.place()));
            text.extend([line.text(), line.end]);
        }
        text.truncate(text.trim_end_matches(['\n', '\r']).len());
        let variant = found.board.as_ref().is_ok_and(|puzzle| puzzle.rules().regions().is_some());
        sink.push(ahead.decoder, found.settled(first.place()), first.number, first.offset, text);
        if variant {
            ahead.decoder.suspect("jigsaw", "an earlier map of regions");
        }
        (self.after_line, self.after_small_line, self.pattern) = (false, false, None);
    }
}

/// What a numbered title, such as `Grid 07`, has in common with the others of its series.
fn series(title: &str) -> Option<String> {
    let name = vocabulary::normal(title);
    Some(vocabulary::stem(&name)).filter(|stem| !stem.is_empty() && *stem != name)
}

/// A line of a 9x9 that was cut short at 16, 36 or 64 cells can be a sound smaller puzzle.
fn doubt_size(size: usize, line: u64, decoder: &mut Decoder) {
    if let Some(last) = decoder.last_size.filter(|&last| last != size && last.max(size) == 9) {
        decoder.notes.warn("sizes", || {
            format!("sizes are mixed: {size}x{size} on line {line} follows {last}x{last}; the smaller may be a 9x9 cut short")
        });
    }
}

/// A number above several puzzles that is no measure of their grid is most likely their count.
fn doubt_count(announced: usize, seen: u64, decoder: &mut Decoder) {
    let size = decoder.last_size.unwrap_or(9);
    let is_measure = announced == 0 || size.is_multiple_of(announced) || announced == size * size;
    if seen > 1 && announced as u64 != seen && !is_measure {
        decoder
            .notes
            .warn("count", || format!("the file starts with the number {announced}, but holds {seen} puzzles"));
    }
}

fn frame(head: String, first: &Line) -> Frame {
    Frame { kind: TEXT.into(), head, line_end: first.end, ..Frame::default() }
}

fn is_small_line(entry: &Entry) -> bool {
    entry.widths.characters == 16 && words(entry.body()).flat_map(characters).all(|cell| cells::suits(cell, 4))
}

/// Whether rows of about sixteen cells are one large grid, or a 4x4 puzzle each.
fn is_large_grid(block: &Block, ahead: &mut Ahead) -> Result<bool, ReadError> {
    let options = &ahead.decoder.options;
    let stated = options.box_shape.or(ahead.decoder.stated_boxes).map(|(rows, columns)| rows * columns);
    if let Some(size) = stated.or(options.symbols.as_ref().map(|symbols| symbols.chars().count())) {
        return Ok(size > 4);
    }
    let count = block.rows().len();
    let large = block.rows().filter(|row| !row.clone().all(|cell| cells::suits(cell, 4))).count();
    let drawn = block.entries.len() > count && block.top().contains(cells::is_bar);
    if options.layout == Some(Layout::Grid) || drawn || large * 2 > count && count >= 8 {
        return Ok(true);
    }
    let holds = block.is_square() && block.repeats() == 0;
    if holds && large == 0 && block.size == 16 {
        let reason =
            "these 16 lines are one 16x16 grid or sixteen 4x4 puzzles; say which with --from grid or --from line";
        return Err(ReadError::at(block.lines()[0].number, reason));
    }
    Ok(holds)
}
