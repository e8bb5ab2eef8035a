//! From pieces to records. Whatever is no puzzle is a heading, or is reported.

use super::{
    assemble::{self, Assembly, Titled},
    heading::{Heading, Keys, is_code},
    line,
    pieces::{Content, Pieces},
    row::{Kind, Row},
};
use crate::format::{
    board::{self, Look},
    buffer::{self, lines},
    cells::{self, characters, is_date, words},
    decoder::Decoder,
    error::{Invalid, Place, Setting, quoted},
    links,
    options::{Layout, ReadOptions},
    record::Found,
    unread::{self, Doubt},
    vocabulary::{self, normal, stem},
};
use crate::puzzle::MIN_SIZE;
use itertools::Itertools;
use std::{mem, ops::Range};

/// What the head of a file of lines says about the text between them.
#[derive(Default)]
pub(super) struct Style {
    /// A title stands above the first line of a puzzle, so text further down may be a title too.
    titled: bool,
    /// Every line of a puzzle has a title of its own.
    pub each_titled: bool,
    /// The lines are a table's only column, under its name.
    pub is_column: bool,
    /// Lines of puzzles and of their solutions take turns.
    pub alternates: bool,
    /// Puzzles have their solutions, so that a full grid alone has lost its puzzle.
    paired: bool,
}

impl Style {
    pub fn of(head: &str, options: &ReadOptions) -> Self {
        const SAMPLE: usize = 48;
        let rows = buffer::split(Place::new(head, 1), None, true).map(|line| Row::new(line, options));
        let sample = rows
            .filter(|row| !matches!(row.kind, Kind::Empty | Kind::Comment | Kind::Border))
            .take(SAMPLE)
            .collect_vec();
        let is_whole = |row: &Row| matches!(row.kind, Kind::Whole | Kind::Link);
        let wholes = sample.iter().filter(|row| is_whole(row)).count();
        let titles = sample.windows(2).filter(|two| !is_whole(&two[0]) && is_whole(&two[1])).count();
        let name = sample.first().filter(|row| !is_whole(row)).map_or("", |row| row.body);
        let is_column = vocabulary::is_surely_puzzle(&normal(name))
            && !name.contains(':')
            && sample.get(1).is_some_and(is_whole)
            && sample[1..].iter().all(|row| row.body != name);
        let titled = !is_column && sample.iter().take_while(|row| !is_whole(row)).any(|row| row.kind != Kind::Cells);
        let is_own = titles > 1 || titles == 1 && titled && vocabulary::puzzle_rank(&normal(name)).is_none();
        let lines = sample.iter().filter(|row| row.kind == Kind::Whole || row.is_small).take(12);
        let boards = lines.map(|row| board::compact(row.body, options)).collect_vec();
        let turns =
            boards.windows(2).filter(|two| matches!((&two[0][..], &two[1][..]), ([a], [b]) if b.solves(a))).count();
        let beside = boards.iter().filter(|line| matches!(&line[..], [a, b] if b.solves(a))).count();
        let alternates = options.layout != Some(Layout::Line)
            && turns > 0
            && (turns * 2 == boards.len() || turns * 3 > boards.len());
        let each_titled = is_own && !is_column && titles == wholes;
        Self { titled, each_titled, is_column, alternates, paired: alternates || beside * 2 > boards.len() }
    }
}

/// A record and where it stands.
pub(super) struct Entry {
    pub found: Found,
    pub layout: &'static str,
    pub rows: Range<usize>,
    pub text: String,
    /// The comments and titles above the file's first record that are not its own.
    pub preamble: String,
    /// The addresses of the cells of its grid.
    pub cells: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Records {
    pub style: Style,
    pub heading: Heading,
    /// Whether the last record had its solution.
    pub is_paired: bool,
    /// The number that heads the file, unless other records have numbers above them too.
    pub announced: Option<usize>,
    /// What the last heading said, which holds until the next.
    doubts: Vec<Doubt>,
    keys: Keys,
    /// The line up to which keys have been counted with the record above them.
    keys_end: u64,
    has_begun: bool,
    after_line: bool,
    /// The title of the first record without its number, if it had one.
    series: Option<String>,
}

impl Records {
    pub fn new(style: Style) -> Self {
        Self { is_paired: style.paired, style, ..Self::default() }
    }

    /// Reads the piece at that index and those that belong to it, and returns the index after them.
    pub fn next(
        &mut self,
        pieces: &mut Pieces,
        at: usize,
        decoder: &mut Decoder,
        out: &mut Vec<Entry>,
    ) -> Option<usize> {
        let piece = pieces.get(at)?.clone();
        let text = pieces.rows[piece.rows.start].line.text;
        let found = match piece.content {
            Content::Grid(board) => {
                let first = Titled { board, title: self.heading.title().unwrap_or_default(), at };
                let assembly = assemble::assemble(pieces, first, true, decoder);
                return Some(self.deliver_grid(pieces, at, assembly, decoder, out));
            }
            Content::Line if pieces.options.layout == Some(Layout::Grid) => {
                vec![
                    Invalid::at(text, "too many cells for a row of a grid")
                        .advising("say line", Setting::Layout)
                        .into(),
                ]
            }
            Content::Line => match self.assembled_line(pieces, at, decoder) {
                Some(assembly) => return Some(self.deliver_grid(pieces, at, assembly, decoder, out)),
                None => line::read(text, decoder),
            },
            Content::Link(link) => Vec::from_iter(links::read(link, decoder).or(Some(not_a_puzzle(link).into()))),
            Content::Unclear(invalid) => vec![invalid.into()],
            Content::Other => match self.leftover(pieces, at, decoder) {
                Some(invalid) => vec![invalid.into()],
                None => {
                    let row = &pieces.rows[piece.rows.start];
                    let doubts = self.keys.doubts(row).into_iter().filter(|_| row.line.number > self.keys_end);
                    self.heading.doubts.extend(doubts.take(64usize.saturating_sub(self.heading.doubts.len())));
                    self.heading.add(row, decoder);
                    return Some(at + 1);
                }
            },
        };
        self.deliver_line(pieces, at, found, decoder, out);
        Some(at + 1)
    }

    /// The record that a line makes with the boards after it, if any belong to it.
    fn assembled_line(&self, pieces: &mut Pieces, at: usize, decoder: &mut Decoder) -> Option<Assembly> {
        let next =
            assemble::next_board(pieces, at + 1, None).filter(|_| pieces.options.layout != Some(Layout::Line))?;
        let mut first = assemble::next_board(pieces, at, None)?;
        let is_puzzle =
            |it: &Titled| it.board.look == Some(Look::Puzzle) && it.board.text.len() == it.board.cells.len();
        if is_puzzle(&first) && is_puzzle(&next) && !self.style.alternates {
            return None;
        }
        first.title = self.heading.text_title().unwrap_or(first.title);
        Some(assemble::assemble(pieces, first, self.style.alternates, decoder)).filter(|assembly| assembly.end > at + 1)
    }

    /// The fault, if a line that is no puzzle is a piece of one, or stands where one should.
    fn leftover(&self, pieces: &mut Pieces, at: usize, decoder: &mut Decoder) -> Option<Invalid> {
        // A header has fewer lines of bare numbers than this.
        const MOST_SCRAPS: usize = 4;
        const CELLS_FOR_A_TYPO: usize = 14;
        let row = pieces.first_row(at)?;
        let (kind, text, body, is_header) = (row.kind, row.line.text, row.body.trim(), row.header().is_some());
        let (is_cut, is_sparse) = (row.line.end.is_empty(), row.line.fields.len() >= MIN_SIZE);
        let is_among_lines = self.after_line && !self.style.titled && !self.style.each_titled;
        match kind {
            Kind::Border if is_among_lines && body == "\"\"" => return Some(Invalid::at(body, "the puzzle is empty")),
            Kind::Empty
                if self.style.is_column && self.after_line && assemble::next_board(pieces, at, None).is_some() =>
            {
                decoder.notes.warn("empty", None, || "an empty row among the puzzles was passed over".into());
                return None;
            }
            Kind::Empty | Kind::Border | Kind::Comment => return None,
            _ => {}
        }
        let is_title =
            |row: &Row| row.kind != Kind::Whole && self.series.is_some() && series(row.line.text) == self.series;
        let is_board = |pieces: &mut Pieces, at: usize| pieces.get(at).map(|it| !matches!(it.content, Content::Other));
        let next = (at + 1..at + 6)
            .find(|&next| is_board(pieces, next) != Some(false) || pieces.first_row(next).is_some_and(is_title));
        let has_board = next.is_none_or(|next| is_board(pieces, next) == Some(true));
        if !has_board && pieces.first_row(at).is_some_and(is_title) {
            return Some(Invalid::at(body, format!("there is no puzzle under {}", quoted(body))));
        }
        let cells = words(body).flat_map(characters).collect_vec();
        let size = decoder.last_size.unwrap_or(9).max(9);
        let typos = cells.iter().filter(|cell| !cells::suits(cell, size)).collect_vec();
        let is_cells = kind == Kind::Cells && !is_date(body) && typos.len() <= cells.len() / CELLS_FOR_A_TYPO;
        // A number may be a count, a rating or an id.
        let is_number = body.parse::<f64>().is_ok() && cells.len() < size - 1 && !body.starts_with("00");
        let is_piece = is_cells
            && match has_board {
                _ if is_among_lines && (cells.len() > 2 || !is_header) => true,
                true => !is_header && !is_number && !cells::counts_up(words(body)),
                false => !is_number || is_cut && self.has_begun || is_sparse || cells.len() > 2 && !body.contains('.'),
            };
        let is_wide_row = kind == Kind::Text && is_sparse && cells.len() >= MIN_SIZE && words(body).all(cells::is_cell);
        let is_scrap = kind == Kind::Cells && self.heading.scraps == MOST_SCRAPS || is_wide_row;
        if is_scrap && !body.contains(char::is_alphabetic) {
            return Some(Invalid::at(body, "these rows have digits, but do not line up as a grid"));
        } else if let Some(fragment) = words(body).find(|word| cells::is_fragment(word) && !is_code(text)) {
            return Some(decoder.miscount(&characters(fragment).collect_vec(), fragment));
        } else if is_piece && is_cut && self.has_begun && !self.after_line {
            return Some(Invalid::at(body, "the file ends within the first row of a grid"));
        } else if is_piece && typos.is_empty() || board::is_spaced_out(text) && cells.len() >= 12 {
            return Some(decoder.miscount(&cells, body));
        } else if cells::has_small_board(body) {
            return Some(Invalid::small_board(body));
        } else if let Some(typo) = typos.first().filter(|_| is_piece) {
            return Some(Invalid::at(typo, format!("{} stands in a row of cells, and is no cell", quoted(typo))));
        }
        let is_remark = text.contains(": ")
            || text.trim_end().ends_with(':')
            || matches!(normal(text).as_str(), "end" | "eof" | "solution" | "solutions" | "answer" | "answers");
        (is_among_lines && !is_remark && !is_header && !is_code(text)).then(|| not_a_puzzle(text))
    }

    /// Takes the heading of a record that ends before the piece at `end`, and gathers the doubts that hold for it.
    fn take_heading(&mut self, pieces: &mut Pieces, end: usize) -> (Heading, Vec<Doubt>) {
        const MOST_KEYS: usize = 60;
        let mut heading = mem::take(&mut self.heading);
        if let Some(&number) = heading.numbers.first() {
            self.announced = (!self.has_begun).then_some(number);
        }
        if heading.title().is_some() {
            self.doubts = mem::take(&mut heading.doubts);
        }
        // Keys below the record are its own, up to the end of its block or of the file.
        let (mut doubts, mut keys) = (self.doubts.clone(), self.keys.clone());
        let is_other = |pieces: &mut Pieces, at: usize| pieces.get(at).map(|it| matches!(it.content, Content::Other));
        let last = (end..end + MOST_KEYS).find(|&at| is_other(pieces, at) != Some(true)).unwrap_or(end + MOST_KEYS);
        let is_final = is_other(pieces, last).is_none();
        for at in end..last {
            let Some(row) = pieces.first_row(at) else { break };
            let is_end = row.kind == Kind::Empty
                || row.line.text.trim_start().starts_with(['}', '['])
                || row.line.text.starts_with('-');
            if is_end && !is_final {
                self.keys_end = row.line.number - 1;
                break;
            }
            doubts.extend(keys.doubts(row));
        }
        (heading, doubts)
    }

    /// A full grid alone among puzzles that have their solutions is what is left of one.
    fn paired(&mut self, found: Found, text: &str) -> Found {
        let is_solved = found.details.solution.is_some();
        if self.is_paired && !is_solved && found.is_full() {
            return Invalid::lone_solution(text).into();
        }
        self.is_paired = if found.board.is_ok() { is_solved || self.style.alternates } else { self.is_paired };
        found
    }

    fn deliver_line(
        &mut self,
        pieces: &mut Pieces,
        at: usize,
        all: Vec<Found>,
        decoder: &mut Decoder,
        out: &mut Vec<Entry>,
    ) {
        let (heading, doubts) = self.take_heading(pieces, at + 1);
        let Some(piece) = pieces.get(at).cloned() else { return };
        let (row, several) = (&pieces.rows[piece.rows.start], all.len() > 1);
        let written = if let Content::Link(link) = piece.content
            && piece.rows.len() > 1
        {
            link
        } else {
            row.line.text
        };
        let own_title = heading.text_title().filter(|_| self.style.each_titled);
        self.series = if self.has_begun { self.series.take() } else { own_title.as_deref().and_then(series) };
        heading.account(own_title.is_some(), !self.has_begun, decoder);
        for found in all {
            let mut found = self.paired(found, written).weighed(doubts.clone(), decoder);
            if let (Ok(puzzle), Some(last), true) = (&found.board, decoder.last_size, self.after_line)
                && let size = puzzle.size()
                && size != last
                && size.max(last) == 9
            {
                let line = row.line.number;
                let text = || {
                    format!(
                        "sizes are mixed: {size}x{size} on line {line} follows {last}x{last}; the smaller may be a 9x9 cut short"
                    )
                };
                decoder.notes.warn("sizes", None, text);
            }
            let text = match &found.board {
                Ok(puzzle) if several => puzzle.to_string(),
                _ if own_title.is_some() => heading.written.clone() + written,
                _ => written.into(),
            };
            let label =
                written[..cells::offset_in(written, row.body).min(written.len())].trim_matches(cells::is_separator);
            let label = Some(label.to_owned()).filter(|label| row.kind == Kind::Link && !label.is_empty());
            found.details.id = own_title.clone().or(label).or(found.details.id);
            let preamble = if own_title.is_some() { String::new() } else { heading.preamble.clone() };
            out.push(Entry {
                found,
                layout: "one puzzle a line",
                rows: piece.rows.clone(),
                text,
                preamble,
                cells: Vec::new(),
            });
        }
        self.after_line |= !matches!(piece.content, Content::Other);
        self.has_begun = true;
    }

    /// Delivers a record of several lines, with the border under its last row, and returns the index after it.
    fn deliver_grid(
        &mut self,
        pieces: &mut Pieces,
        at: usize,
        assembly: Assembly,
        decoder: &mut Decoder,
        out: &mut Vec<Entry>,
    ) -> usize {
        let Assembly { found, layout, mut end } = assembly;
        let rows_of = |pieces: &mut Pieces, at: usize| pieces.get(at).map_or(0..0, |piece| piece.rows.clone());
        let is_shared = at > 0 && rows_of(pieces, at - 1) == rows_of(pieces, at)
            || rows_of(pieces, end) == rows_of(pieces, end - 1);
        let cells = match pieces.get(at).map(|piece| &piece.content) {
            Some(Content::Grid(board)) => board.cells.iter().map(|cell| cell.as_ptr() as usize).collect(),
            _ => Vec::new(),
        };
        let is_other = pieces.get(end).is_some_and(|piece| matches!(piece.content, Content::Other));
        end += usize::from(
            is_other && pieces.first_row(end).is_some_and(|row| row.kind == Kind::Border && !row.is_spacer()),
        );
        let (heading, mut doubts) = self.take_heading(pieces, end);
        let rows = rows_of(pieces, at).start..rows_of(pieces, end - 1).end;
        let lines = &pieces.rows[rows.clone()];
        let notes = lines
            .iter()
            .filter(|row| row.kind != Kind::Cells || row.body.len() < row.line.text.len() || row.line.fields.len() > 1);
        doubts.extend(notes.flat_map(|row| unread::mentions(row.line.text, "the text beside a puzzle")));
        self.series =
            if self.has_begun { self.series.take() } else { heading.text_title().as_deref().and_then(series) };
        heading.account(true, !self.has_begun, decoder);
        let mut found = self.paired(found, lines[0].line.text).weighed(doubts, decoder);
        found.details.id = heading.title();
        // A workbook stores no empty cell, so an empty edge leaves no trace but the size of the grid before.
        if let (Ok(puzzle), Some(frame), Some(last)) = (&found.board, &lines[0].line.framed, decoder.last_size)
            && puzzle.size() + 1 == last
            && frame.len() != puzzle.size()
        {
            let reason = format!("this grid may be a {last}x{last} like the one before it, with an empty edge");
            found.board =
                Err(Invalid::at(lines[0].line.text, reason)
                    .advising("give it borders, or name its cells", Setting::Range));
        }
        let mut text = heading.written + &lines.iter().flat_map(|row| [row.line.text, row.line.end]).join("");
        text.truncate(text.trim_end_matches(['\n', '\r']).len());
        if let Ok(puzzle) = &found.board {
            text = if is_shared { puzzle.to_string() } else { text };
            self.doubts.extend(
                puzzle
                    .rules()
                    .regions()
                    .map(|_| Doubt::Mention("jigsaw", "an earlier map of regions"))
                    .filter(|_| self.doubts.is_empty()),
            );
        }
        out.push(Entry { found, layout, rows, text, preamble: String::new(), cells });
        (self.has_begun, self.after_line) = (true, false);
        end
    }
}

fn not_a_puzzle(text: &str) -> Invalid {
    Invalid::at(text.trim(), format!("{} is not a puzzle", quoted(text))).hinting("start a title or a comment with #")
}

/// What a numbered title, such as `Grid 07`, has in common with the others of its series.
fn series(title: &str) -> Option<String> {
    Some(stem(title)).filter(|stem| !stem.is_empty() && *stem != normal(title))
}

/// Every record in a string of several lines, such as a table's field. Prose may stand around them.
pub(in crate::format) fn scan(text: &str, decoder: &mut Decoder) -> Vec<Found> {
    let (options, mut entries, mut at) = (decoder.options.clone(), Vec::new(), 0);
    let mut pieces = Pieces::new(Box::new(buffer::split(Place::new(text, 1), None, true)), text, true, &options);
    let mut records = Records::new(Style { titled: true, alternates: lines(text).count() <= 4, ..Style::default() });
    let stated = (decoder.stated_boxes, decoder.stated_diagonals.clone());
    while let Some(next) = records.next(&mut pieces, at, decoder, &mut entries) {
        at = next;
    }
    // What a header in one string says does not hold for the next.
    (decoder.stated_boxes, decoder.stated_diagonals) = stated;
    entries.iter_mut().flat_map(|entry| entry.found.faults()).for_each(|fault| fault.move_to(0, None));
    entries.into_iter().map(|entry| entry.found).collect()
}
