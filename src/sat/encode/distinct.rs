//! What a sum of different digits says about the digits in it.
//!
//! Adders treat each cell by itself, and so do not see that four different digits with a sum of 11 include a 1.

use super::encoder::{Bit, Encoder};
use crate::sat::limits::Encoded;
use crate::sat::primitive::bits;
use itertools::Itertools;

/// Bounds the sum of the cells both with each digit and without it. The `thresholds` say "it is at least this", ascending.
pub(super) fn link(encoder: &mut Encoder, cells: &[usize], thresholds: &[(i64, Bit)]) -> Encoded {
    let any = cells.iter().fold(0, |any, &cell| any | encoder.candidates[cell]);
    let face = |bit: usize| encoder.geometry.face(bit + 1) as i64;
    let digits = bits(any).map(|bit| (bit + 1, face(bit))).collect_vec();
    let at_least = |sum: i64| thresholds.iter().rfind(|step| step.0 <= sum).map_or(Bit::Known(true), |step| step.1);
    let at_most = |sum: i64| thresholds.iter().find(|step| step.0 > sum).map_or(Bit::Known(true), |step| !step.1);
    for &(digit, face) in &digits {
        let places = cells.iter().map(|&cell| encoder.holds(cell, digit)).collect_vec();
        let held = encoder.any(&places)?;
        let others = digits.iter().map(|other| other.1).filter(|&other| other != face);
        for (case, own, count) in [(held, face, cells.len() - 1), (!held, 0, cells.len())] {
            encoder.clause([!case, at_least(own + others.clone().take(count).sum::<i64>())])?;
            encoder.clause([!case, at_most(own + others.clone().rev().take(count).sum::<i64>())])?;
        }
    }
    Ok(())
}
