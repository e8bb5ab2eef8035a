//! The evenly spaced rules among some lines. Only level ones are found here: for the upright ones, flip the page.

use crate::pdf::ink::{Line, is_line};
use itertools::Itertools;
use kurbo::Rect;

/// The least distance between two rules, in points.
const LEAST_PITCH: f64 = 3.0;
/// Lines that come this close are one.
pub(super) const TOUCH: f64 = 0.3;

/// The rectangle with x and y swapped.
pub(super) fn flipped(bounds: Rect) -> Rect {
    Rect::new(bounds.y0, bounds.x0, bounds.y1, bounds.x1)
}

pub(super) fn flip(lines: &[Line]) -> Vec<Line> {
    lines.iter().map(|line| Line { bounds: flipped(line.bounds), ..*line }).collect()
}

/// Joins the pieces that continue each other, of which some programs draw thousands, and the dots of dotted lines.
pub(super) fn joined(lines: &[Line]) -> Vec<Line> {
    let touches = |left: Line, right: Line| (right.bounds.x0 <= left.bounds.x1 + TOUCH / 3.0).then_some(left.is_dashed);
    let whole = join_and_flip(join_and_flip(lines.to_vec(), touches), touches);
    let (dots, mut lines): (Vec<_>, Vec<_>) =
        whole.into_iter().partition(|it| it.bounds.size().max_side() <= 3.0 * it.bounds.size().min_side());
    let follows = |left: Line, right: Line| {
        (right.bounds.x0 <= left.bounds.x1 + 2.2 * right.bounds.size().min_side().min(2.0)).then_some(true)
    };
    lines.extend(join_and_flip(join_and_flip(dots, follows), follows));
    lines
}

/// `joint` tells whether one level line goes on from another like it, and if so whether the two make a dashed one.
fn join_and_flip(mut lines: Vec<Line>, joint: fn(Line, Line) -> Option<bool>) -> Vec<Line> {
    let key = |line: &Line| {
        ([line.bounds.y0, line.bounds.y1].map(|y| (y * 10.0).round() as i64), line.contrast, line.is_dashed)
    };
    lines.sort_unstable_by(|one, other| key(one).cmp(&key(other)).then(one.bounds.x0.total_cmp(&other.bounds.x0)));
    let join = |left: Line, right: Line| {
        let bounds = left.bounds.union(right.bounds);
        let is_dashed = joint(left, right).filter(|_| is_line(bounds)).ok_or((left, right))?;
        Ok(Line { bounds, is_dashed, ..left })
    };
    let all = lines.chunk_by(|one, next| key(one) == key(next)).flat_map(|alike| alike.iter().copied().coalesce(join));
    all.map(|line| Line { bounds: flipped(line.bounds), ..line }).collect()
}

/// All the lines at one height.
struct Track {
    y: f64,
    thickness: f64,
    /// How much of that height they cover. A dashed line counts half.
    length: f64,
}

/// A border between two rows: one line, or a few that run close together.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    /// The middles of the first line and of the last.
    pub from: f64,
    pub to: f64,
    pub thickness: f64,
    length: f64,
}

impl Rule {
    pub fn middle(&self) -> f64 {
        self.from.midpoint(self.to)
    }
}

/// The length that some stretches cover between them.
pub(super) fn covered(stretches: impl Iterator<Item = (f64, f64)>) -> f64 {
    let in_order = stretches.sorted_by(|one, other| one.0.total_cmp(&other.0));
    let add = |(sum, end): (f64, f64), (from, to): (f64, f64)| (sum + (to - from.max(end)).max(0.0), end.max(to));
    in_order.fold((0.0, f64::MIN), add).0
}

fn tracks(lines: &[Line]) -> Vec<Track> {
    let level = lines.iter().filter(|line| line.bounds.width() >= 2.0 * line.bounds.height());
    let level = level.sorted_by(|one, other| one.bounds.center().y.total_cmp(&other.bounds.center().y)).collect_vec();
    let track = |lines: &[&Line]| {
        let length = |is_dashed: bool| {
            covered(
                lines.iter().filter(|line| line.is_dashed == is_dashed).map(|line| (line.bounds.x0, line.bounds.x1)),
            )
        };
        let longest =
            lines.iter().map(|line| line.bounds).max_by(|one, other| one.width().total_cmp(&other.width()))?;
        Some(Track {
            y: longest.center().y,
            thickness: longest.height(),
            length: length(false).max(length(true) / 2.0),
        })
    };
    let mut tracks = Vec::from_iter(
        level.chunk_by(|upper, lower| lower.bounds.center().y - upper.bounds.center().y < TOUCH).filter_map(track),
    );
    // The longest few may be a frame or a rule of the page. The shortest of overlapping grids is a third of the rest.
    let usual = tracks.iter().map(|track| track.length).sorted_by(f64::total_cmp).nth_back(3).unwrap_or(f64::MAX);
    tracks.retain(|track| track.length >= usual / 5.0);
    tracks
}

/// The gap in which half of the height is spent.
fn usual_gap(places: impl Iterator<Item = f64>) -> f64 {
    let gaps = places.tuple_windows().map(|(upper, lower)| lower - upper).sorted_by(f64::total_cmp).collect_vec();
    // A few wide gaps, as to a frame around the page, must not outweigh the rows.
    let widest = gaps.iter().nth_back(3).copied().unwrap_or(0.0);
    let mut rest = gaps.iter().map(|gap| gap.min(widest)).sum::<f64>() / 2.0;
    let is_halfway = |gap: &f64| {
        rest -= gap;
        rest <= 0.0
    };
    gaps.iter().map(|gap| gap.min(widest)).find(is_halfway).unwrap_or(0.0)
}

/// Each run of five or more evenly spaced rules.
pub(super) fn runs(lines: &[Line]) -> Vec<Vec<Rule>> {
    let tracks = tracks(lines);
    let close = 0.4 * usual_gap(tracks.iter().map(|track| track.y));
    let rule = |tracks: &[Track]| {
        // The outlines of cages run beside a rule, but not all the way.
        let longest = tracks.iter().map(|track| track.length).fold(0.0, f64::max);
        let mut whole = tracks.iter().filter(|track| track.length >= 0.85 * longest);
        let first = whole.next()?;
        let last = whole.next_back().unwrap_or(first);
        Some(Rule { from: first.y, to: last.y, thickness: first.thickness.max(last.thickness), length: longest })
    };
    let mut rules = Vec::from_iter(tracks.chunk_by(|upper, lower| lower.y - upper.y < close).filter_map(rule));
    let pitch = usual_gap(rules.iter().map(Rule::middle));
    let is_even = |upper: &Rule, lower: &Rule| (lower.middle() - upper.middle() - pitch).abs() <= 0.25 * pitch;
    // A thermometer or an arrow may run along the middle of a row.
    let is_between = |(upper, rule, lower): (&Rule, &Rule, &Rule)| {
        is_even(upper, lower) && rule.length < upper.length.min(lower.length)
    };
    let mut between = [false].into_iter().chain(rules.iter().tuple_windows().map(is_between)).collect_vec().into_iter();
    rules.retain(|_| between.next() != Some(true));
    rules.chunk_by(is_even).filter(|run| run.len() >= 5 && pitch >= LEAST_PITCH).map(<[_]>::to_vec).collect()
}
