//! Jigsaw regions. They start as the boxes, or as the rows, and trade cells along their borders.
//!
//! Many layouts cannot be filled, and under a named rule nearly none. So trades are kept only together with a full grid,
//! and after a failure fewer are tried at a time.

use super::canvas::Canvas;
use super::filler::Filler;
use crate::canon::Symmetry;
use crate::generate::random::Random;
use crate::puzzle::Rules;
use itertools::Itertools;

/// How many trades make a layout, for each region.
const TRADES: usize = 5;
/// How many layouts are put to the filler before the round is given up.
const FILLS: usize = 150;
const DEAD_ENDS_OF_A_FILL: usize = 150;
const OFFERS_PER_TRADE: usize = 40;

/// The rules with new regions, and `solution` changed to obey them. `None` if the regions stayed too regular.
pub fn draw(rules: &Rules, symmetry: Symmetry, solution: &mut Vec<u8>, random: &mut Random) -> Option<Rules> {
    let canvas = symmetric_canvas(rules, symmetry)?;
    // On a 4x4 each second trade may lead back to the boxes, so their number is odd.
    let wanted = (TRADES * canvas.size / canvas.period) | 1;
    let (mut regions, mut traded, mut stride) = (Regions::regular(&canvas), 0, wanted);
    for _ in 0..FILLS {
        let mut trial = regions.clone();
        let trades = (0..stride * OFFERS_PER_TRADE).filter(|_| trial.trade(random)).take(stride).count();
        let jigsaw = Rules::jigsaw(&trial.of).ok()?.with_constraints(rules.constraints().to_vec()).ok()?;
        let Some(other) = Filler::new(&jigsaw, &canvas).fill(&[], solution, DEAD_ENDS_OF_A_FILL, random) else {
            stride = stride.div_ceil(2);
            continue;
        };
        (regions, *solution, traded, stride) = (trial, other, traded + trades, wanted.min(stride + 1));
        if traded >= wanted / 2 && regions.look_right() {
            return Some(jigsaw);
        }
    }
    None
}

/// The canvas with as much of the symmetry as regions can have: all of it, the half of a quarter turn, or none.
fn symmetric_canvas(rules: &Rules, symmetry: Symmetry) -> Option<Canvas> {
    let can_be_traded_for = |symmetry: &Symmetry| match symmetry {
        Symmetry::None | Symmetry::Rotate180 => true,
        // Rows that mirror themselves could never become compact.
        _ if rules.box_shape().is_none() => false,
        Symmetry::Mirror | Symmetry::Flip => true,
        // Under the others, no trade makes a 4x4 irregular enough.
        _ => rules.geometry().digit_count() > 4,
    };
    let half_turn = if symmetry == Symmetry::Rotate90 { Symmetry::Rotate180 } else { Symmetry::None };
    let symmetries = [symmetry, half_turn, Symmetry::None].into_iter().filter(can_be_traded_for);
    // Boxes of 2x3 have no quarter turn.
    symmetries.map(|symmetry| Canvas::new(rules, symmetry)).find(|canvas| Regions::regular(canvas).is_symmetric())
}

#[derive(Clone)]
struct Regions<'a> {
    canvas: &'a Canvas,
    /// Each cell's region.
    of: Vec<usize>,
}

impl<'a> Regions<'a> {
    fn regular(canvas: &'a Canvas) -> Self {
        Self { canvas, of: canvas.region.clone() }
    }

    fn is_symmetric(&self) -> bool {
        let images = self.of.iter().zip(&self.canvas.image).map(|(&region, &image)| (region, self.of[image]));
        images.unique().count() == self.canvas.size
    }

    fn members(&self, region: usize) -> Vec<usize> {
        self.of.iter().positions(|&own| own == region).collect()
    }

    /// Two regions swap a cell each, and their images do likewise, unless that breaks one up or makes it straggle.
    fn trade(&mut self, random: &mut Random) -> bool {
        let neighbours = &self.canvas.neighbours;
        let given = random.below(self.of.len());
        let (giver, taker) = (self.of[given], self.of[*random.pick(&neighbours[given])]);
        if giver == taker {
            return false;
        }
        let mut offers = self.members(taker);
        offers.retain(|&cell| neighbours[cell].iter().any(|&other| other != given && self.of[other] == giver));
        if offers.is_empty() {
            return false;
        }
        let mut trial = self.clone();
        for (one, other) in self.canvas.images(given).zip(self.canvas.images(*random.pick(&offers))) {
            (trial.of[one], trial.of[other]) = (self.of[other], self.of[one]);
        }
        let sprawl = |regions: &Self| Some(regions.sprawl(giver)? + regions.sprawl(taker)?);
        let is_better = sprawl(&trial).is_some_and(|after| Some(after) <= sprawl(self));
        // A trade and its image may undo or spoil each other.
        let is_sound = is_better && (self.canvas.period == 1 || trial.is_symmetric() && trial.are_whole());
        if is_sound {
            *self = trial;
        }
        is_sound
    }

    fn are_whole(&self) -> bool {
        (0..self.canvas.size).all(|region| self.sprawl(region).is_some())
    }

    /// By how much a region is too thin or too long; `None` if it is in pieces or has the wrong size.
    fn sprawl(&self, region: usize) -> Option<usize> {
        let (size, members) = (self.canvas.size, self.members(region));
        let (mut reached, mut inner_sides, mut next) = (vec![*members.first()?], 0, 0);
        while let Some(&cell) = reached.get(next) {
            for &other in self.canvas.neighbours[cell].iter().filter(|&&other| self.of[other] == region) {
                inner_sides += usize::from(other > cell);
                if !reached.contains(&other) {
                    reached.push(other);
                }
            }
            next += 1;
        }
        // A region that is one cell wide all along has `size - 1` inner sides, and each 2x2 block adds one.
        let thinness = (size - 1 + (size - 3) / 4).saturating_sub(inner_sides);
        let (height, width) = self.extent(&members);
        let excess = height.max(width).saturating_sub((size.isqrt() + 2).min(size - 1));
        (reached.len() == size && members.len() == size).then_some(thinness + excess)
    }

    fn extent(&self, members: &[usize]) -> (usize, usize) {
        let span =
            |places: Vec<usize>| places.into_iter().minmax().into_option().map_or(0, |(low, high)| high - low + 1);
        let cells = self.canvas.named(members);
        (span(cells.iter().map(|cell| cell.row()).collect()), span(cells.iter().map(|cell| cell.column()).collect()))
    }

    /// Whether all are compact, and few are still rectangles.
    fn look_right(&self) -> bool {
        let size = self.canvas.size;
        let extents = (0..size).map(|region| self.extent(&self.members(region)));
        let rectangles = extents.filter(|(height, width)| height * width == size).count();
        rectangles <= 1 + size / 10 && (0..size).all(|region| self.sprawl(region) == Some(0))
    }
}
