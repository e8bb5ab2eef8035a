//! Singles and locked candidates on all lanes at once, in plain logic on whole vectors.
//!
//! Stores cost more than logic, so a sweep writes each candidate once and keeps the rest as small summaries.

use super::planes::{Bits, Planes};
use fearless_simd::prelude::*;

/// What is known of one band's candidates as they stand.
#[derive(Clone, Copy)]
pub(super) struct Summary<S: Simd> {
    /// By cell: it has two candidates or more.
    pub open: [Bits<S>; 27],
    /// By cell: it is the only place in its row for some digit.
    claimed: [Bits<S>; 27],
    /// By row and digit: some cell of the row has no other candidate.
    filled: [[Bits<S>; 9]; 3],
    /// By row and digit: the digit has two places or more in the row.
    several: [[Bits<S>; 9]; 3],
    /// By digit and column: the digit has a place there.
    columns: [[Bits<S>; 9]; 9],
}

impl<S: Simd> Summary<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = Bits::splat(simd, 0);
        Self {
            open: [none; 27],
            claimed: [none; 27],
            filled: [[none; 9]; 3],
            several: [[none; 9]; 3],
            columns: [[none; 9]; 9],
        }
    }
}

#[inline(always)]
pub(super) fn majority<S: Simd>(a: Bits<S>, b: Bits<S>, c: Bits<S>) -> Bits<S> {
    a & b | c & (a | b)
}

/// Where at least one, and where at least two, of the nine are set.
#[inline(always)]
fn one_and_two<S: Simd>(x: &[Bits<S>; 9]) -> (Bits<S>, Bits<S>) {
    let any = [x[0] | x[1] | x[2], x[3] | x[4] | x[5], x[6] | x[7] | x[8]];
    let two_of_a_third = majority(x[0], x[1], x[2]) | majority(x[3], x[4], x[5]) | majority(x[6], x[7], x[8]);
    (any[0] | any[1] | any[2], two_of_a_third | majority(any[0], any[1], any[2]))
}

/// In a band a digit uses each row and each box once, and in a stack each band and each column. So it can use one
/// of three intersections only if the two parallel triples can share out the other two. That covers pointing and
/// claiming, and the singles of boxes and columns.
#[inline(always)]
fn completable<S: Simd>(a: &[Bits<S>], b: &[Bits<S>]) -> [Bits<S>; 3] {
    [a[1] & b[2] | a[2] & b[1], a[0] & b[2] | a[2] & b[0], a[0] & b[1] | a[1] & b[0]]
}

/// Summarises a band's digits, for nodes that have just been loaded.
#[inline(always)]
pub(super) fn survey_digits<S: Simd>(planes: &Planes<S>, band: usize, summary: &mut Summary<S>) {
    for digit in 0..9 {
        let rows = planes.words[band * 9 + digit].as_chunks::<9>().0;
        summarise_digit([&rows[0], &rows[1], &rows[2]], digit, summary);
    }
}

/// Returns the lanes in which the digit has no place left in the band.
#[inline(always)]
fn summarise_digit<S: Simd>(rows: [&[Bits<S>; 9]; 3], digit: usize, summary: &mut Summary<S>) -> Bits<S> {
    for column in 0..9 {
        summary.columns[digit][column] = rows[0][column] | rows[1][column] | rows[2][column];
    }
    for row in 0..3 {
        summary.several[row][digit] = one_and_two(rows[row]).1;
    }
    !one_and_two(rows[0]).0
}

/// Strikes from a band what the summaries rule out. Returns the lanes that met a contradiction.
#[inline(always)]
pub(super) fn eliminate<S: Simd>(
    simd: S,
    planes: &mut Planes<S>,
    band: usize,
    summary: &mut Summary<S>,
    others: [&Summary<S>; 2],
) -> Bits<S> {
    let none = Bits::splat(simd, 0);
    let mut dead = none;
    for digit in 0..9 {
        let stored = planes.words[band * 9 + digit].as_chunks_mut::<9>().0;
        let (mut rows, mut thirds) = ([[none; 9]; 3], [[none; 3]; 3]);
        for stack in 0..3 {
            let allowed = completable(&others[0].columns[digit][stack * 3..], &others[1].columns[digit][stack * 3..]);
            for row in 0..3 {
                let (filled, several) = (summary.filled[row][digit], summary.several[row][digit]);
                for at in 0..3 {
                    let (column, cell) = (stack * 3 + at, row * 9 + stack * 3 + at);
                    let struck = filled & summary.open[cell] | several & summary.claimed[cell];
                    rows[row][column] = stored[row][column] & allowed[at] & !struck;
                    thirds[row][stack] |= rows[row][column];
                }
            }
        }
        for row in 0..3 {
            let allowed = completable(&thirds[(row + 1) % 3], &thirds[(row + 2) % 3]);
            for column in 0..9 {
                rows[row][column] &= allowed[column / 3];
                stored[row][column] = rows[row][column];
            }
        }
        dead |= summarise_digit([&rows[0], &rows[1], &rows[2]], digit, summary);
        for row in 0..3 {
            // Only naked singles outlast a naked single in its row, so this is the same digit twice.
            dead |= summary.filled[row][digit] & summary.several[row][digit];
        }
    }
    dead
}

/// Summarises a band's cells. Returns the lanes that met a contradiction, and those that found a single.
#[inline(always)]
pub(super) fn survey_cells<S: Simd>(
    simd: S,
    planes: &Planes<S>,
    band: usize,
    summary: &mut Summary<S>,
) -> (Bits<S>, Bits<S>) {
    let none = Bits::splat(simd, 0);
    let (mut dead, mut progress) = (none, none);
    let digits = &planes.words[band * 9..][..9];
    for row in 0..3 {
        let several = summary.several[row];
        let mut filled = [none; 9];
        for cell in row * 9..row * 9 + 9 {
            let (mut candidates, mut claimed) = ([none; 9], none);
            for digit in 0..9 {
                candidates[digit] = digits[digit][cell];
                claimed |= candidates[digit] & !several[digit];
            }
            let (any, open) = one_and_two(&candidates);
            for digit in 0..9 {
                filled[digit] |= candidates[digit] & !open;
            }
            // A claim that has been acted on leaves the cell open only if two digits made it.
            dead |= !any | open & summary.claimed[cell];
            progress |= open & claimed | summary.open[cell] & !summary.claimed[cell] & !open;
            (summary.open[cell], summary.claimed[cell]) = (open, open & claimed);
        }
        summary.filled[row] = filled;
    }
    (dead, progress)
}
