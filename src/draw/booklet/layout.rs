//! How many boards share a page, and how large they are. Lengths are in millimetres, and agree with `booklet.css`.

use super::paper::{Gutter, Trim};

/// With no trim size, this much of the sheet is used, which fits both A4 and US Letter.
const ANY_PAPER: (f64, f64) = (180.0, 250.0);
/// On each side of a trimmed page: half an inch, which printers on demand accept.
const MARGIN: f64 = 12.7;
const HEADER_AND_FOOTER: f64 = 18.0;
const BETWEEN_BOARDS: f64 = 8.0;
/// A board's caption, and the space below the board.
const CAPTION: f64 = 11.0;
/// A line of rules, and a generous width for one of its letters.
const RULES_LINE: f64 = 3.2;
const RULES_LETTER: f64 = 1.4;
/// The smallest cells that a pencil can work in, and that can be read, where the count for a page is left to us.
const CELL_TO_WRITE_IN: f64 = 8.0;
const CELL_TO_READ: f64 = 5.0;
const SMALLEST_BOARD: f64 = 10.0;
/// The counts that leave no hole in a page.
const EVEN_COUNTS: [usize; 6] = [12, 9, 6, 4, 2, 1];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Paper {
    pub trim: Option<Trim>,
    pub gutter: Gutter,
}

/// Boards in rows and columns on a page.
#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    pub boards: usize,
    columns: usize,
    side: f64,
    /// The height of the rules under each board.
    rules: f64,
    /// Whether the outer boards reach the margins.
    fills_width: bool,
}

impl Paper {
    /// The width and height of the sheet, and its margin.
    fn sheet(self) -> (f64, f64, f64) {
        self.trim.map_or((ANY_PAPER.0, ANY_PAPER.1, 0.0), |trim| (trim.width, trim.height, MARGIN))
    }

    /// The CSS that `booklet.css` takes its measures from.
    pub fn style(self) -> String {
        let ((width, height, margin), gutter) = (self.sheet(), self.gutter.0);
        let page = self.trim.map_or_else(String::new, |_| format!("@page{{size:{width:.2}mm {height:.2}mm;margin:0}}"));
        format!("{page}:root{{--width:{width:.2}mm;--height:{height:.2}mm;--margin:{margin}mm;--gutter:{gutter:.2}mm}}")
    }

    /// For puzzles of up to that size, with up to that many letters of rules under each.
    pub fn for_puzzles(self, wanted: Option<usize>, size: usize, letters: usize) -> Arrangement {
        let usual = match size {
            ..=6 => 6,
            7..=12 => 4,
            13..=16 => 2,
            _ => 1,
        };
        self.arrange(wanted.unwrap_or_else(|| self.at_most(usual, size as f64 * CELL_TO_WRITE_IN, letters)), letters)
    }

    /// For solutions of up to that size, of which a page has no fewer than `least`.
    pub fn for_solutions(self, least: usize, size: usize) -> Arrangement {
        let usual = match size {
            ..=9 => 12,
            10..=16 => 6,
            17..=25 => 4,
            _ => 1,
        };
        self.arrange(self.at_most(usual, size as f64 * CELL_TO_READ, 0).max(least), 0)
    }

    /// The usual count, or fewer on a trimmed page where the boards would be smaller than `side`.
    fn at_most(self, usual: usize, side: f64, letters: usize) -> usize {
        let fits =
            |&boards: &usize| boards <= usual && (self.trim.is_none() || self.arrange(boards, letters).side >= side);
        EVEN_COUNTS.into_iter().find(fits).unwrap_or(1)
    }

    /// The arrangement that makes that many boards largest.
    fn arrange(self, boards: usize, letters: usize) -> Arrangement {
        let (width, height, margin) = self.sheet();
        let (width, height) = (width - 2.0 * margin - self.gutter.0, height - 2.0 * margin - HEADER_AND_FOOTER);
        let with_columns = |columns: usize| {
            let rules = |side: f64| (letters as f64 * RULES_LETTER / side).ceil() * RULES_LINE;
            let tallest = height / boards.div_ceil(columns) as f64 - CAPTION;
            let mut side = ((width + BETWEEN_BOARDS) / columns as f64 - BETWEEN_BOARDS).floor().max(1.0);
            // The rules are as wide as the board, so a smaller board may need another line of them.
            while side > SMALLEST_BOARD && side + rules(side) > tallest {
                side -= 1.0;
            }
            let fills_width = columns > 1 && columns as f64 * (side + 2.0 * BETWEEN_BOARDS) > width;
            Arrangement { boards, columns, side, rules: rules(side), fills_width }
        };
        (2..=boards)
            .map(with_columns)
            .fold(with_columns(1), |best, next| if next.side > best.side { next } else { best })
    }
}

impl Arrangement {
    /// The CSS variables of a page's boards.
    pub fn style(self) -> String {
        let Self { columns, side, rules, .. } = self;
        let (rows, justify) =
            (self.boards.div_ceil(columns), if self.fills_width { "space-between" } else { "space-evenly" });
        format!("--columns:{columns};--rows:{rows};--side:{side}mm;--rules:{rules:.1}mm;--justify:{justify}")
    }
}
