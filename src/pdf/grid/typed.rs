//! Grids of 9x9 that are typed and not ruled: nine rows of nine signs, or one line of 81. Answers often are.

use super::{
    board::Drawn,
    digits::{Speller, Word},
    shapes::Shapes,
};
use crate::pdf::{
    ink::{Form, Line, Mark, Turn, overlaps},
    limits::{Budget, Refusal},
};
use crate::puzzle::Geometry;
use itertools::Itertools;
use kurbo::{Point, Rect};

const SIZE: usize = 9;
/// The dots that lead to a page's number have fewer digits than any Sudoku.
const FEWEST_DIGITS: usize = 17;
/// Between two boxes, signs stand at most this many times as far apart as within one.
const BOX_GAP: f64 = 2.2;
/// The same for a space, such as follows the number before a line of signs.
const SPACE: f64 = 1.2;

/// The signs of the cells, in row order.
pub(in crate::pdf) struct Typed<'s> {
    signs: Vec<&'s Mark>,
    pub bounds: Rect,
}

fn is_sign(mark: &Mark) -> bool {
    let is_cell = |text: &str| matches!(text.as_bytes(), [b'0'..=b'9' | b'.' | b'_']) || text == "·";
    mark.text().is_some_and(is_cell) && mark.turn() == Some(Turn::UPRIGHT) && !mark.is_obscured
}

fn is_digit(sign: &Mark) -> bool {
    sign.text().is_some_and(|text| matches!(text.as_bytes(), [b'1'..=b'9']))
}

/// Whether it is a character with which borders are typed.
fn is_border(mark: &Mark) -> bool {
    mark.text().is_some_and(|text| text.chars().all(|sign| "|-+=–—".contains(sign) || ('─'..='╿').contains(&sign)))
}

/// The middle of a sign's foot.
fn foot(sign: &Mark) -> Point {
    let baseline = sign.outline().map_or(sign.bounds.y1, |outline| outline.transform.translation().y);
    Point::new(sign.bounds.center().x, baseline)
}

fn hull(signs: &[&Mark]) -> Rect {
    signs.iter().map(|sign| sign.bounds).reduce(|all, one| all.union(one)).unwrap_or_default()
}

/// Cuts things that are in order wherever the step is more than `widest` times the usual one.
fn runs<T>(all: &[T], place: impl Fn(&T) -> f64, widest: f64) -> Vec<&[T]> {
    let steps = all.iter().map(&place).tuple_windows().map(|(one, next)| next - one).sorted_by(f64::total_cmp);
    let usual = steps.as_slice().get(steps.len() / 2).copied().unwrap_or(0.0);
    all.chunk_by(|one, next| place(next) - place(one) <= widest * usual).collect()
}

/// The grids among the marks that lie in no lattice.
pub(in crate::pdf) fn typed_grids<'s>(
    marks: &[&'s Mark],
    lines: &[Line],
    budget: &mut Budget,
) -> Result<Vec<Typed<'s>>, Refusal> {
    let mut signs = marks.iter().copied().filter(|mark| is_sign(mark)).collect_vec();
    signs.sort_by(|one, other| foot(one).y.total_cmp(&foot(other).y));
    let (mut grids, mut stacks) = (Vec::new(), Vec::<Vec<Vec<&Mark>>>::new());
    for line in signs.chunk_by_mut(|one, next| foot(next).y - foot(one).y < 0.5) {
        line.sort_by(|one, other| foot(one).x.total_cmp(&foot(other).x));
        let across = |sign: &&Mark| foot(sign).x;
        let parted = |run| if <[_]>::len(run).is_multiple_of(SIZE) { vec![run] } else { runs(run, across, SPACE) };
        for run in runs(line, across, BOX_GAP).into_iter().flat_map(parted) {
            if run.len() == SIZE * SIZE {
                grids.push(run.to_vec());
                continue;
            }
            for row in run.chunks(SIZE).filter(|_| run.len().is_multiple_of(SIZE)) {
                budget.glance(stacks.len())?;
                let is_above = |stack: &&mut Vec<Vec<&Mark>>| {
                    let (top, step) = (&stack[0], (foot(row[SIZE - 1]).x - foot(row[0]).x) / SIZE as f64);
                    (foot(top[0]).x - foot(row[0]).x).abs() < step / 2.0
                };
                match stacks.iter_mut().find(is_above) {
                    Some(stack) => stack.push(row.to_vec()),
                    None => stacks.push(vec![row.to_vec()]),
                }
            }
        }
    }
    for stack in &stacks {
        let whole = runs(stack, |row| foot(row[0]).y, BOX_GAP).into_iter().filter(|it| it.len().is_multiple_of(SIZE));
        grids.extend(whole.flat_map(|rows| rows.chunks(SIZE)).map(<[_]>::concat));
    }
    budget.glance(grids.len().saturating_mul(marks.len() + lines.len()))?;
    let grids = grids.into_iter().map(|signs| Typed { bounds: hull(&signs), signs });
    Ok(grids.filter(|grid| grid.digit_count() >= FEWEST_DIGITS && grid.is_all_there_is(marks, lines)).collect())
}

impl Typed<'_> {
    fn digit_count(&self) -> usize {
        self.signs.iter().filter(|sign| is_digit(sign)).count()
    }

    pub fn is_one_line(&self) -> bool {
        foot(self.signs[SIZE]).y - foot(self.signs[0]).y < 0.5
    }

    /// The bounds with half a cell's room around the signs.
    pub fn frame(&self) -> Rect {
        let share = if self.is_one_line() { 0.0 } else { 0.3 / SIZE as f64 };
        self.bounds.inflate(share * self.bounds.width(), share * self.bounds.height())
    }

    /// Whether the mark is one of its signs, or part of a typed border.
    pub fn holds(&self, mark: &Mark) -> bool {
        let around = self.bounds.inflate(self.bounds.width() / 5.0, self.bounds.height() / 5.0);
        self.bounds.contains(mark.bounds.center()) || is_border(mark) && around.contains(mark.bounds.center())
    }

    /// Whether nothing else stands among the signs but the borders of the usual boxes. Only digits matter in an answer.
    fn is_all_there_is(&self, marks: &[&Mark], lines: &[Line]) -> bool {
        let parts_boxes = |ink: Rect| {
            [3, 6].into_iter().any(|at| {
                let (left, right) = (self.signs[at - 1].bounds, self.signs[at].bounds);
                let (upper, lower) = (hull(&self.signs[..at * SIZE]), hull(&self.signs[at * SIZE..]));
                left.x1 <= ink.x0 && ink.x1 <= right.x0 || upper.y1 <= ink.y0 && ink.y1 <= lower.y0
            })
        };
        let is_answer = self.digit_count() == SIZE * SIZE;
        let is_tint = |mark: &Mark| matches!(mark.form, Form::Bar { .. }) && mark.bounds.contains_rect(self.bounds);
        let within = marks.iter().filter(|mark| overlaps(mark.bounds, self.bounds) && !is_tint(mark));
        let (signs, others): (Vec<&Mark>, Vec<&Mark>) = within.partition(|mark| is_sign(mark));
        let is_harmless = |mark: &&Mark| match is_answer {
            true => is_border(mark) || !mark.is_text(),
            false => is_border(mark) && parts_boxes(mark.bounds),
        };
        let mut crossing = lines.iter().filter(|line| overlaps(line.bounds, self.bounds));
        signs.len() == SIZE * SIZE
            && others.iter().all(is_harmless)
            && (is_answer || crossing.all(|line| parts_boxes(line.bounds)))
            && (is_answer || self.signs.iter().filter(|it| is_digit(it)).map(|it| it.colour).all_equal())
    }

    pub fn read(&self, shapes: &mut Shapes, budget: &mut Budget) -> Result<Drawn, Refusal> {
        let digits = self.signs.iter().enumerate().filter(|(_, sign)| is_digit(sign));
        let words = Vec::from_iter(digits.map(|(at, &sign)| Word {
            place: (at / SIZE, at % SIZE),
            bounds: sign.bounds,
            marks: vec![sign],
        }));
        let (mut speller, mut symbols) = (Speller::new(&words, shapes, budget)?, vec![String::new(); SIZE * SIZE]);
        for word in &words {
            let symbol = speller.spell(word)?.filter(|_| !speller.has_used_shapes);
            symbols[word.place.0 * SIZE + word.place.1] = symbol
                .ok_or("the digits of a typed grid do not look like the characters that their font gives them")?;
        }
        Ok(Drawn::of_symbols(Geometry::new(SIZE, SIZE).map_err(|error| error.to_string())?, symbols))
    }
}
