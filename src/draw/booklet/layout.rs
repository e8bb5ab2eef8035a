//! How many boards share a page, and how large they are. Lengths are in points.

use super::paper::{Gutter, Trim};
use super::words::{NOTE, wrapped};

pub(super) const MM: f32 = 72.0 / 25.4;
/// With no trim size, this much of the sheet is used, which fits both A4 and US Letter.
const ANY_PAPER: (f32, f32) = (180.0 * MM, 250.0 * MM);
/// On each side of a trimmed page: half an inch, which printers on demand accept.
const MARGIN: f32 = 36.0;
pub(super) const HEADER: f32 = 28.0;
const FOOTER: f32 = 16.0;
/// Between boards that stand side by side: on a narrow page, and on one that is at least `WIDE`.
const BETWEEN_BOARDS: [f32; 2] = [12.0, 22.0];
const WIDE: f32 = 450.0;
/// Above a board, and below it.
pub(super) const CAPTION: f32 = 14.0;
const BELOW_BOARD: f32 = 9.0;
const SMALLEST_BOARD: f32 = 28.0;
/// The counts that leave no hole in a page.
const EVEN_COUNTS: [usize; 6] = [12, 9, 6, 4, 2, 1];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Paper {
    pub trim: Option<Trim>,
    pub gutter: Gutter,
}

/// A part of a page.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

/// Boards in rows and columns on a page.
#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    pub boards: usize,
    columns: usize,
    /// The room for each board.
    pub width: f32,
    pub height: f32,
    /// The height of the words under each.
    notes: f32,
}

impl Paper {
    /// The width and the height of a sheet.
    pub fn size(self) -> (f32, f32) {
        let points = |millimetres: f64| (millimetres * 72.0 / 25.4) as f32;
        self.trim.map_or(ANY_PAPER, |trim| (points(trim.width), points(trim.height)))
    }

    /// What lies within the margins of the page with that number.
    pub fn type_area(self, page: usize) -> Area {
        let ((width, height), gutter) = (self.size(), self.gutter.0 as f32 * MM);
        let margin = if self.trim.is_some() { MARGIN } else { 0.0 };
        let left = margin + if page.is_multiple_of(2) { 0.0 } else { gutter };
        Area { left, top: margin, width: width - 2.0 * margin - gutter, height: height - 2.0 * margin }
    }
}

impl Area {
    /// What is left between a page's header and its footer.
    pub fn body(self) -> Self {
        Self { height: self.height - FOOTER, ..self }.below(HEADER)
    }

    fn gap(self) -> f32 {
        BETWEEN_BOARDS[usize::from(self.width >= WIDE)]
    }

    pub fn below(self, height: f32) -> Self {
        Self { top: self.top + height, height: self.height - height, ..self }
    }

    /// The largest even count, up to the usual one, at which boards are large enough; or else 1.
    pub fn capacity(self, usual: usize, note: &str, is_enough: impl Fn(Arrangement) -> bool) -> usize {
        let fits = |&boards: &usize| boards <= usual && is_enough(self.arrange(boards, note));
        EVEN_COUNTS.into_iter().find(fits).unwrap_or(1)
    }

    /// The arrangement that makes that many boards largest, with room for the note under each.
    pub fn arrange(self, boards: usize, note: &str) -> Arrangement {
        let with_columns = |columns: usize| {
            let widest = ((self.width + self.gap()) / columns as f32 - self.gap()).max(1.0);
            let tallest = self.height / boards.div_ceil(columns) as f32 - CAPTION - BELOW_BOARD;
            let notes = |width: f32| wrapped(note, NOTE, width).len() as f32 * NOTE.leading();
            let mut side = widest.min(tallest).max(SMALLEST_BOARD.min(widest));
            // A note is as wide as its board, so a smaller board may need another line of it.
            while side > SMALLEST_BOARD && side + notes(side) > tallest {
                side -= 2.0;
            }
            // A board that has the page to itself need not be square.
            let (width, height) = if boards == 1 { (widest, side.max(tallest - notes(side))) } else { (side, side) };
            Arrangement { boards, columns, width, height, notes: notes(side) }
        };
        (2..=boards)
            .map(with_columns)
            .fold(with_columns(1), |best, next| if next.side() > best.side() { next } else { best })
    }
}

impl Arrangement {
    pub fn side(self) -> f32 {
        self.width.min(self.height)
    }

    /// The same places, with boards no larger than the other's.
    pub fn shrunk_to(self, other: Self) -> Self {
        Self { width: self.width.min(other.width), height: self.height.min(other.height), ..self }
    }

    /// The middle of the top of the caption of the board at that place, which is that high.
    pub fn place(self, area: Area, at: usize, height: f32) -> (f32, f32) {
        let (row, column, columns) = ((at / self.columns) as f32, (at % self.columns) as f32, self.columns as f32);
        let spare = area.width - columns * self.width;
        // Where little is to spare, the outer boards reach the margins.
        let fills_width = self.columns > 1 && spare < 3.0 * area.gap() * (columns - 1.0);
        let (first, gap) = if fills_width {
            (0.0, spare / (columns - 1.0))
        } else {
            (spare / (columns + 1.0), spare / (columns + 1.0))
        };
        let pitch = area.height / self.boards.div_ceil(self.columns) as f32;
        let height = if self.boards == 1 { height } else { self.height };
        let above = ((pitch - CAPTION - height - self.notes) / 2.0).min(2.0 * CAPTION);
        (area.left + first + column * (self.width + gap) + self.width / 2.0, area.top + row * pitch + above)
    }
}
