//! A lattice: rules both ways, and what is drawn along each side of each cell.

use super::rules::{Rule, TOUCH, covered, flip, flipped};
use crate::pdf::{
    ink::{Line, overlaps},
    limits::{Budget, Refusal},
};
use itertools::{Itertools, iproduct};
use kurbo::{Point, Rect};

/// A row and a column, from 0.
pub(super) type Place = (usize, usize);

/// What is drawn along one side of a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub is_drawn: bool,
    /// Its thickness times its contrast.
    pub weight: f64,
    /// Whether it is much thicker in one place, as under a mark between two cells.
    pub bulges: bool,
}

/// The rules that run one way.
struct Ruling {
    rules: Vec<Rule>,
    /// For each rule, its edge in each cell that it passes.
    edges: Vec<Vec<Edge>>,
    /// Whether most of them go on past the first or the last rule of the other way.
    runs_on: bool,
}

pub(in crate::pdf) struct Lattice {
    level: Ruling,
    upright: Ruling,
    /// The lines within it that are part of no rule.
    pub(super) strays: Vec<Line>,
}

/// From the first rule to the last, both ways.
pub(super) fn extent(level: &[Rule], upright: &[Rule]) -> Rect {
    Rect::new(upright[0].from, level[0].from, upright[upright.len() - 1].to, level[level.len() - 1].to)
}

/// Whether the line is part of a level rule. The dashed outline of a cage may touch a thick one.
fn is_along(line: &Line, rule: &Rule, pitch: f64) -> bool {
    let (bounds, edge) = (line.bounds, rule.thickness / 2.0);
    let is_near = bounds.y0 >= rule.from - edge - pitch / 5.0 && bounds.y1 <= rule.to + edge + pitch / 5.0;
    let reach = if line.is_dashed { 0.02 * pitch } else { edge + TOUCH / 3.0 };
    is_near && bounds.y0 <= rule.to + reach && bounds.y1 >= rule.from - reach
}

impl Ruling {
    fn new(rules: &[Rule], crossing: &[Rule], lines: &[Line], pitch: f64) -> Self {
        let (first, last) = (crossing[0], crossing[crossing.len() - 1]);
        let step = (last.middle() - first.middle()) / (crossing.len() - 1) as f64;
        let (mut edges, mut running_on) = (Vec::new(), 0);
        for rule in rules {
            let own = Vec::from_iter(lines.iter().filter(|line| is_along(line, rule, pitch)));
            let reaches = |x: f64| own.iter().any(|line| line.bounds.x0 <= x && x <= line.bounds.x1);
            let beyond = |end: Rule| end.thickness / 2.0 + 0.15 * step;
            running_on += usize::from(reaches(first.from - beyond(first)) || reaches(last.to + beyond(last)));
            edges.push(
                crossing.iter().tuple_windows().map(|(left, right)| Edge::new(&own, left.to, right.from)).collect(),
            );
        }
        Self { runs_on: running_on * 2 > rules.len(), rules: rules.to_vec(), edges }
    }

    /// The row in which a height lies.
    fn locate(&self, y: f64) -> Option<usize> {
        let after = self.rules.partition_point(|rule| rule.middle() <= y);
        after.checked_sub(1).filter(|_| after < self.rules.len())
    }
}

impl Edge {
    fn new(lines: &[&Line], left: f64, right: f64) -> Self {
        let at = |share: f64| left + (right - left) * share;
        let own = Vec::from_iter(lines.iter().filter(|line| line.bounds.x0 < at(0.8) && line.bounds.x1 > at(0.2)));
        let length = covered(own.iter().map(|line| (line.bounds.x0.max(at(0.2)), line.bounds.x1.min(at(0.8)))));
        let weight = |share: f64| {
            let here =
                own.iter().filter(|line| line.bounds.x0 - TOUCH <= at(share) && at(share) <= line.bounds.x1 + TOUCH);
            let contrast = here.clone().map(|line| line.contrast / (1 + u8::from(line.is_dashed))).max().unwrap_or(0);
            here.map(|line| line.bounds).reduce(|all, one| all.union(one)).map_or(0.0, |all| all.height())
                * f64::from(contrast)
                / 255.0
        };
        // A dotted line has gaps.
        let weights = [0.25, 0.4, 0.5, 0.6, 0.75].map(weight).into_iter().filter(|&weight| weight > 0.0);
        let (least, most) = weights.minmax().into_option().unwrap_or_default();
        Self {
            is_drawn: length >= 0.35 * (at(0.8) - at(0.2)),
            weight: least,
            bulges: most > 1.6 * least + 0.04 * (right - left),
        }
    }
}

impl Lattice {
    pub(super) fn new(level: &[Rule], upright: &[Rule], page: &[Line], budget: &mut Budget) -> Result<Self, Refusal> {
        let (rows, columns, frame) = (level.len() - 1, upright.len() - 1, extent(level, upright));
        let (width, height) = (frame.width() / columns as f64, frame.height() / rows as f64);
        let near =
            Vec::from_iter(page.iter().copied().filter(|line| overlaps(line.bounds, frame.inflate(width, height))));
        budget.glance(near.len() * 4 * (rows + columns))?;
        let is_ruled = |line: &Line| {
            let upright_line = Line { bounds: flipped(line.bounds), ..*line };
            level.iter().any(|rule| is_along(line, rule, height))
                || upright.iter().any(|rule| is_along(&upright_line, rule, width))
        };
        Ok(Self {
            level: Ruling::new(level, upright, &near, height),
            upright: Ruling::new(upright, level, &flip(&near), width),
            strays: near.iter().copied().filter(|line| overlaps(line.bounds, frame) && !is_ruled(line)).collect(),
        })
    }

    pub fn rows(&self) -> usize {
        self.level.rules.len() - 1
    }

    pub fn columns(&self) -> usize {
        self.upright.rules.len() - 1
    }

    pub fn frame(&self) -> Rect {
        self.cell((0, 0)).union(self.cell((self.rows() - 1, self.columns() - 1)))
    }

    /// The side of a cell.
    pub fn pitch(&self) -> f64 {
        (self.frame().width() / self.columns() as f64).min(self.frame().height() / self.rows() as f64)
    }

    pub fn cell(&self, (row, column): Place) -> Rect {
        let (level, upright) = (&self.level.rules, &self.upright.rules);
        Rect::new(upright[column].to, level[row].to, upright[column + 1].from, level[row + 1].from)
    }

    /// The cell that holds a point. A gap between overlapping grids is none.
    pub fn locate(&self, point: Point) -> Option<Place> {
        self.level.locate(point.y).zip(self.upright.locate(point.x)).filter(|&place| self.has(place))
    }

    pub(super) fn runs_on(&self) -> bool {
        self.level.runs_on || self.upright.runs_on
    }

    /// Every place in row order, gaps included.
    pub(super) fn places(&self) -> impl Iterator<Item = Place> + Clone + use<> {
        iproduct!(0..self.rows(), 0..self.columns())
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Place> + Clone {
        self.places().filter(|&place| self.has(place))
    }

    /// The cells that some bounds reach into, by more than that share of a cell.
    pub(super) fn cells_under(&self, bounds: Rect, share: f64) -> impl Iterator<Item = Place> {
        let margin = share * self.pitch();
        let span = |rules: &[Rule], from: f64, to: f64| {
            rules[1..].partition_point(|rule| rule.from - margin <= from)
                ..rules[..rules.len() - 1].partition_point(|rule| rule.to + margin < to)
        };
        let (rows, columns) =
            (span(&self.level.rules, bounds.y0, bounds.y1), span(&self.upright.rules, bounds.x0, bounds.x1));
        iproduct!(rows, columns).filter(|&place| self.has(place))
    }

    /// Whether there is a cell, with a line on every side.
    pub(super) fn has(&self, place: Place) -> bool {
        self.sides(place).iter().all(|edge| edge.is_drawn)
    }

    /// The top, bottom, left and right side.
    pub(super) fn sides(&self, (row, column): Place) -> [Edge; 4] {
        let (level, upright) = (&self.level.edges, &self.upright.edges);
        [level[row][column], level[row + 1][column], upright[column][row], upright[column + 1][row]]
    }

    /// The cells beyond those sides.
    pub(super) fn neighbours(&self, (row, column): Place) -> [Option<Place>; 4] {
        let around =
            [(row.wrapping_sub(1), column), (row + 1, column), (row, column.wrapping_sub(1)), (row, column + 1)];
        around.map(|place| (place.0 < self.rows() && place.1 < self.columns() && self.has(place)).then_some(place))
    }

    /// The pieces into which the cells fall, each in row order, if one may cross the sides that are open.
    pub(super) fn pieces(&self, is_open: impl Fn(Place, usize, Place) -> bool) -> Vec<Vec<Place>> {
        let (mut is_taken, mut pieces) = (vec![false; self.rows() * self.columns()], Vec::new());
        let mut take = |(row, column): Place| !std::mem::replace(&mut is_taken[row * self.columns() + column], true);
        for first in self.cells() {
            let (mut piece, mut done) = (Vec::from_iter(take(first).then_some(first)), 0);
            while let Some(&place) = piece.get(done) {
                let beyond = self.neighbours(place).into_iter().enumerate();
                let reached = beyond.filter_map(|(side, other)| other.filter(|&other| is_open(place, side, other)));
                piece.extend(reached.filter(|&other| take(other)));
                done += 1;
            }
            piece.sort_unstable();
            pieces.extend((!piece.is_empty()).then_some(piece));
        }
        pieces
    }
}
