//! Whether a part-filled line may still match a pattern or be accepted by a machine. Both are read from the end, and a
//! blank stands for any digit.

use crate::puzzle::{Digits, Machine, Node};

fn may_be(held: Option<u8>, digits: Digits) -> bool {
    held.is_none_or(|digit| digits.contains(digit))
}

pub(super) fn may_match(tree: &Node, line: &[Option<u8>]) -> bool {
    let only_the_end = Vec::from_iter((0..=line.len()).map(|place| place == line.len()));
    starts(tree, line, &only_the_end)[0]
}

/// For each place in the line, whether the node may match from there up to one of the `ends`.
fn starts(node: &Node, line: &[Option<u8>], ends: &[bool]) -> Vec<bool> {
    let either = |a: Vec<bool>, b: &[bool]| Vec::from_iter(a.into_iter().zip(b).map(|(a, &b)| a || b));
    match node {
        Node::Digit(digits) => line
            .iter()
            .zip(&ends[1..])
            .map(|(&held, &goes_on)| goes_on && may_be(held, *digits))
            .chain([false])
            .collect(),
        Node::Sequence(parts) => parts.iter().rev().fold(ends.to_vec(), |ends, part| starts(part, line, &ends)),
        Node::Either(options) => {
            options.iter().fold(vec![false; ends.len()], |all, option| either(all, &starts(option, line, ends)))
        }
        Node::Repeat { part, least, most } => {
            let mut places = ends.to_vec();
            for _ in *least..most.unwrap_or(usize::MAX) {
                let more = either(starts(part, line, &places), &places);
                if more == places {
                    break;
                }
                places = more;
            }
            (0..*least).fold(places, |places, _| starts(part, line, &places))
        }
    }
}

pub(super) fn may_accept(machine: &Machine, segments: &[Vec<Option<u8>>]) -> bool {
    let only = |states: &mut dyn Iterator<Item = u32>| {
        let mut is_listed = vec![false; machine.state_count()];
        states.for_each(|state| is_listed[state as usize] = true);
        is_listed
    };
    // The states from which the rest of the line may lead to acceptance.
    let mut hopeful = only(&mut machine.accept().iter().copied());
    for (number, segment) in segments.iter().enumerate().rev() {
        for &held in segment.iter().rev() {
            let moves = machine.moves().iter().filter(|&&(_, on, to)| hopeful[to as usize] && may_be(held, on));
            hopeful = only(&mut moves.map(|&(from, _, _)| from));
        }
        if number != 0 {
            hopeful =
                only(&mut machine.breaks().iter().filter(|&&(_, to)| hopeful[to as usize]).map(|&(from, _)| from));
        }
    }
    machine.start().iter().any(|&state| hopeful[state as usize])
}
