//! Dashed outlines with a label in the corner.

use super::medium::Medium;
use super::outline::pieces;
use super::shapes::{INK, Paint, SOFT_INK, Shape, Type, WHITE, corner, outline, path, rectangle};
use crate::puzzle::Cell;
use itertools::Itertools;

const INSET: i32 = 9;
/// A cage that shares a cell with earlier ones lies this much further in for each, up to a limit.
const NESTING: i32 = 7;
const DEEPEST: i32 = 3;
/// The size of a label's type, and the most that leaves room for a digit.
pub(super) const USUAL_SUM: i32 = 23;
const LARGEST_SUM: i32 = 40;

#[derive(Default)]
pub(super) struct Cages {
    /// Each with its cells in row order, and its label.
    cages: Vec<(Vec<Cell>, String)>,
}

impl Cages {
    pub fn add(&mut self, cells: &[Cell], label: String) {
        self.cages.push((cells.iter().copied().sorted().dedup().collect(), label));
    }

    /// The size of the labels' type, if there is a cage.
    pub fn size_of_sums(&self, medium: Medium) -> Option<i32> {
        (!self.cages.is_empty()).then(|| medium.type_size(USUAL_SUM, LARGEST_SUM))
    }

    /// The pieces of a scattered cage all show its label and one letter.
    pub fn shapes(&self, medium: Medium) -> Vec<Shape> {
        let Some(size) = self.size_of_sums(medium) else { return Vec::new() };
        // On small paper the lines are heavier, and the dashes and labels must keep clear of them.
        let hairline = medium.hairline();
        let inset = INSET.max((hairline * 3.0 + 1.0) as i32);
        let edge = 5.max((medium.border(0.0) / 2.0).ceil() as i32);
        let dashes = [7.max((hairline * 2.6) as i32), 5.max((hairline * 2.0) as i32)];
        let height = size * 3 / 4;

        let mut letters = ('a'..='z').cycle();
        let (mut dashed, mut backing, mut texts) = (Vec::new(), Vec::new(), Vec::new());
        let mut depths = std::collections::HashMap::<Cell, i32>::new();
        let mut widths_taken = std::collections::HashMap::<Cell, i32>::new();
        for (cells, label) in &self.cages {
            let depth = cells.iter().filter_map(|cell| depths.get(cell)).max().map_or(0, |deepest| deepest + 1);
            depths.extend(cells.iter().map(|&cell| (cell, depth)));
            dashed.extend(outline(cells, inset + depth.min(DEEPEST) * NESTING));

            let (firsts, mut label) = (pieces(cells), label.clone());
            if firsts.len() > 1 {
                label.extend(letters.next());
            }
            for first in firsts.into_iter().filter(|_| !label.is_empty()) {
                let taken = widths_taken.entry(first).or_default();
                let width = label.chars().count() as i32 * (size * 58 / 100) + 5;
                let (x, y) = (corner(first).0 + *taken + edge, corner(first).1 + edge);
                backing.extend(rectangle((x, y), width, height + 7));
                texts.push(((x + 2, y + height + 3), label.clone()));
                *taken += width + NESTING;
            }
        }
        let style = Type { is_bold: medium == Medium::Screen, ..Type::new(size, INK).flush_left() };
        let outlines = path(Paint::line(SOFT_INK, 1.8).dashed(dashes), dashed);
        vec![outlines, path(Paint::fill(WHITE), backing), Shape::Texts(style, texts)]
    }
}
