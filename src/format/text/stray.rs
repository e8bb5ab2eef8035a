//! Lines that are no puzzle, but a piece of one or in the place of one. Each is an invalid record.

use super::{
    heading::is_code,
    row::{Kind, Row},
};
use crate::format::{
    board,
    cells::{self, characters, is_date, words},
    decoder::Decoder,
    error::{Invalid, quoted},
    vocabulary::normal,
};
use crate::puzzle::MIN_SIZE;
use itertools::Itertools;

/// What stands before a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum After {
    Nothing,
    /// A puzzle on a line, in a file that has no titles.
    BareLine,
    Line,
    Grid,
}

/// Where a line stands among the boards of its file.
pub(super) struct Position {
    pub after: After,
    /// Whether a board follows soon, whose title or header the line may be.
    pub is_above_board: bool,
    /// How many lines of a few cells have come since the last record.
    pub scraps: usize,
}

pub(super) fn fault(row: &Row, position: &Position, decoder: &Decoder) -> Option<Invalid> {
    let (text, body) = (row.line.text, row.body.trim());
    match row.kind {
        Kind::Border if position.after == After::BareLine && body == "\"\"" => {
            Some(Invalid::at(body, "the puzzle is empty"))
        }
        Kind::Empty | Kind::Border => None,
        Kind::Comment => in_comment(text),
        _ => piece(row, position, decoder).or_else(|| {
            let is_remark = text.contains(": ")
                || text.trim_end().ends_with(':')
                || matches!(normal(text).as_str(), "end" | "eof" | "solution" | "solutions" | "answer" | "answers");
            let is_out_of_place =
                position.after == After::BareLine && !is_remark && row.header().is_none() && !is_code(text);
            let invalid = || Invalid::at(text.trim(), format!("{} is not a puzzle", quoted(text)));
            is_out_of_place.then(|| invalid().hinting("start a title or a comment with #"))
        }),
    }
}

/// A board may be commented out, or stand under a label. After other words it has run into the comment.
fn in_comment(text: &str) -> Option<Invalid> {
    let board = cells::board_within(text)?;
    let before = &text[..cells::offset_in(text, board)];
    let is_set_apart = !before.contains(char::is_alphanumeric) || before.trim_end().ends_with([':', '=', ',', ';']);
    let invalid = Invalid::at(board, "a puzzle stands in this comment, after other words");
    (!is_set_apart).then(|| invalid.hinting("give it a line of its own, or put the mark of the comment just before it"))
}

/// The fault, if the line's cells are a part of a board and no count, rating, date or ruler.
fn piece(row: &Row, position: &Position, decoder: &Decoder) -> Option<Invalid> {
    // A header has fewer lines of bare numbers than this.
    const MOST_SCRAPS: usize = 4;
    const CELLS_FOR_A_TYPO: usize = 14;
    let (text, body, has_fields) = (row.line.text, row.body.trim(), row.line.fields.len() >= MIN_SIZE);
    let cells = words(body).flat_map(characters).collect_vec();
    let size = decoder.last_size.unwrap_or(9).max(9);
    let typos = cells.iter().filter(|cell| !cells::suits(cell, size)).collect_vec();
    let is_scrap = match row.kind {
        Kind::Cells => position.scraps == MOST_SCRAPS,
        _ => has_fields && cells.len() >= MIN_SIZE && words(body).all(cells::is_cell),
    };
    if is_scrap && !body.contains(char::is_alphabetic) {
        return Some(Invalid::at(body, "these rows have digits, but do not line up as a grid"));
    } else if let Some(fragment) = words(body).find(|word| cells::is_fragment(word) && !is_code(text)) {
        return Some(decoder.miscount(&characters(fragment).collect_vec(), fragment));
    }
    let ends_file = row.line.end.is_empty() && position.after != After::Nothing;
    let is_number = body.parse::<f64>().is_ok() && cells.len() < size - 1 && !body.starts_with("00");
    let is_piece = row.kind == Kind::Cells
        && !is_date(body)
        && typos.len() <= cells.len() / CELLS_FOR_A_TYPO
        && match (position.after, position.is_above_board) {
            (After::BareLine, _) if cells.len() > 2 || row.header().is_none() => true,
            (_, true) => row.header().is_none() && !is_number && !cells::counts_up(words(body)),
            (_, false) => !is_number || ends_file || has_fields || cells.len() > 2 && !body.contains('.'),
        };
    if is_piece && ends_file && position.after == After::Grid {
        Some(Invalid::at(body, "the file ends within the first row of a grid"))
    } else if is_piece && typos.is_empty() || board::is_spaced_out(text) && cells.len() >= 12 {
        Some(decoder.miscount(&cells, body))
    } else if cells::has_small_board(body) {
        Some(Invalid::small_board(body))
    } else {
        let typo = typos.first().filter(|_| is_piece)?;
        Some(Invalid::at(typo, format!("{} stands in a row of cells, and is no cell", quoted(typo))))
    }
}
