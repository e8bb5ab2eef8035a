//! One round for a variant: a full grid, its clues, its givens, and a last look at whether it meets the request.

use super::canvas::Canvas;
use super::filler::{self, Filler};
use super::givens::Givens;
use super::judge::{Judge, PROVING};
use super::shape::LineKind;
use super::sketch::Sketch;
use super::{killer, lines, marks, regions};
use crate::generate::kind::Variant;
use crate::generate::random::Random;
use crate::generate::request::Request;
use crate::generate::round::Stopped;
use crate::logic::Level;
use crate::native::SimdLevel;
use crate::puzzle::{Constraint, Puzzle, Rules};
use crate::search::Deadline;

/// A round is given up when its grid is not full after this many dead ends.
const DEAD_ENDS: usize = 20_000;

/// The tables for making the variants of one request.
pub struct Maker<'a> {
    request: &'a Request,
    canvas: Canvas,
    filler: Filler,
    simd: SimdLevel,
}

impl<'a> Maker<'a> {
    pub fn new(request: &'a Request, simd: SimdLevel) -> Self {
        let canvas = Canvas::new(&request.rules, request.symmetry);
        Self { request, filler: Filler::new(&request.rules, &canvas), canvas, simd }
    }

    /// Whether puzzles can be made under all these constraints.
    pub fn knows(rules: &Rules) -> bool {
        rules.constraints().iter().all(filler::is_known)
    }

    /// Whether a full grid is found with little effort.
    pub fn fills_at_once(&self) -> bool {
        self.filler.fill(&[], &[], DEAD_ENDS / 10, &mut Random::new(0, b"")).is_some()
    }

    /// The puzzle that these random numbers lead to, if any, with its level.
    pub fn play(
        &self,
        mut random: Random,
        deadline: &Deadline,
        stop: &dyn Fn() -> bool,
    ) -> Result<Option<(Puzzle, Level)>, Stopped> {
        let (request, random, judge) = (self.request, &mut random, &Judge::new(deadline, self.simd, stop));
        judge.go_on()?;
        let Some(mut sketch) = self.sketch(random) else { return Ok(None) };
        let (goal, allowed) = (request.goal(), request.clue_range());
        let givens = Givens { canvas: &self.canvas, judge, floor: *allowed.start() };
        givens.scatter(&mut sketch, random);
        let (ceiling, is_killer) = (goal.unwrap_or(PROVING), request.variant == Some(Variant::Killer));
        let mut level;
        if is_killer {
            let killer = killer::cut(&sketch, goal.unwrap_or(Level::Easy), &givens, &self.filler, random)?;
            let Some(killer) = killer else { return Ok(None) };
            (sketch, level) = killer;
        } else {
            level = givens.add(&mut sketch, ceiling, random)?;
        }
        // An easy puzzle keeps the givens that it could spare, so that there is more than one way in.
        if ceiling > Level::Easy && !is_killer || sketch.given_count() > *allowed.end() {
            level = givens.strip(&mut sketch, level, ceiling, random)?;
        }
        if request.minimal {
            let is_minimal = givens.minimize(&mut sketch)?;
            let Some(harder) = judge.level(&sketch, ceiling)?.filter(|_| is_minimal) else { return Ok(None) };
            level = harder;
        }
        let is_met = goal.is_none_or(|goal| goal == level)
            && allowed.contains(&sketch.given_count())
            && request.technique.map_or(Ok(true), |technique| judge.is_used(&sketch, technique))?
            && !self.are_clues_idle(&sketch, judge)?;
        Ok(is_met.then(|| (sketch.puzzle(), level)))
    }

    /// A full grid with the regions, lines, dots or sums of the variant. Cages come later, since they make the level.
    fn sketch(&self, random: &mut Random) -> Option<Sketch> {
        let (canvas, goal, mut board) = (&self.canvas, self.request.goal(), self.request.rules.clone());
        let mut solution = self.filler.fill(&[], &[], DEAD_ENDS, random)?;
        let mut lay = |kind| {
            let lines = lines::lay(kind, canvas, &self.filler, &mut solution, random)?;
            Some(lines.iter().map(|line| line.constraint(canvas)).collect())
        };
        let clues = match self.request.variant {
            None | Some(Variant::Killer | Variant::Samurai) => Vec::new(),
            Some(Variant::Thermo) => lay(LineKind::Thermo)?,
            Some(Variant::Arrow) => lay(LineKind::Arrow)?,
            // With every dot or sum shown, next to no grid needs the hardest techniques.
            Some(Variant::Kropki) if goal > Some(Level::Hard) => {
                marks::some_of(marks::dots(canvas, &solution, random), 66, random)
            }
            Some(Variant::Kropki) => self.kropki(&solution, random),
            Some(Variant::Sandwich) => {
                let shown = match goal {
                    Some(Level::Diabolical) => 40,
                    Some(Level::Hard | Level::Extreme) => 66,
                    Some(Level::Medium) if canvas.size < 9 => 66,
                    _ => 100,
                };
                marks::some_of(marks::sandwiches(canvas, &solution), shown, random)
            }
            Some(Variant::Jigsaw) => {
                board = regions::draw(&board, self.request.symmetry, &mut solution, random)?;
                Vec::new()
            }
        };
        Some(Sketch::new(board.clone(), solution).with_clues(&board, clues))
    }

    fn kropki(&self, solution: &[u8], random: &mut Random) -> Vec<Constraint> {
        let mut dots = marks::dots(&self.canvas, solution, random);
        let [no_white, no_black] = marks::no_other_dots(&dots);
        let is_white_barred = self.request.rules.constraints().iter().any(filler::is_non_consecutive);
        dots.extend((!is_white_barred).then_some(no_white).into_iter().chain([no_black]));
        dots
    }

    /// Whether the givens would do without the variant's clues, which nobody would publish unless they asked for them.
    fn are_clues_idle(&self, sketch: &Sketch, judge: &Judge) -> Result<bool, Stopped> {
        let board = &self.request.rules;
        let has_clues = sketch.rules.constraints().len() > board.constraints().len();
        let may_be_idle = has_clues && self.request.clues.is_none() && sketch.given_count() > 0;
        Ok(may_be_idle && judge.is_unique(&sketch.with_clues(board, Vec::new()))?)
    }
}
