//! The grid that someone answers with, among whatever else they wrote.

use super::{
    decoder::Decoder,
    error::Invalid,
    options::ReadOptions,
    text::records,
    tree::{syntax::Node, value},
};
use crate::puzzle::{Grid, Puzzle};
use itertools::Itertools;

/// The last grid in a reply that is not the puzzle itself, or why that is no grid.
pub(crate) fn final_grid(reply: &str, puzzle: &Puzzle) -> Result<Grid, Invalid> {
    let (geometry, count) = (puzzle.geometry(), puzzle.givens().cells().len());
    // On any other board than a plain square, a reply of cells alone is those that exist, in row order.
    if geometry.plain_size().is_none() {
        let cells = String::from_iter(reply.split([',', '[', ']', '|']).flat_map(str::split_whitespace));
        if let Ok(grid) = Grid::from_line(&geometry, &cells) {
            return Ok(grid);
        }
    }
    let decoder = &mut Decoder::new(ReadOptions::new());
    let node = Node::field(reply.trim());
    let is_one_board = node.scalar().is_none() || !reply.contains(char::is_lowercase) && reply.len() < 2 * count;
    let whole = value::solution(&node, Some(puzzle), decoder);
    if is_one_board && whole.is_ok() {
        return whole;
    }
    let text = without_markup(reply);
    let mut grids = Vec::new();
    for records::Entry { draft, text, .. } in records::scan(&text, decoder) {
        // A number or a row in the reasoning is no attempt at the whole grid.
        let is_attempt = text.matches(|c: char| c.is_ascii_digit()).count() * 2 > count;
        let solution = draft.details.solution.clone();
        grids.extend(Some(draft.into_grid()).filter(|grid| {
            grid.as_ref()
                .map_or(is_attempt, |it| it.geometry().corners() == geometry.corners() && it.cells().len() == count)
        }));
        grids.extend(solution);
    }
    let is_echo = |grid: &Result<Grid, Invalid>| grid.as_ref() == Ok(puzzle.givens());
    grids.into_iter().rev().find_or_first(|grid| !is_echo(grid)).unwrap_or(whole)
}

/// The text without tags, bold type and the full stop after a line of cells.
fn without_markup(reply: &str) -> String {
    let mut text = String::new();
    for part in reply.split_inclusive('>') {
        let tagged = part.strip_suffix('>').and_then(|part| part.rsplit_once('<'));
        match tagged.filter(|(_, tag)| tag.trim_start_matches('/').starts_with(char::is_alphabetic)) {
            Some((before, "td" | "/td" | "b" | "/b" | "strong" | "/strong")) => text.extend([before, " "]),
            Some((before, _)) => text.extend([before, "\n"]),
            None => text.push_str(part),
        }
    }
    let is_sentence_end = |word: &str| word.len() > 36 && word.trim_end().find('.') == Some(word.trim_end().len() - 1);
    let text = text.replace("\\\\n", "\n").replace("\\n", "\n").replace("**", "").replace("```", "\n").replace('`', "");
    let words = text.split_inclusive(char::is_whitespace);
    words.map(|word| if is_sentence_end(word) { word.replace('.', "") } else { word.into() }).collect()
}
