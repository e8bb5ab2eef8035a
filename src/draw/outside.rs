//! Clues outside the grid.

use super::outline::Point;
use super::shapes::{INK, OUTLINED, Shape, chevron, circle, label, path, square, stroke, towards};

#[derive(Clone, Copy)]
pub(super) struct OutsideClue {
    pub value: u32,
    pub style: Style,
    /// The centre of the first cell that it looks at.
    pub target: Point,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Bare,
    Circled,
    Boxed,
    Arrow,
    Rank,
}

/// The clues that share a place stand side by side, at half the size.
pub(super) fn outside_clues((x, y): Point, clues: &[OutsideClue]) -> Vec<Shape> {
    let count = clues.len() as i32;
    let radius = if count == 1 { 32 } else { 48 / count.min(4) };
    let draw = |(number, clue): (i32, &OutsideClue)| {
        let at = (x + (2 * number + 1 - count) * radius, y);
        let mut shapes = match clue.style {
            Style::Bare | Style::Rank => Vec::new(),
            Style::Circled => vec![circle(at, radius, OUTLINED)],
            Style::Boxed => vec![path(OUTLINED, square((at.0 - radius + 4, at.1 - radius + 4), 2 * radius - 8))],
            Style::Arrow => {
                let [tail, tip] = [34, 62].map(|along| towards((x, y), clue.target, along, 0));
                vec![stroke(&[tail, tip], INK, 3), stroke(&chevron(tip, tail, (11, 7)), INK, 3)]
            }
        };
        let sign = if clue.style == Style::Rank { "#" } else { "" };
        shapes.push(label(at, radius * 5 / 4, INK, format!("{sign}{}", clue.value)));
        shapes
    };
    (0..).zip(clues).flat_map(draw).collect()
}
