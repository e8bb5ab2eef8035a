//! The order encoding of a cell: a variable for "it holds at least this digit".

use super::encoder::{Bit, Encoder};
use crate::sat::limits::Encoded;
use itertools::Itertools;

/// "The cell holds at least the digit", which is from 1 to one past the greatest.
pub(super) fn at_least(encoder: &mut Encoder, cell: usize, digit: usize) -> Encoded<Bit> {
    if encoder.ladder_of(cell).is_empty() {
        *encoder.ladder_of(cell) = encoder.unguarded(|encoder| ladder(encoder, cell))?;
    }
    Ok(encoder.ladder_of(cell)[digit - 1])
}

fn ladder(encoder: &mut Encoder, cell: usize) -> Encoded<Vec<Bit>> {
    let (digits, name) = (encoder.digits(cell).collect_vec(), encoder.geometry.name(cell));
    let last = digits.len() - 1;
    let rung = |(at, &digit): (usize, &usize)| match at {
        0 => Bit::Known(true),
        1 => !encoder.holds(cell, digits[0]),
        _ if at == last => encoder.holds(cell, digit),
        _ => encoder.helper(format_args!("digit {name} >= {}", encoder.geometry.face(digit))),
    };
    let rungs = digits.iter().enumerate().map(rung).chain([Bit::Known(false)]).collect_vec();
    // The least and the greatest digit are rungs themselves.
    for at in 1..last {
        let (holds, here, next) = (encoder.holds(cell, digits[at]), rungs[at], rungs[at + 1]);
        if at > 1 {
            encoder.clause([!holds, here])?;
        }
        if at + 1 < last {
            encoder.clause([!holds, !next])?;
        }
        encoder.clause([!next, here])?;
        encoder.clause([!here, next, holds])?;
    }
    Ok((1..=encoder.size() + 1).map(|least| rungs[digits.partition_point(|&digit| digit < least)]).collect())
}
