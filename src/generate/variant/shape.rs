//! The shapes of thermometers and arrows, and what they ask of the digits on them.

use super::canvas::Canvas;
use crate::puzzle::Constraint;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Thermo,
    Arrow,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Line {
    pub kind: LineKind,
    /// From the bulb to the tip.
    pub cells: Vec<usize>,
}

impl Line {
    pub fn constraint(&self, canvas: &Canvas) -> Constraint {
        match self.kind {
            LineKind::Thermo => Constraint::Thermo { cells: canvas.named(&self.cells) },
            LineKind::Arrow => {
                Constraint::Arrow { bulb: canvas.named(&self.cells[..1]), cells: canvas.named(&self.cells[1..]) }
            }
        }
    }

    pub fn is_obeyed(&self, solution: &[u8]) -> bool {
        let mut digits = self.cells.iter().map(|&cell| u32::from(solution[cell]));
        match self.kind {
            LineKind::Thermo => digits.is_sorted_by(|low, high| low < high),
            LineKind::Arrow => digits.next() == Some(digits.sum()),
        }
    }

    /// The least and the most that the cell at this place can hold, given the `bounds` of every cell.
    pub fn limits(&self, place: usize, bounds: impl Fn(usize) -> (i32, i32)) -> (i32, i32) {
        let others = self.cells.iter().enumerate().filter(|&(at, _)| at != place).map(|(at, &cell)| (at, bounds(cell)));
        match self.kind {
            LineKind::Thermo => others.fold((1, i32::MAX), |(least, most), (at, (low, high))| {
                let rise = place as i32 - at as i32;
                if rise > 0 { (least.max(low + rise), most) } else { (least, most.min(high + rise)) }
            }),
            LineKind::Arrow => others.fold((0, 0), |(least, most), (at, (low, high))| {
                if at == 0 || place == 0 { (least + low, most + high) } else { (least - high, most - low) }
            }),
        }
    }
}
