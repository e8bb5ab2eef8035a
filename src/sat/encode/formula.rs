//! The two formulas: every primitive over all the candidates, or over those that preprocessing leaves.

use super::cuts::Joined;
use super::encoder::{Bit, Choice, Encoder, Help, Task};
use super::sum::Adders;
use super::{areas, compare, outside, redundant, set, walk};
use crate::puzzle::Puzzle;
use crate::sat::geometry::Geometry;
use crate::sat::groups::{Groups, Variable};
use crate::sat::limits::Encoded;
use crate::sat::primitive::{Compound, Mask, Primitives, Relation, bits};
use crate::sat::propagate::Board;
use crate::search::Deadline;
use varisat::Lit;

/// How to read a model of a formula.
pub(in crate::sat) struct Key {
    /// One for each of the first variables.
    pub choices: Vec<Choice>,
    /// What the clauses leave unsaid. A model is a solution only if these need no cut.
    pub joined: Vec<Joined>,
}

/// "The cell holds the digit" in the whole formula. Its DIMACS number is `cell * size + digit`, with digits from 1.
pub(in crate::sat) fn holds(cell: usize, digit: usize, size: usize) -> Lit {
    Lit::from_index(cell * size + digit - 1, true)
}

/// The formula with the documented variable numbers. `definitions` takes a comment line for each helper.
pub(in crate::sat) fn whole(
    puzzle: &Puzzle,
    geometry: &Geometry,
    definitions: Option<&mut String>,
    deadline: &Deadline,
    mut sink: impl FnMut(&[Lit]),
) -> Encoded<Key> {
    let size = geometry.size();
    let candidates = &vec![(1 << size) - 1; geometry.cells()];
    let givens = puzzle.givens().ordinals().iter().enumerate().filter(|&(_, &digit)| digit != 0);
    givens.for_each(|(cell, &digit)| sink(&[holds(cell, digit.into(), size)]));
    for &(cell, allowed) in &geometry.primitives.masks {
        bits(candidates[cell] & !allowed).for_each(|bit| sink(&[!holds(cell, bit + 1, size)]));
    }
    let groups = &Groups::whole(geometry, candidates);
    encode(Task {
        geometry,
        candidates,
        groups,
        is_whole: true,
        help: Help::Usual,
        definitions,
        deadline,
        sink: &mut sink,
    })
}

/// The formula for what the board leaves open, densely numbered.
pub(in crate::sat) fn residual(
    board: &Board,
    help: Help,
    deadline: &Deadline,
    mut sink: impl FnMut(&[Lit]),
) -> Encoded<Key> {
    let (geometry, candidates) = (board.geometry, board.candidates());
    let groups = &Groups::of(geometry, candidates);
    encode(Task { geometry, candidates, groups, is_whole: false, help, definitions: None, deadline, sink: &mut sink })
}

fn encode(task: Task<'_>) -> Encoded<Key> {
    let (primitives, groups) = (&task.geometry.primitives, task.groups);
    let encoder = &mut Encoder::new(task);
    encode_groups(encoder, groups)?;
    let mut pending = Pending::default();
    encode_primitives(encoder, primitives, &mut pending)?;
    while let Some((holds, branch)) = pending.branches.pop() {
        encoder.enter(holds);
        branch.masks.iter().try_for_each(|&(cell, digits)| encoder.implies_digits(Bit::Known(true), cell, digits))?;
        encode_primitives(encoder, branch, &mut pending)?;
    }
    let choice = |variable| {
        let (cell, digit) = groups.meaning(variable);
        Choice { literal: encoder.literal(variable), cell: cell as u16, digit: digit as u8 + 1 }
    };
    Ok(Key { choices: (0..groups.variable_count() as Variable).map(choice).collect(), joined: pending.joined })
}

/// What is put off while other primitives are encoded.
#[derive(Default)]
struct Pending<'a> {
    /// Each with the variable that says it holds.
    branches: Vec<(Bit, &'a Primitives)>,
    joined: Vec<Joined>,
}

/// All but the units and the masks.
fn encode_primitives<'a>(encoder: &mut Encoder, primitives: &'a Primitives, pending: &mut Pending<'a>) -> Encoded {
    primitives.relations.iter().try_for_each(|relation| encode_relation(encoder, relation))?;
    let mut adders = Adders::default();
    let mut sets = Vec::new();
    for set in &primitives.sets {
        let variables = set::encode(encoder, set)?;
        outside::link(encoder, set, &variables)?;
        if set.counts_every_cell() {
            sets.push((set.cells.clone(), variables.held));
        }
    }
    if encoder.guard() == Bit::Known(true) {
        redundant::encode(encoder, &mut adders, sets)?;
    }
    primitives.sums.iter().try_for_each(|sum| adders.require(encoder, sum))?;
    primitives.skylines.iter().try_for_each(|skyline| outside::encode_skyline(encoder, &mut adders, skyline))?;
    for compound in &primitives.compounds {
        match compound {
            Compound::Line(line) => walk::encode(encoder, line)?,
            Compound::Either { rule, branches } => {
                let holds = |branch: usize| encoder.helper(format_args!("rule {rule} branch {branch}"));
                let holding = Vec::from_iter((1..=branches.len()).map(holds));
                encoder.clause(holding.iter().copied())?;
                pending.branches.extend(holding.into_iter().zip(branches));
            }
            Compound::Variety { cell, cells, source } => {
                compare::encode_variety(encoder, &mut adders, *cell, cells, source)?;
            }
            Compound::Runs(runs) => compare::encode_runs(encoder, &mut adders, runs)?,
            Compound::Rank(rank) => compare::encode_rank(encoder, &mut adders, rank)?,
            Compound::Unlike(lines) => compare::encode_unlike(encoder, lines)?,
            Compound::Area(area) => pending.joined.extend(areas::encode_area(encoder, &mut adders, area)?),
            Compound::Division(division) => pending.joined.extend(areas::encode_division(encoder, division)?),
        }
    }
    adders.encode(encoder)
}

fn encode_groups(encoder: &mut Encoder, groups: &Groups) -> Encoded {
    let mut literals = Vec::new();
    for (group, members) in groups.iter() {
        literals.clear();
        literals.extend(members.iter().map(|&member| Bit::Open(encoder.literal(member))));
        if group.is_required {
            encoder.clause(literals.iter().copied())?;
        }
        for first in 0..members.len() {
            for second in first + 1..members.len() {
                let [a, b] = [first, second].map(|at| groups.meaning(members[at]).0);
                if !group.unit.is_some_and(|unit| encoder.geometry.meet_before(unit, a, b)) {
                    encoder.clause([!literals[first], !literals[second]])?;
                }
            }
        }
    }
    Ok(())
}

fn encode_relation(encoder: &mut Encoder, relation: &Relation) -> Encoded {
    let Some(arity) = relation.clauses.first().map(Vec::len) else { return Ok(()) };
    let (mut merged, mut literals) = (Vec::<(usize, Mask)>::new(), Vec::new());
    for scope in relation.scopes.chunks(arity) {
        for masks in &relation.clauses {
            // A line may pass through a cell twice.
            merged.clear();
            for (cell, &mask) in scope.iter().map(|&cell| usize::from(cell)).zip(masks) {
                match merged.iter_mut().find(|(earlier, _)| *earlier == cell) {
                    Some((_, earlier_mask)) => *earlier_mask |= mask,
                    None => merged.push((cell, mask)),
                }
            }
            literals.clear();
            merged.iter().for_each(|&(cell, mask)| encoder.push_any_of(cell, mask, &mut literals));
            encoder.clause(literals.iter().copied())?;
        }
    }
    Ok(())
}
