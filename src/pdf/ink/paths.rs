//! Paths as bars, curves and shapes, however their maker chose to draw them.

use super::mark::{Face, Form, Outline, THICKEST, overlaps};
use itertools::Itertools;
use kurbo::{Affine, BezPath, PathEl, PathSeg, Point, Rect, Shape};
use std::rc::Rc;

/// How far from level a line may end, in points.
const SLANT: f64 = 0.15;
/// A printer draws no line thinner than this.
const HAIRLINE: f64 = 0.1;
/// Cutting a figure into bars takes time in the square of its corners.
const MOST_CORNERS: usize = 4_000;

pub(super) struct Pen {
    /// The width of an upright line, and that of a level one.
    pub width: (f64, f64),
    pub is_dashed: bool,
}

/// The parts of a path, each from one move to the next.
pub(super) fn subpaths(path: &BezPath) -> impl Iterator<Item = &[PathEl]> {
    let parts = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    parts.filter(|part| part.len() > 1 && matches!(part[0], PathEl::MoveTo(_)))
}

pub(super) fn stroke(path: &BezPath, Pen { width, is_dashed }: Pen, add: &mut dyn FnMut(Form, Rect)) {
    let (across, down) = (width.0.max(HAIRLINE) / 2.0, width.1.max(HAIRLINE) / 2.0);
    for segment in subpaths(path).flat_map(|part| kurbo::segments(part.iter().copied())) {
        let span = segment.bounding_box();
        match (span.width() <= SLANT, span.height() <= SLANT) {
            // A dot, if its ends are round.
            (true, true) => add(Form::Bar { is_dashed }, span.inflate(across, down)),
            (true, false) => add(Form::Bar { is_dashed }, span.inflate(across, 0.0)),
            (false, true) => add(Form::Bar { is_dashed }, span.inflate(0.0, down)),
            (false, false) => add(Form::Curve { segment, is_dashed }, span.inflate(across, down)),
        }
    }
}

pub(super) fn fill(path: &BezPath, is_even_odd: bool, add: &mut dyn FnMut(Form, Rect)) {
    for (figure, bounds) in figures(path) {
        if let Some(bars) = as_bars(&figure, bounds, is_even_odd) {
            bars.into_iter().for_each(|bar| add(Form::Bar { is_dashed: false }, bar));
        } else {
            let face = Rc::new(Face::new(figure, is_even_odd));
            add(Form::Outline(Outline { face, transform: Affine::IDENTITY, is_text: false }), bounds);
        }
    }
}

/// One fill may paint many digits or cells. Parts belong together if they overlap, as a ring and its hole do.
fn figures(path: &BezPath) -> Vec<(BezPath, Rect)> {
    const RECENT: usize = 4;
    let mut figures: Vec<(BezPath, Rect)> = Vec::new();
    for part in subpaths(path) {
        let mut figure = BezPath::from_vec(part.to_vec());
        if part.last() != Some(&PathEl::ClosePath) {
            figure.close_path();
        }
        let mut bounds = figure.bounding_box();
        let is_nested = |one: Rect, other: Rect| one.contains_rect(other) || other.contains_rect(one);
        let is_curved = part.iter().any(|element| matches!(element, PathEl::CurveTo(..) | PathEl::QuadTo(..)));
        while let Some(at) = (figures.len().saturating_sub(RECENT)..figures.len())
            .rfind(|&at| is_nested(figures[at].1, bounds) || is_curved && overlaps(figures[at].1, bounds))
        {
            let (mut earlier, around) = figures.remove(at);
            earlier.extend(figure);
            (figure, bounds) = (earlier, bounds.union(around));
        }
        figures.push((figure, bounds));
    }
    figures
}

/// The rectangles that make up a figure whose sides are all level or upright.
fn as_bars(figure: &BezPath, bounds: Rect, is_even_odd: bool) -> Option<Vec<Rect>> {
    let line = |segment| if let PathSeg::Line(line) = segment { Some((line.p0, line.p1)) } else { None };
    let sides: Vec<(Point, Point)> = figure.segments().map(line).collect::<Option<_>>()?;
    let (thickness, length) = (bounds.size().min_side(), bounds.size().max_side());
    // Browsers mitre the ends of a border.
    let is_mitred = thickness <= THICKEST && length >= 5.0 * thickness && figure.area().abs() >= 0.75 * bounds.area();
    if sides.len() <= 5 && (is_mitred || thickness < HAIRLINE) {
        return Some(vec![bounds.inflate((HAIRLINE - bounds.width()).max(0.0), (HAIRLINE - bounds.height()).max(0.0))]);
    }
    let is_upright = |(from, to): &&(Point, Point)| (from.x - to.x).abs() <= SLANT;
    let is_square = sides.iter().all(|side| is_upright(&side) || (side.0.y - side.1.y).abs() <= SLANT);
    // So is the outline of a 1 with square serifs.
    let is_letter =
        sides.len() > 6 && subpaths(figure).count() == 1 && (1.3..5.0).contains(&(bounds.height() / bounds.width()));
    if !is_square || is_letter || sides.len() > MOST_CORNERS {
        return None;
    }
    let uprights = sides.iter().filter(is_upright).sorted_by(|one, other| one.0.x.total_cmp(&other.0.x)).collect_vec();
    let levels = sides.iter().map(|side| side.0.y).sorted_by(f64::total_cmp).dedup();
    let mut bars = Vec::new();
    for (top, bottom) in levels.tuple_windows() {
        let (middle, mut winding, mut left) = (top.midpoint(bottom), 0, None);
        for (from, to) in uprights.iter().filter(|(from, to)| (from.y < middle) != (to.y < middle)) {
            winding += if from.y < to.y { 1 } else { -1 };
            let is_inside = if is_even_odd { winding % 2 != 0 } else { winding != 0 };
            if is_inside {
                left.get_or_insert(from.x);
            } else {
                bars.extend(left.take().filter(|&left| left < from.x).map(|left| Rect::new(left, top, from.x, bottom)));
            }
        }
        if bars.len() > MOST_CORNERS {
            return None;
        }
    }
    Some(bars)
}
