//! Which marks a reader sees: not those that have the colour of their ground, or that later ones cover.

use super::{
    index::Index,
    mark::{Colour, Form, Mark, is_line, overlaps, samples},
};
use crate::pdf::limits::{Budget, Refusal};
use kurbo::{Affine, Rect};

/// Contrasts, out of 255, under which nothing shows, and under which a digit may not survive printing.
const INVISIBLE: u8 = 5;
const FAINT: u8 = 24;
/// A lesser shape is lettering, and hides nothing.
const SMALLEST_COVER: f64 = 3.0;

/// What is left to see of a thin bar.
#[derive(Clone, Copy)]
pub(in crate::pdf) struct Line {
    pub bounds: Rect,
    pub contrast: u8,
    pub is_dashed: bool,
}

/// A page as it is seen.
pub(in crate::pdf) struct Sheet {
    pub paper: Rect,
    pub lines: Vec<Line>,
    /// All the rest, from the lowest to the topmost, in the colours that they come out in.
    pub marks: Vec<Mark>,
}

/// How a mark stands out from what lies under it.
struct Look {
    colour: Colour,
    /// Where it is greatest.
    contrast: u8,
    /// Whether some of the mark hardly shows.
    is_faint: bool,
}

impl Look {
    fn of(mark: &Mark, grounds: &[&Mark]) -> Self {
        let ground_at =
            |point| grounds.iter().rfind(|ground| ground.contains(point)).map_or(Colour::PAPER, |ground| ground.colour);
        let colour = mark.colour.over(ground_at(mark.bounds.center()));
        let (mut least, mut most) = (u8::MAX, 0);
        for ground in samples(mark.bounds).take(if grounds.is_empty() { 1 } else { 9 }).map(ground_at) {
            // White may not show on a picture.
            let contrast = if ground.rgb.is_none() && colour.lightness() > u8::MAX - FAINT {
                FAINT - 1
            } else {
                mark.colour.over(ground).contrast(ground)
            };
            (least, most) = (least.min(contrast), most.max(contrast));
        }
        // An area also shows by the smaller ones that it wipes out.
        let is_area = matches!(mark.form, Form::Bar { .. }) && !is_thin(mark);
        let wiped = grounds.iter().filter(|ground| is_area && mark.bounds.contains_rect(ground.bounds));
        Self {
            colour,
            contrast: wiped.map(|ground| colour.contrast(ground.colour)).fold(most, u8::max),
            is_faint: least < FAINT,
        }
    }
}

impl Sheet {
    pub fn new(paper: Rect, mut all: Vec<Mark>, budget: &mut Budget) -> Result<Self, Refusal> {
        let mut covers = Index::new(paper);
        for (number, mark) in all.iter().enumerate().filter(|(_, mark)| may_cover(mark)) {
            covers.insert(number, mark.bounds, budget)?;
        }
        let mut sheet = Self { paper, lines: Vec::new(), marks: Vec::new() };
        for number in 0..all.len() {
            let (bounds, mut near) = (all[number].bounds, covers.near(all[number].bounds, budget)?);
            near.retain(|&other| other != number && overlaps(all[other].bounds, bounds));
            let corners = |&other: &usize| all[other].outline().map_or(1, |it| it.face.path.elements().len());
            budget.glance(near.iter().map(corners).sum::<usize>() * 3)?;
            let (below, above) = near.split_at(near.partition_point(|&other| other < number));
            let look = Look::of(
                &all[number],
                &Vec::from_iter(below.iter().map(|&other| &all[other]).filter(|other| !is_thin(other))),
            );
            all[number].colour = look.colour;
            if look.contrast > INVISIBLE {
                let above = above.iter().map(|&other| &all[other]).filter(|other| other.is_solid);
                sheet.add(&all[number], &Vec::from_iter(above), look, budget)?;
            }
        }
        Ok(sheet)
    }

    fn add(
        &mut self,
        mark: &Mark,
        above: &[&Mark],
        Look { contrast, is_faint, .. }: Look,
        budget: &mut Budget,
    ) -> Result<(), Refusal> {
        // A darker line across a mark adds to it, and takes nothing away.
        let hides = |cover: &&&Mark| {
            !is_thin(cover) || cover.colour.lightness() > mark.colour.lightness().saturating_add(FAINT)
        };
        let above = Vec::from_iter(above.iter().filter(hides));
        let covered = samples(mark.bounds).filter(|&point| above.iter().any(|cover| cover.contains(point))).count();
        let Form::Bar { is_dashed } = mark.form else {
            let is_obscured = mark.is_obscured || is_faint || covered > 2;
            self.marks.extend((covered < 9).then(|| Mark { is_obscured, ..mark.clone() }));
            return Ok(());
        };
        // What white cells leave of a black square are the lines of a grid.
        let mut pieces = vec![mark.bounds];
        for cover in above.into_iter().filter(|cover| is_thin(mark) || !is_thin(cover)) {
            budget.glance(pieces.len())?;
            if cover.outline().is_none() {
                pieces = pieces.into_iter().flat_map(|piece| without(piece, cover.bounds)).collect();
            } else if samples(mark.bounds).all(|point| cover.contains(point)) {
                pieces.clear();
            }
        }
        budget.spend(pieces.len())?;
        if !is_thin(mark) && pieces.iter().any(|&piece| !is_line(piece)) {
            self.marks.push(mark.clone());
        } else {
            self.lines.extend(pieces.into_iter().map(|bounds| Line { bounds, contrast, is_dashed }));
        }
        Ok(())
    }

    /// The same page, turned by quarters.
    pub fn turned(&self, turn: Affine) -> Self {
        let lines = self.lines.iter().map(|line| Line { bounds: turn.transform_rect_bbox(line.bounds), ..*line });
        let marks = self.marks.iter().map(|mark| mark.turned(turn)).collect();
        Self { paper: turn.transform_rect_bbox(self.paper), lines: lines.collect(), marks }
    }
}

fn is_thin(mark: &Mark) -> bool {
    matches!(mark.form, Form::Bar { .. }) && is_line(mark.bounds)
}

/// Whether it can hide another mark, or be its ground.
fn may_cover(mark: &Mark) -> bool {
    match &mark.form {
        Form::Bar { is_dashed } => !is_dashed && (!is_thin(mark) || mark.colour.lightness() > 2 * FAINT),
        Form::Curve { .. } => false,
        Form::Outline(outline) => !outline.is_text && mark.bounds.size().min_side() >= SMALLEST_COVER,
        Form::Picture { .. } => true,
    }
}

/// What is left of a rectangle around a hole.
fn without(whole: Rect, hole: Rect) -> impl Iterator<Item = Rect> {
    const SLIVER: f64 = 0.02;
    let hole = if overlaps(whole, hole) { hole.intersect(whole) } else { Rect { y0: whole.y1, ..whole } };
    let beside = [Rect { x0: whole.x0, x1: hole.x0, ..hole }, Rect { x0: hole.x1, x1: whole.x1, ..hole }];
    let around = [Rect { y1: hole.y0, ..whole }, Rect { y0: hole.y1, ..whole }].into_iter().chain(beside);
    around.filter(|piece| piece.width() > SLIVER && piece.height() > SLIVER)
}
