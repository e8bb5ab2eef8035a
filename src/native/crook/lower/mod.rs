//! This engine's own reading of the board and of each kind of constraint. `sat` and `check` have theirs, on purpose.

mod areas;
mod general;
mod kinds;
mod places;
mod ties;

use super::bits::digits_where;
use super::model::Model;
use super::propagators::Transitions;
use super::relation::Relation;
use crate::puzzle::{Constraint, Digits, Geometry, Machine, Pattern, Puzzle, Rules};
use crate::search::Deadline;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

/// Under plain rules. Under others, a single constraint may be large.
const CONSTRAINTS_PER_LOOK_AT_THE_CLOCK: usize = 32;

/// `None` if time ran out.
pub(super) fn lower(puzzle: &Puzzle, deadline: &Deadline) -> Option<Model> {
    let mut lowering = Lowering::new(puzzle, deadline);
    let constraints = puzzle.rules().constraints();
    let has_only_marks = matches!(constraints, [] | [Constraint::Marks { .. }]);
    let short_houses = if puzzle.is_plain() { lowering.plain_houses() } else { lowering.general_houses() };
    if !has_only_marks || !short_houses.is_empty() {
        lowering.model.see_within_houses();
    }
    short_houses.iter().for_each(|cells| lowering.model.sight.add_group(cells));
    lowering.all(constraints)?;
    // These come last, since a constraint may have made a larger house of one.
    for cells in &short_houses {
        lowering.has_time()?;
        lowering.model.group(cells);
    }
    lowering.model.share_sight_among_twins();
    (!lowering.is_late).then_some(lowering.model)
}

/// The markup of some digits at face value. Those that the board lacks are left out.
pub(super) fn markup_of(digits: Digits, geometry: &Geometry) -> u32 {
    let digits = if geometry.lowest() == 1 {
        digits.bits()
    } else {
        digits.iter().filter(|&digit| digit <= geometry.highest()).fold(0, |markup, digit| markup | 1 << digit)
    };
    digits & ((1 << geometry.digit_count()) - 1)
}

struct Lowering<'a> {
    model: Model,
    rules: &'a Rules,
    geometry: Geometry,
    /// The number of digits.
    size: usize,
    deadline: &'a Deadline,
    steps: usize,
    /// Time ran out, so the model may lack something.
    is_late: bool,
    /// The cell that says whether two labels of a chaos construction are equal. The lesser label comes first.
    ties: BTreeMap<(usize, usize), usize>,
    /// Some connected areas, as the first cell of their group and their digits.
    areas: Vec<(usize, Digits)>,
    /// One machine or pattern often reads many lines.
    machines: Vec<(Machine, Rc<Transitions>)>,
    patterns: Option<HashMap<Pattern, Rc<Transitions>>>,
}

impl<'a> Lowering<'a> {
    fn new(puzzle: &'a Puzzle, deadline: &'a Deadline) -> Self {
        let (model, rules) = (Model::new(puzzle.givens()), puzzle.rules());
        let (geometry, size) = (model.geometry.clone(), model.size);
        let (ties, areas, machines) = Default::default();
        Self { model, rules, geometry, size, deadline, steps: 0, is_late: false, ties, areas, machines, patterns: None }
    }

    fn has_time(&mut self) -> Option<()> {
        self.steps += 1;
        let is_due = !self.rules.is_plain() || self.steps.is_multiple_of(CONSTRAINTS_PER_LOOK_AT_THE_CLOCK);
        self.is_late |= is_due && self.steps > 1 && self.deadline.passed();
        (!self.is_late).then_some(())
    }

    fn all(&mut self, constraints: &[Constraint]) -> Option<()> {
        constraints.iter().try_for_each(|constraint| self.has_time().and_then(|()| self.constraint(constraint)))
    }

    /// Takes in a constraint that speaks of each cell by itself, and passes over any other.
    fn restriction(&mut self, constraint: &Constraint) {
        let lowest = i64::from(self.geometry.lowest());
        let with_parity = |parity: i64| digits_where(self.size, |digit| (digit + lowest - 1) % 2 == parity);
        match constraint {
            Constraint::Marks { digits } => {
                (0..).zip(digits).for_each(|(cell, &marks)| self.model.keep(cell, markup_of(marks, &self.geometry)));
            }
            Constraint::Candidates { cell, digits } => {
                self.model.keep(self.index(*cell), markup_of(*digits, &self.geometry));
            }
            Constraint::Odd { cell } => self.model.keep(self.index(*cell), with_parity(1)),
            Constraint::Even { cell } => self.model.keep(self.index(*cell), with_parity(0)),
            _ => {}
        }
    }

    /// The relation of the pairs that pass a test of their face values.
    fn relation(&self, allows: impl Fn(i64, i64) -> bool) -> Relation {
        let shift = i64::from(self.geometry.lowest()) - 1;
        Relation::new(self.size, |a, b| allows(a + shift, b + shift))
    }

    /// The relation of those pairs of face values.
    fn listing(&self, pairs: impl Iterator<Item = [u8; 2]>) -> Relation {
        Relation::listing(pairs.map(|pair| pair.map(|digit| self.geometry.ordinal(digit))))
    }
}
