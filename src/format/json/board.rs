//! A JSON value as a board: a string, a flat array, nested arrays, or rows as strings.

use super::syntax::{Node, Value};
use crate::format::{
    Invalid, ReadOptions,
    cells::{self, Symbol, is_blank, is_numeral, size_of, symbol},
    decoder::Decoder,
    embedded::{self, Look},
    error::quoted,
    maps,
    record::Found,
};
use crate::puzzle::{Grid, MAX_SIZE, MIN_SIZE};
use itertools::Itertools;

const VALUE: &[&str] = &["value", "val", "digit", "number", "num", "v"];
const GIVEN: &[&str] = &[
    "given",
    "isgiven",
    "fixed",
    "isfixed",
    "readonly",
    "isreadonly",
    "locked",
    "initial",
    "isinitial",
    "prefilled",
    "isprefilled",
    "clue",
    "isclue",
];
const EDITABLE: &[&str] = &["editable", "iseditable", "mutable"];
/// What else f-puzzles keeps in a cell.
const DECOR: &[&str] =
    &["region", "c", "carray", "highlight", "givenpencilmarks", "centerpencilmarks", "cornerpencilmarks"];

/// The values in the cells of an array, flat or in rows.
pub(super) struct Square<'n, 'a> {
    pub nodes: Vec<&'n Node<'a>>,
    rows: Option<&'n [Node<'a>]>,
}

fn is_cell(node: &Node) -> bool {
    match node.members() {
        Some(members) => {
            members.is_empty()
                || node
                    .get(VALUE)
                    .or(node.get(DECOR))
                    .is_some_and(|value| value.raw.len() < 16 || value.scalar().is_none() && node.get(VALUE).is_none())
        }
        None => node.scalar().is_some_and(|text| text.len() <= 4 && !matches!(text, "true" | "True")),
    }
}

impl<'n, 'a> Square<'n, 'a> {
    pub fn of(node: &'n Node<'a>) -> Option<Self> {
        let items = node.items()?;
        let square = if items.iter().any(|item| item.items().is_some()) {
            let nodes = items.iter().flat_map(|row| row.items().unwrap_or(std::slice::from_ref(row)));
            (items.len() <= 4 * MAX_SIZE).then(|| Self { nodes: nodes.collect(), rows: Some(items) })?
        } else {
            Self { nodes: items.iter().collect(), rows: None }
        };
        let strangers = square.nodes.iter().filter(|node| !is_cell(node)).count();
        (strangers * 4 <= square.nodes.len() && square.is_in_order()).then_some(square)
    }

    /// Cells that name their own place must stand in it: a list of the givens alone is no grid.
    fn is_in_order(&self) -> bool {
        let place = |node: &Node| {
            Some((node.get(&["row", "r", "y"])?.number()?, node.get(&["col", "column", "c", "x"])?.number()?))
        };
        let Some((top, left)) = self.nodes.first().and_then(|node| place(node)) else { return true };
        let size = self.nodes.len().isqrt();
        self.nodes.iter().enumerate().all(|(index, node)| {
            place(node) == Some((top.saturating_add(index / size), left.saturating_add(index % size)))
        })
    }

    /// What each cell holds. Where cells say whether they are given, the others are the player's, and count as blank
    /// unless the game is to `resume`.
    pub fn cells(&self, resume: bool) -> Vec<&'n str> {
        let flagged = self.nodes.iter().any(|node| node.get(GIVEN).is_some());
        let cell = |node: &&'n Node<'a>| -> &'n str {
            if node.members().is_none() {
                return node.scalar().unwrap_or(node.raw).trim();
            }
            let is_given = (!flagged || node.get(GIVEN).is_some_and(|flag| !flag.is_nothing()))
                && node.get(EDITABLE).is_none_or(Node::is_nothing);
            node.get(VALUE)
                .filter(|_| is_given || resume)
                .map_or(&node.raw[..0], |value| value.scalar().unwrap_or(value.raw).trim())
        };
        self.nodes.iter().map(cell).collect()
    }

    fn widths(&self) -> impl Iterator<Item = usize> + Clone {
        self.rows.unwrap_or_default().iter().map(|row| row.items().map_or(1, <[_]>::len))
    }

    /// The length that most rows have.
    fn width(&self) -> Option<usize> {
        self.widths().sorted().nth(self.rows?.len() / 2)
    }

    /// What is wrong with the rows.
    pub fn fault(&self, whole: &str) -> Option<Invalid> {
        let (rows, size) = (self.rows?, self.width()?);
        if let Some((index, width)) = self.widths().find_position(|&width| width != size) {
            return Some(Invalid::at(rows[index].raw, format!("row {} has {width} cells, expected {size}", index + 1)));
        }
        (rows.len() != size)
            .then(|| Invalid::at(whole, format!("{} rows of {size} cells, expected {size} rows", rows.len())))
    }

    /// Whether each row could be a 4x4 puzzle.
    fn has_small_rows(&self, cells: &[&str]) -> bool {
        self.width() == Some(16) && cells.iter().filter(|cell| !cells::suits(cell, 4)).count() < 4
    }

    fn look(&self) -> Option<Look> {
        let cells = self.cells(false);
        let size = match self.width() {
            // Rows that repeat their digits are small puzzles.
            _ if self.has_small_rows(&cells)
                && (cells.len() != 256
                    || cells.chunks(16).any(|row| !row.iter().filter(|cell| !is_blank(cell)).all_unique())) =>
            {
                return None;
            }
            Some(width) => {
                Some(width).filter(|width| width.abs_diff(self.widths().count()) <= 1 + width / 5 && *width < 81)?
            }
            None => (MIN_SIZE..=MAX_SIZE)
                .find(|size| (size * size).abs_diff(cells.len()) <= [0, 0, 1, 4][(size / 3).min(3)])?,
        };
        let misfits = cells.iter().filter(|cell| !cells::suits(cell, size)).count();
        if maps::kind(&cells).is_some() {
            return Some(Look::Map);
        }
        if size < MIN_SIZE
            || misfits * 8 > cells.len()
                && !cells.iter().all(|cell| matches!(symbol(cell), Symbol::Letter(_) | Symbol::Blank))
        {
            return None;
        }
        let blanks = cells.iter().filter(|cell| is_blank(cell)).count();
        Some(match size_of(cells.len()) {
            Some(size) if cells.iter().all(|cell| matches!(*cell, "0" | "1")) && cells.len() - blanks > size => {
                Look::Mask
            }
            Some(_) if misfits == 0 && blanks == 0 => Look::Full,
            Some(_) if misfits == 0 => Look::Puzzle,
            _ => Look::Faulty(blanks > 0),
        })
    }
}

/// The rows of a board that is an array of strings, one a line.
fn row_strings(node: &Node, options: &ReadOptions) -> Option<String> {
    let items = node.items().filter(|items| (3..=2 * MAX_SIZE).contains(&items.len()))?;
    let rows: Vec<&str> = items
        .iter()
        .map(|item| item.scalar().filter(|_| matches!(item.value, Value::Text(_))))
        .collect::<Option<_>>()?;
    let is_row = |row: &&&str| {
        row.len() >= MIN_SIZE
            && embedded::look(row, options).is_none()
            && row.contains(|c: char| is_numeral(c) || c == ' ' || c.is_ascii_uppercase())
    };
    (rows.iter().filter(is_row).count() * 2 > rows.len()).then(|| rows.join("\n"))
}

pub(super) fn look(node: &Node, options: &ReadOptions) -> Option<Look> {
    match &node.value {
        // A bare number in exponent form is a measurement, not a puzzle that a spreadsheet rounded.
        Value::Word if node.raw.len() < 36 => None,
        Value::Word | Value::Text(_) => embedded::look_or_fragment(node.scalar()?, options),
        Value::List(_) => match row_strings(node, options) {
            Some(rows) => embedded::look(&rows, options),
            None => Square::of(node)?.look(),
        },
        Value::Object(_) => None,
    }
}

/// The cells of an array, or the text of a board that is written as strings.
enum Content<'n> {
    Cells(Vec<&'n str>),
    Text(std::borrow::Cow<'n, str>),
}

fn content<'n>(node: &'n Node, named: bool, options: &ReadOptions) -> Result<Content<'n>, Invalid> {
    if let Some(text) = node.scalar().map(Into::into).or_else(|| row_strings(node, options).map(Into::into)) {
        return Ok(Content::Text(text));
    }
    let no_grid =
        || Invalid::at(node.raw, format!("{} is not a grid, expected a string or an array of cells", quoted(node.raw)));
    let square = Square::of(node).ok_or_else(no_grid)?;
    let cells = square.cells(options.resume);
    if !named && square.has_small_rows(&cells) {
        let invalid = Invalid::at(node.raw, "these arrays are one 16x16 grid or sixteen 4x4 puzzles");
        return Err(invalid.hinting("put each puzzle in an object, under \"givens\""));
    }
    square.fault(node.raw).map_or(Ok(Content::Cells(cells)), Err)
}

/// The puzzle that the value must be. It is `named` if its key says that it is one.
pub(super) fn read(node: &Node, named: bool, decoder: &mut Decoder) -> Found {
    match content(node, named, &decoder.options) {
        Ok(Content::Text(text)) => embedded::read(&text, decoder),
        Ok(Content::Cells(cells)) => {
            decoder.grid(&cells, node.raw).and_then(|grid| decoder.classic(grid, node.raw)).into()
        }
        Err(invalid) => invalid.into(),
    }
}

/// The digits alone, for a solution or for givens whose rules are stated apart.
pub(super) fn grid(node: &Node, decoder: &mut Decoder) -> Result<Grid, Invalid> {
    match content(node, true, &decoder.options)? {
        Content::Text(text) => embedded::grid(&text, decoder),
        Content::Cells(cells) => decoder.grid(&cells, node.raw),
    }
}
