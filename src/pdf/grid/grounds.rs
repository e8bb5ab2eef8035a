//! The colours behind the cells, and the other marks that are neither lines nor writing.

use super::{
    houses::Regions,
    lattice::{Lattice, Place},
    unread::Unread,
};
use crate::pdf::ink::{Colour, Form, Mark};
use crate::puzzle::NamedRule;
use itertools::Itertools;
use kurbo::{ParamCurve, PathSeg, Point, Rect};
use std::collections::{BTreeMap, HashSet};

/// Colours that differ by no more than this, out of 255, are one.
const ALIKE: u8 = 5;

#[derive(Default)]
pub(super) struct Grounds {
    /// The colour that fills a cell, unless that is the paper's.
    colours: BTreeMap<Place, Colour>,
    on_picture: HashSet<Place>,
    /// What lies on that colour, in words, with its bounds.
    marks: BTreeMap<Place, Vec<(&'static str, Rect)>>,
    /// Whether a straight line runs from corner to corner: falling to the right, and rising.
    diagonals: [bool; 2],
}

/// Five points of a cell, near its corners and in its middle.
fn probes(cell: Rect) -> [Point; 5] {
    let inner = cell.inflate(-0.12 * cell.width(), -0.12 * cell.height());
    [
        (inner.x0, inner.y0).into(),
        (inner.x1, inner.y0).into(),
        (inner.x0, inner.y1).into(),
        (inner.x1, inner.y1).into(),
        cell.center(),
    ]
}

/// The rule for which just these cells are shaded by custom.
fn rule_shown_by(shaded: &[Place], lattice: &Lattice) -> Option<NamedRule> {
    let size = Some(lattice.rows()).filter(|&rows| rows == lattice.columns())?;
    let are_just = |test: &dyn Fn(&Place) -> bool| lattice.places().filter(test).eq(shaded.iter().copied());
    if are_just(&|&(row, column)| row == column || row + column + 1 == size) {
        Some(NamedRule::Diagonals)
    } else {
        (size == 9 && are_just(&|&(row, column)| row % 4 > 0 && column % 4 > 0)).then_some(NamedRule::Windoku)
    }
}

impl Grounds {
    /// Takes the next mark, from the lowest to the topmost.
    pub fn add(&mut self, lattice: &Lattice, mark: &Mark) {
        if let Form::Curve { segment, .. } = mark.form {
            return self.add_curve(lattice, segment, mark.bounds);
        }
        let is_picture = mark.is_picture();
        let surrounds = mark.bounds.contains_rect(lattice.frame());
        for place in lattice.cells_under(mark.bounds, 0.08) {
            let inside = probes(lattice.cell(place)).into_iter().filter(|&point| mark.contains(point)).count();
            if inside == 5 && (!is_picture || surrounds) {
                self.colours.insert(place, mark.colour);
                if is_picture {
                    self.on_picture.insert(place);
                } else if mark.is_solid {
                    self.on_picture.remove(&place);
                    self.marks.remove(&place);
                }
            // A frame around the grid has the grid within its bounds.
            } else if inside > 0 || !surrounds {
                self.marks
                    .entry(place)
                    .or_default()
                    .push((if is_picture { "a picture" } else { "a shape" }, mark.bounds));
            }
        }
    }

    fn add_curve(&mut self, lattice: &Lattice, segment: PathSeg, bounds: Rect) {
        let pitch = lattice.pitch();
        let is_near = |one: Point, other: Point| one.distance(other) < 0.2 * pitch;
        let Rect { x0, y0, x1, y1 } = lattice.frame();
        for (is_drawn, [left, right]) in self.diagonals.iter_mut().zip([[(x0, y0), (x1, y1)], [(x0, y1), (x1, y0)]]) {
            let joins = |from, to| is_near(from, left.into()) && is_near(to, right.into());
            if matches!(segment, PathSeg::Line(line) if joins(line.p0, line.p1) || joins(line.p1, line.p0)) {
                *is_drawn |= lattice.rows() == lattice.columns();
                if *is_drawn {
                    return;
                }
            }
        }
        let within = lattice.frame().inflate(-0.1 * pitch, -0.1 * pitch);
        let rounds_a_corner = bounds.size().max_side() < 0.6 * pitch
            && !within.contains(segment.start())
            && !within.contains(segment.end());
        let steps = 2 + (4.0 * bounds.size().max_side() / pitch).min(400.0) as usize;
        let places = (0..=steps).filter_map(|step| lattice.locate(segment.eval(step as f64 / steps as f64)));
        for place in places.dedup().filter(|_| !rounds_a_corner) {
            self.marks.entry(place).or_default().push(("a line", bounds));
        }
    }

    pub fn lies_on_picture(&self) -> bool {
        !self.on_picture.is_empty()
    }

    pub fn differ(&self, one: Place, other: Place) -> bool {
        let [one, other] = [one, other].map(|place| self.colours.get(&place).copied().unwrap_or(Colour::PAPER));
        one != other && one.contrast(other) > ALIKE
    }

    /// Shading says nothing new if it follows the regions, or sets off the cells that hold a digit. Any other is
    /// unread, unless it is the sign of the rule that is returned.
    pub fn check_shading(
        &self,
        lattice: &Lattice,
        regions: &Regions,
        givens: &HashSet<Place>,
        unread: &mut Unread,
    ) -> Option<NamedRule> {
        let is_even = |cells: &Vec<Place>| cells.iter().all(|&place| !self.differ(place, cells[0]));
        let (given, empty): (Vec<_>, Vec<_>) = lattice.cells().partition(|place| givens.contains(place));
        if regions.iter().all(is_even) || is_even(&given) && is_even(&empty) {
            return None;
        }
        let lightness = |place: &Place| self.colours.get(place).map_or(255, |colour| colour.lightness());
        let lightest = lattice.cells().max_by_key(lightness).unwrap_or_default();
        let shaded = lattice.cells().filter(|&place| self.differ(place, lightest)).collect_vec();
        let rule = rule_shown_by(&shaded, lattice).filter(|_| is_even(&shaded));
        unread.add("shading", shaded.into_iter().filter(|_| rule.is_none()));
        rule
    }

    /// Lines along both diagonals are the sign of that rule, and one alone is unread.
    pub fn check_diagonals(&self, lattice: &Lattice, unread: &mut Unread) -> Option<NamedRule> {
        let rows = 0..lattice.rows();
        match self.diagonals {
            [true, true] => return Some(NamedRule::Diagonals),
            [true, false] => unread.add("a line", rows.map(|row| (row, row))),
            [false, true] => unread.add("a line", rows.clone().zip(rows.rev())),
            [false, false] => {}
        }
        None
    }

    /// Every mark that the test does not excuse is unread.
    pub fn check_marks(&self, is_excused: impl Fn(Place, Rect) -> bool, unread: &mut Unread) {
        for (&place, marks) in &self.marks {
            marks
                .iter()
                .filter(|(_, bounds)| !is_excused(place, *bounds))
                .for_each(|(what, _)| unread.add(what, [place]));
        }
    }
}
