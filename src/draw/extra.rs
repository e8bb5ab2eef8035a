//! Groups of extra cells, as small grids that stand side by side below the board.

use super::outline::Point;
use super::picture::Picture;
use super::shapes::{INK, Paint, SIDE, SOFT_INK, Shape, Type, labels, path, square};
use crate::puzzle::Cell;

/// An extra cell is drawn at this many hundredths of a grid cell's size.
const SCALE: i32 = 46;
/// These are before the scaling.
const TITLE_LINE: i32 = 90;
const TITLE_LETTER: i32 = 26;
const GAP: i32 = 70;

/// Where the extra cells go, in units of their own.
#[derive(Default)]
pub(super) struct Panels {
    /// Each cell with its top left corner.
    pub cells: Vec<(Cell, Point)>,
    titles: Vec<(Point, String)>,
    reach: Point,
}

impl Panels {
    /// Within that width of the picture where they can be. A group with longer rows is broken into shorter ones.
    pub fn of(picture: &Picture, width: i32) -> Self {
        let (room, mut panels) = (width * 100 / SCALE, Self::default());
        let (mut left, mut top) = (0, 0);
        for (group, title, cells) in picture.extra_groups() {
            let columns = (group.columns() as i32).min(room / SIDE);
            let wide = (columns.min(cells.len() as i32) * SIDE).max(title.len() as i32 * TITLE_LETTER);
            if left > 0 && left + wide > room {
                (left, top) = (0, panels.reach.1);
            }
            let place = |at: i32| (left + at % columns * SIDE, top + TITLE_LINE + at / columns * SIDE);
            let bottom = top + TITLE_LINE + cells.len().div_ceil(columns as usize) as i32 * SIDE;
            panels.cells.extend(cells.into_iter().zip((0..).map(place)));
            panels.titles.push(((left, top + TITLE_LINE / 2 + 6), title));
            panels.reach = (panels.reach.0.max(left + wide), panels.reach.1.max(bottom));
            left += wide + GAP;
        }
        panels
    }

    /// The width and the height that they take in the picture.
    pub fn reach(&self) -> Point {
        (self.reach.0 * SCALE / 100, self.reach.1 * SCALE / 100)
    }

    /// The panels from that height down, between what lies under their lines and over them.
    pub fn shape(&self, top: i32, under: Vec<Shape>, over: Vec<Shape>) -> Shape {
        let lines = path(Paint::line(INK, 3.0), self.cells.iter().flat_map(|&(_, corner)| square(corner, SIDE)));
        let titles = labels(Type::new(46, SOFT_INK).flush_left(), self.titles.iter().cloned());
        Shape::Inset { top, scale: SCALE as f32 / 100.0, shapes: [under, vec![lines], over, vec![titles]].concat() }
    }
}
