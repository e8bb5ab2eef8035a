//! From pieces to drafts. Whatever is no puzzle is a stray piece of one, or text that goes with the drafts near it.

use super::{
    assemble::{self, Assembly, Titled},
    heading::Heading,
    line,
    pieces::{Content, Pieces},
    row::{Kind, Row},
    stray::{self, After, Position},
    style::Style,
    surroundings::{self, Surroundings},
    walls,
};
use crate::format::{
    board::Look,
    buffer::{self, lines},
    cells,
    decoder::Decoder,
    draft::{self, Draft, Leftover},
    error::{Invalid, Place, Setting, quoted},
    foreign,
    options::Layout,
    overlap::shape,
    vocabulary::{normal, stem},
};
use itertools::Itertools;
use std::{mem, ops::Range};

/// A draft and where it stands.
pub(in crate::format) struct Entry {
    pub draft: Draft,
    pub text: String,
    pub(super) layout: &'static str,
    pub(super) rows: Range<usize>,
    /// The comments and titles above the file's first record that are not its own.
    pub(super) preamble: String,
    /// The addresses of the cells of its grid.
    pub(super) cells: Vec<usize>,
}

/// Reads a link, or another string that is a whole record.
pub(in crate::format) type ReadString = fn(&str, &mut Decoder) -> Draft;

pub(super) struct Records {
    pub style: Style,
    pub heading: Heading,
    /// Whether the last record had its solution.
    pub is_paired: bool,
    /// The number that heads the file, unless other records have numbers above them too.
    pub announced: Option<usize>,
    pub surroundings: Surroundings,
    pub after: After,
    /// Whether the last record was givens alone, or constraints alone, which the next may complete.
    half: Option<Half>,
    /// The title of the first record without its number, if it had one.
    series: Option<String>,
    read_string: ReadString,
}

/// Interactive Sudoku Solver takes a grid and a string of constraints together.
#[derive(Clone, Copy, PartialEq)]
enum Half {
    Givens,
    Constraints,
}

impl Records {
    pub fn new(style: Style, read_string: ReadString) -> Self {
        let (heading, surroundings) = Default::default();
        let (announced, half, series) = (None, None, None);
        Self {
            is_paired: style.paired,
            style,
            heading,
            announced,
            surroundings,
            after: After::Nothing,
            half,
            series,
            read_string,
        }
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
        let drafts = match piece.content {
            Content::Grid(board) => {
                let first = Titled { board, title: self.heading.title().unwrap_or_default(), at };
                let assembly = assemble::assemble(pieces, first, true, decoder);
                return Some(self.deliver_grid(pieces, at, assembly, decoder, out));
            }
            Content::Canvas(rows) => {
                let assembly = canvas(pieces, at, &rows, text);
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
            Content::Link(link) if piece.rows.len() > 1 => vec![(self.read_string)(link, decoder)],
            Content::Link(link) => vec![(self.read_string)(link, decoder).beside(line::beside_link(text, link))],
            Content::Unclear(invalid) => vec![invalid.into()],
            Content::Other => match self.stray(pieces, at, decoder) {
                Some(invalid) => vec![invalid.into()],
                None => {
                    self.heading.add(&pieces.rows[piece.rows.start], decoder);
                    return Some(at + 1);
                }
            },
        };
        self.deliver_line(pieces, at, drafts, decoder, out);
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
    fn stray(&self, pieces: &mut Pieces, at: usize, decoder: &Decoder) -> Option<Invalid> {
        let is_title =
            |row: &Row| row.kind != Kind::Comment && self.series.is_some() && series(row.line.text) == self.series;
        let is_board = |pieces: &mut Pieces, at: usize| pieces.get(at).map(|it| !matches!(it.content, Content::Other));
        let is_stop =
            |&next: &usize| is_board(pieces, next) != Some(false) || pieces.first_row(next).is_some_and(is_title);
        let next = (at + 1..at + 6).find(is_stop);
        let is_above_board = next.is_none_or(|next| is_board(pieces, next) == Some(true));
        let row = pieces.first_row(at)?;
        if !is_above_board && is_title(row) {
            return Some(Invalid::at(row.body.trim(), format!("there is no puzzle under {}", quoted(row.body))));
        }
        stray::fault(row, &Position { after: self.after, is_above_board, scraps: self.heading.scraps }, decoder)
    }

    /// Takes the heading of the record in these pieces, and gathers the leftovers around it.
    fn surround(
        &mut self,
        pieces: &mut Pieces,
        range: Range<usize>,
        is_valid: bool,
        decoder: &mut Decoder,
    ) -> (Heading, Vec<Leftover>) {
        let mut heading = mem::take(&mut self.heading);
        let is_first = self.after == After::Nothing;
        if let Some(&number) = heading.numbers.first() {
            self.announced = is_first.then_some(number);
        }
        if let Some((line, text)) = &heading.first {
            decoder.notes.remark("title", || {
                format!("text between puzzles is taken as titles, as on line {line}: {}", quoted(text))
            });
        }
        let mut leftovers = self.surroundings.under(&mut heading);
        let (before, own) = (self.half, half(pieces, range.start));
        self.half = own;
        if is_valid {
            leftovers.extend(surroundings::below(pieces, range.end));
            let next = (range.end..range.end + 4).find_map(|at| half(pieces, at));
            if own.is_some() && [before, next].iter().any(|other| other.is_some() && *other != own) {
                let words = "a grid and a string of constraints that stand together, and may be one puzzle";
                leftovers.push(Leftover::new(draft::Kind::Unknown(words.into()), ""));
            }
        }
        (heading, leftovers)
    }

    /// Holds the draft to the file's headers. A full grid alone among puzzles that have their solutions is what is left
    /// of one.
    fn in_context(&mut self, mut draft: Draft, text: &str, decoder: &Decoder) -> Draft {
        let is_solved = draft.details.solution.is_some();
        if self.is_paired && !is_solved && draft.is_full() {
            return Invalid::lone_solution(text).into();
        } else if let Ok(puzzle) = &draft.board {
            self.is_paired = is_solved || self.style.alternates;
            draft.is_shape_stated |= puzzle.geometry().plain_size().is_some_and(|size| decoder.states_boxes(size));
        }
        draft.details.is_scattered = !self.surroundings.lasting.is_empty();
        draft
    }

    fn deliver_line(
        &mut self,
        pieces: &mut Pieces,
        at: usize,
        all: Vec<Draft>,
        decoder: &mut Decoder,
        out: &mut Vec<Entry>,
    ) {
        let (heading, leftovers) = self.surround(pieces, at..at + 1, all.iter().any(|it| it.board.is_ok()), decoder);
        let Some(piece) = pieces.get(at).cloned() else { return };
        let (row, are_several) = (&pieces.rows[piece.rows.start], all.len() > 1);
        let written = match piece.content {
            Content::Link(link) if piece.rows.len() > 1 => link,
            _ => row.line.text,
        };
        let title = heading.text_title().filter(|_| self.style.each_titled);
        if self.after == After::Nothing {
            self.series = title.as_deref().and_then(series);
        }
        let label = written[..cells::offset_in(written, row.body).min(written.len())].trim_matches(cells::is_separator);
        let label =
            Some(label.to_owned()).filter(|label| row.kind == Kind::Link && label.contains(char::is_alphanumeric));
        let is_one_word = |size: usize| size < 9 && cells::words(row.body).any(|word| word.len() == size * size);
        for draft in all {
            let mut draft = self.in_context(draft, written, decoder).beside(leftovers.clone());
            if draft
                .board
                .as_ref()
                .is_ok_and(|it| it.geometry().plain_size().is_some_and(is_one_word) && decoder.may_be_cut_nine(it))
            {
                draft.leftovers.push(Leftover::new(draft::Kind::CutShort, written));
            }
            draft.details.is_scattered |= are_several;
            draft.details.id = title.clone().or(label.clone()).or(draft.details.id);
            let (text, preamble) = match title {
                Some(_) => (heading.written.clone() + written, String::new()),
                None => (written.into(), heading.preamble.clone()),
            };
            out.push(Entry {
                draft,
                layout: "one puzzle a line",
                rows: piece.rows.clone(),
                text,
                preamble,
                cells: Vec::new(),
            });
        }
        if !matches!(piece.content, Content::Other) {
            self.after = if self.style.titled || self.style.each_titled { After::Line } else { After::BareLine };
        } else if self.after == After::Nothing {
            self.after = After::Grid;
        }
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
        let Assembly { draft, layout, mut end } = assembly;
        let rows_of = |pieces: &mut Pieces, at: usize| pieces.get(at).map_or(0..0, |piece| piece.rows.clone());
        let is_shared = at > 0 && rows_of(pieces, at - 1) == rows_of(pieces, at)
            || rows_of(pieces, end) == rows_of(pieces, end - 1);
        let cells = match pieces.get(at).map(|piece| &piece.content) {
            Some(Content::Grid(board)) => board.cells.clone(),
            _ => Vec::new(),
        };
        let is_other = pieces.get(end).is_some_and(|piece| matches!(piece.content, Content::Other));
        end += usize::from(
            is_other && pieces.first_row(end).is_some_and(|row| row.kind == Kind::Border && !row.is_spacer()),
        );
        let (heading, leftovers) = self.surround(pieces, at..end, draft.board.is_ok(), decoder);
        let rows = rows_of(pieces, at).start..rows_of(pieces, end - 1).end;
        let lines = &pieces.rows[rows.clone()];
        if self.after == After::Nothing {
            self.series = heading.text_title().as_deref().and_then(series);
        }
        let notes = lines.iter().flat_map(Row::notes).join("\n");
        let notes = Leftover::settled(line::beside(&notes), Place::new(&notes, lines[0].line.number));
        let mut draft = self.in_context(draft, lines[0].line.text, decoder).beside(leftovers).beside(notes);
        draft.is_shape_stated |= decoder.options.box_shape.is_some();
        walls::follow(&mut draft, lines, &cells);
        draft.details.id = heading.title();
        // The empty edges of a grid on a sheet would not survive as text.
        draft.details.is_scattered |= is_shared || lines[0].line.framed.is_some();
        // A workbook stores no empty cell, so an empty edge leaves no trace but the size of the grid before.
        if let (Ok(puzzle), Some(frame), Some(last)) = (&draft.board, &lines[0].line.framed, decoder.last_size)
            && puzzle.geometry().plain_size().is_some_and(|size| size + 1 == last && frame.len() != size)
        {
            let reason = format!("this grid may be a {last}x{last} like the one before it, with an empty edge");
            draft.board =
                Err(Invalid::at(lines[0].line.text, reason)
                    .advising("give it borders, or name its cells", Setting::Range));
        }
        if draft.board.as_ref().is_ok_and(|puzzle| puzzle.rules().regions().is_some())
            && self.surroundings.lasting.is_empty()
        {
            self.surroundings.lasting.extend(Leftover::names("jigsaw", "an earlier map of regions"));
        }
        let mut text = heading.written + &lines.iter().flat_map(|row| [row.line.text, row.line.end]).join("");
        text.truncate(text.trim_end_matches(['\n', '\r']).len());
        let cells = cells.iter().map(|cell| cell.as_ptr() as usize).collect();
        out.push(Entry { draft, layout, rows, text, preamble: String::new(), cells });
        self.after = After::Grid;
        end
    }
}

/// The overlapping grids in that piece, with their solution if it follows.
fn canvas(pieces: &mut Pieces, at: usize, rows: &[Vec<&str>], top: &str) -> Assembly {
    let options = pieces.options;
    let mut draft = shape::read(rows, top, options).unwrap_or_else(|| Invalid::at(top, "this is no grid").into());
    let next = (at + 1..at + 6).find(|&next| pieces.get(next).is_none_or(|it| !matches!(it.content, Content::Other)));
    let solved = next.and_then(|next| match &pieces.get(next)?.content {
        Content::Canvas(rows) => shape::read(rows, top, options).filter(|it| draft.is_solved_by(it)).zip(Some(next)),
        _ => None,
    });
    let end = solved.as_ref().map_or(at, |(_, next)| *next) + 1;
    draft.details.solution = solved.map(|(solution, _)| solution.into_grid());
    Assembly { draft, layout: "overlapping grids", end }
}

/// Which half of a puzzle the piece would be, if it is one at all.
fn half(pieces: &mut Pieces, at: usize) -> Option<Half> {
    let is_told_apart = pieces.options.layout == Some(Layout::Line);
    match pieces.get(at).filter(|_| !is_told_apart)?.content {
        Content::Grid(_) | Content::Line => Some(Half::Givens),
        Content::Link(link) => (foreign::is_dotted(link) && !link.contains(".~")).then_some(Half::Constraints),
        Content::Canvas(_) | Content::Unclear(_) | Content::Other => None,
    }
}

/// What a numbered title, such as `Grid 07`, has in common with the others of its series.
fn series(title: &str) -> Option<String> {
    Some(stem(title)).filter(|stem| !stem.is_empty() && *stem != normal(title))
}

/// Every draft in a string of several lines, such as a table's field. Prose may stand around them.
pub(in crate::format) fn scan(text: &str, decoder: &mut Decoder) -> Vec<Entry> {
    let (options, mut entries, mut at) = (decoder.options.clone(), Vec::new(), 0);
    let mut pieces = Pieces::new(Box::new(buffer::split(Place::new(text, 1), None, true)), text, true, &options);
    let style = Style { titled: true, alternates: lines(text).count() <= 4, ..Style::default() };
    let mut records = Records::new(style, foreign::read_link);
    // What a header in one string says does not hold for the next.
    let stated = decoder.stated_boxes;
    while let Some(next) = records.next(&mut pieces, at, decoder, &mut entries) {
        at = next;
    }
    decoder.stated_boxes = stated;
    // The string's own lines are not those of the file.
    entries.iter_mut().flat_map(|entry| entry.draft.spots()).for_each(|spot| spot.line = 0);
    entries
}
