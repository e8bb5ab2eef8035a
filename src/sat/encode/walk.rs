//! A walk through a diagram: a variable for each node and for each move.
//!
//! Unit propagation then rules out every digit that no accepted line has. With the first node false all the others may
//! be false too, so in a branch only that node depends on the branch.

use super::diagram::{Diagram, Move};
use super::encoder::{Bit, Encoder};
use crate::sat::limits::Encoded;
use crate::sat::primitive::{Line, bits};
use itertools::Itertools;

pub(super) fn encode(encoder: &mut Encoder, line: &Line) -> Encoded {
    let mut diagram = Diagram::unroll(encoder, line)?;
    let (mut start, mut number) = (encoder.guard(), 0);
    if encoder.is_certified() {
        // The checker needs the digits to settle which walk is meant.
        diagram = diagram.deterministic(encoder)?;
        number = name(encoder, line.rule, &diagram)?;
        start = encoder.helper(format_args!("walk {number} layer 1 from 0"));
        encoder.clause([start])?;
    }
    encoder.unguarded(|encoder| {
        let mut walk = Walk { number, start, nodes: vec![start] };
        let mut layers = (1..).zip(&diagram.layers).zip(line.segments.iter().flatten());
        layers.try_for_each(|((layer, moves), &cell)| walk.cross(encoder, layer, moves, cell))
    })
}

fn name(encoder: &mut Encoder, rule: usize, diagram: &Diagram) -> Encoded<usize> {
    let geometry = encoder.geometry;
    let spell = |each: &Move| {
        format!("[{},[{}],{}]", each.from, bits(each.digits).map(|bit| geometry.face(bit + 1)).join(","), each.to)
    };
    let layers = diagram.layers.iter().map(|moves| format!("[{}]", moves.iter().map(spell).join(","))).join(",");
    encoder.spend(layers.len() * 2 / 3)?;
    Ok(encoder.name_walk(format_args!("rule {rule} [{layers}]")))
}

struct Walk {
    number: usize,
    start: Bit,
    /// Those before the next layer.
    nodes: Vec<Bit>,
}

impl Walk {
    fn cross(&mut self, encoder: &mut Encoder, layer: usize, moves: &[Move], cell: usize) -> Encoded {
        // One variable can stand for two things that go together, but the checker looks at one layer at a time.
        let (number, may_share) = (self.number, !encoder.is_certified());
        let mut arriving = vec![Vec::new(); moves.iter().map(|each| each.to + 1).max().unwrap_or(0)];
        let mut taken = Vec::new();
        for (from, &node) in self.nodes.iter().enumerate() {
            let first = taken.len();
            let departures = moves[first..].iter().take_while(|each| each.from == from).collect_vec();
            for each in &departures {
                let step = match departures.len() {
                    1 if may_share => node,
                    _ => encoder.helper(format_args!("walk {number} layer {layer} from {from} to {}", each.to)),
                };
                encoder.implies_digits(step, cell, each.digits)?;
                arriving[each.to].push(step);
                taken.push(step);
            }
            equate(encoder, node, &taken[first..])?;
        }
        for digit in encoder.digits(cell) {
            let carrying = moves.iter().zip(&taken).filter(|(each, _)| each.digits >> (digit - 1) & 1 != 0);
            let carrying = carrying.map(|(_, &step)| step).collect_vec();
            if carrying.len() < moves.len() {
                encoder.clause([!self.start, !encoder.holds(cell, digit)].into_iter().chain(carrying))?;
            }
        }
        self.nodes.clear();
        for (to, steps) in arriving.iter().enumerate() {
            let node = match steps[..] {
                [only] if may_share => only,
                _ if may_share && arriving.len() == 1 => self.start,
                _ => encoder.helper(format_args!("walk {number} layer {layer} to {to}")),
            };
            equate(encoder, node, steps)?;
            self.nodes.push(node);
        }
        Ok(())
    }
}

/// The walk passes the node just if it takes one of the moves.
fn equate(encoder: &mut Encoder, node: Bit, moves: &[Bit]) -> Encoded {
    if moves == [node] { Ok(()) } else { encoder.define_as_any(node, moves) }
}
