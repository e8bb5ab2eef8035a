//! The boxes that the thick lines show.

use super::{
    findings::{Findings, Unread},
    plane::{mean, median, quantile},
    sheet::{CELL, Sheet, Side},
};
use itertools::Itertools;

/// A thick line has at least this many times the ink of a thin one.
const THICK: f32 = 1.3;
const REACH: isize = 8;

/// The line along one side.
pub(super) struct Rule {
    pub side: Side,
    /// How much it stands out from the paper on both sides of it: its width in pixels, were it black on white.
    pub weight: f32,
    /// The brightness of those two papers.
    pub darker: f32,
    pub lighter: f32,
}

pub(super) fn weigh(sheet: &Sheet, side: Side) -> Rule {
    let level = |into: isize| median((6..CELL - 6).step_by(2).map(|along| sheet.grey[side.pixel(along, into)]));
    let (before, after) = (level(-REACH - 1), level(REACH));
    let (darker, lighter) = (before.min(after), before.max(after));
    let beyond = (-REACH..REACH).map(level).map(|level| (darker - level).max(level - lighter).max(0.0));
    Rule { side, weight: beyond.sum::<f32>() / lighter.max(255.0 - darker), darker, lighter }
}

/// The rows and columns of a box, or `None` if all lines are alike. Thick lines elsewhere are unread.
pub(super) fn read(sheet: &Sheet, rules: &[Rule], findings: &mut Findings) -> Option<(usize, usize)> {
    let size = sheet.rows;
    let of = |shape, is_border: bool| rules.iter().filter(move |rule| rule.side.parts(shape) == is_border);
    // Each way by itself, as a shaken camera blurs one way more than the other.
    let contrast = |shape| {
        let one_way = |is_upright: bool| {
            let lines =
                |is_border| of(shape, is_border).filter(|it| it.side.is_upright() == is_upright).map(|it| it.weight);
            (quantile(lines(true), 0.3) + 0.02) / (quantile(lines(false), 0.7) + 0.02)
        };
        one_way(true).min(one_way(false))
    };
    let shapes = (2..size).filter(|&rows| size.is_multiple_of(rows)).map(|rows| (rows, size / rows));
    let best = shapes.max_by(|&a, &b| contrast(a).total_cmp(&contrast(b)));
    let boxes = best.filter(|&shape| contrast(shape) > THICK);

    let thick = boxes.map(|shape| median(of(shape, true).map(|rule| rule.weight)));
    let is_thick = |rule: &&Rule| {
        // The same line stands out more from one colour than from another.
        let is_like = |other: &&Rule| (other.darker - rule.darker).abs() + (other.lighter - rule.lighter).abs() < 30.0;
        let thin = quantile(rules.iter().filter(is_like).map(|rule| rule.weight), 0.3);
        rule.weight > (1.8 * thin + 0.1).max(thick.map_or(0.0, |thick| mean([thin, thick, thick])))
    };
    let inner = rules.iter().filter(|rule| best.is_none_or(|shape| !rule.side.parts(shape)));
    let stray = inner.filter(is_thick).map(|rule| rule.side).collect_vec();
    // An app frames the chosen cell.
    let is_frame = sheet.cells().any(|cell| stray.iter().all(|side| side.has(cell)));
    if !is_frame && stray.len() >= 3 {
        findings.unread(Unread::ThickLines, stray.iter().map(|side| side.0));
    }
    boxes
}
