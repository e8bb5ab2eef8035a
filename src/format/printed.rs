//! Grids that were found on a page or in a picture, as drafts.

use super::{
    buffer::Buffer,
    decoder::Decoder,
    draft::{Draft, Kind, Leftover},
    error::{Invalid, Medium, ReadError, Setting},
    maps,
    overlap::canvas,
    record::{Details, Frame},
    sink::{self, Sink},
};
use crate::puzzle::{Cage, Cell, Constraint, Geometry, Puzzle, Rules};
use itertools::Itertools;

/// One grid as it is printed, with all that stood near it.
pub(super) struct Printed {
    /// The board, or why what stands here cannot be read as one.
    pub board: Result<Board, String>,
    /// In a document, from 1.
    pub page: Option<u64>,
    /// Its printed number or title.
    pub title: Option<String>,
    /// The other captions and paragraphs around it.
    pub texts: Vec<String>,
    /// Ink that is not explained, in words that follow "not read: ", such as "a line through r1c1".
    pub unread: Vec<String>,
    /// Why the reading cannot be trusted. No option gives such a grid a verdict.
    pub doubt: Option<Doubt>,
    /// Whether its digits were told by their shapes, so that every result must show them.
    pub is_picture: bool,
}

pub(super) struct Board {
    pub geometry: Geometry,
    /// What stands in each cell, in row order: a digit, a number or a letter, or nothing.
    pub symbols: Vec<String>,
    pub houses: Houses,
    pub cages: Vec<Cage>,
}

/// What the thick lines show.
pub(super) enum Houses {
    /// Nothing, so the usual boxes are assumed.
    Unmarked,
    /// Boxes of that many rows and columns.
    Boxes(usize, usize),
    /// A label for each cell, in row order.
    #[cfg_attr(not(feature = "pdf"), expect(dead_code, reason = "only a PDF is read for regions"))]
    Regions(Vec<usize>),
}

pub(super) struct Doubt {
    /// Such as "the digits come in two styles".
    pub why: String,
    /// The cells to look at. None stands for all that hold a digit.
    pub cells: Vec<Cell>,
}

impl Board {
    fn puzzle(self, decoder: &mut Decoder) -> Result<Puzzle, Invalid> {
        let Self { geometry, symbols, houses, cages } = self;
        let cells = symbols.iter().map(|symbol| if symbol.is_empty() { "." } else { symbol }).collect_vec();
        let size = geometry.plain_size();
        let givens = if size.is_some() { decoder.grid(&cells, "") } else { canvas::grid(&[cells], &geometry, "") }?;
        let rules = match (houses, size, decoder.options.box_shape) {
            (Houses::Unmarked, Some(size), _) => Ok(decoder.rules(size, "")?),
            (Houses::Unmarked, None, _) => Rules::classic_on(geometry),
            (Houses::Boxes(rows, columns), _, Some(asked)) if asked != (rows, columns) => {
                let invalid = Invalid::at("", format!("the boxes are drawn with {rows} rows and {columns} columns"));
                return Err(invalid.advising("state those boxes, or none,", Setting::BoxShape(None)));
            }
            (Houses::Boxes(rows, columns), ..) => Rules::boxes_on(geometry, rows, columns),
            (Houses::Regions(labels), ..) => Rules::jigsaw_on(geometry, &labels),
        };
        let rules = rules.and_then(|rules| rules.with_constraints(cages.into_iter().map(Constraint::Cage)));
        maps::with_rules(givens, rules.map_err(|error| Invalid::at("", error))?, "")
    }
}

impl Printed {
    /// A grid of a picture, with nothing around it.
    pub fn picture(board: Result<Board, String>) -> Self {
        Self { board, page: None, title: None, texts: Vec::new(), unread: Vec::new(), doubt: None, is_picture: true }
    }

    pub fn into_draft(self, decoder: &mut Decoder) -> Draft {
        let is_shape_stated = self.board.as_ref().is_ok_and(|board| !matches!(board.houses, Houses::Unmarked));
        let board = self.board.map_err(|why| Invalid::at("", why)).and_then(|board| board.puzzle(decoder));
        let reading = board.as_ref().ok().filter(|_| self.is_picture).cloned();
        let mut leftovers = Vec::from_iter(self.unread.into_iter().map(|ink| Leftover::new(Kind::Unknown(ink), "")));
        leftovers.extend(self.title.iter().flat_map(|title| Leftover::in_text(title, "the title")));
        leftovers.extend(self.texts.iter().flat_map(|text| Leftover::in_text(text, "the page")));
        let mut doubtful = Vec::new();
        if let Some(Doubt { why, cells }) = self.doubt {
            let filled = reading.iter().flat_map(|puzzle| puzzle.givens().filled().map(|(cell, _)| cell));
            doubtful = if cells.is_empty() { filled.collect() } else { cells.iter().copied().sorted().collect() };
            let named =
                if cells.is_empty() { String::new() } else { format!("; look at {}", doubtful.iter().join(" ")) };
            leftovers.push(Leftover::new(Kind::Doubt(format!("{why}{named}")), ""));
        }
        let medium = self.page.map_or(Medium::Picture, Medium::Page);
        let details = Details { id: self.title, medium, reading, doubtful, is_scattered: true, ..Details::default() };
        Draft { board, details, leftovers, is_shape_stated }
    }
}

/// Hands on the grids of a picture. There is at least one, if only to say why it cannot be read.
pub(super) struct Scanner(pub Vec<Printed>);

impl sink::Scanner for Scanner {
    fn step(&mut self, _: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError> {
        sink.begin("a picture", Frame::default);
        for printed in self.0.drain(..) {
            let draft = printed.into_draft(decoder);
            sink.push_printed(decoder, draft);
        }
        Ok(false)
    }

    fn why_empty(&self) -> Option<String> {
        Some("the picture shows no grid".into())
    }
}
