//! What ISS packs into base64url: sets of bits, patterns and machines.

use crate::exchange::draft::{Read, words};
use crate::puzzle::size::MOST_STATES;
use crate::puzzle::{Digits, Geometry, Machine, Pattern};
use percent_encoding::percent_decode_str;

const BITS: usize = 6;

/// The six bits of each character.
fn sextets(code: &str, noun: &str) -> Read<Vec<u8>> {
    let value = |symbol: char| match symbol {
        'A'..='Z' => Ok(symbol as u8 - b'A'),
        'a'..='z' => Ok(symbol as u8 - b'a' + 26),
        '0'..='9' => Ok(symbol as u8 - b'0' + 52),
        '-' => Ok(62),
        '_' => Ok(63),
        _ => Err(format!("its {noun} holds {symbol:?}")),
    };
    code.chars().map(value).collect()
}

/// The places of the bits that are set, where each character has its lowest bit first.
pub(super) fn set_bits(code: &str, noun: &str) -> Read<Vec<usize>> {
    let values = sextets(code, noun)?;
    Ok((0..values.len() * BITS).filter(|bit| values[bit / BITS] >> (bit % BITS) & 1 == 1).collect())
}

/// Whole bytes as a stream of bits, highest first.
struct Bits {
    sextets: Vec<u8>,
    next: usize,
}

impl Bits {
    fn new(code: &str, noun: &str) -> Read<Self> {
        Ok(Self { sextets: sextets(code, noun)?, next: 0 })
    }

    fn left(&self) -> usize {
        self.sextets.len() * BITS / 8 * 8 - self.next
    }

    fn take(&mut self, width: usize) -> Read<usize> {
        if width > self.left() {
            return Err("its code is cut short".into());
        }
        self.next += width;
        let bit = |at: usize| usize::from(self.sextets[at / BITS] >> (BITS - 1 - at % BITS) & 1);
        Ok((self.next - width..self.next).fold(0, |number, at| number << 1 | bit(at)))
    }
}

pub(super) fn pattern(code: &str) -> Read<Pattern> {
    let bytes: Vec<u8> = if code.contains('%') {
        percent_decode_str(code).collect()
    } else {
        let mut bits = Bits::new(code, "pattern")?;
        std::iter::from_fn(|| bits.take(8).ok()).map(|byte| byte as u8).collect()
    };
    String::from_utf8_lossy(&bytes).parse().map_err(words)
}

/// Symbol 0 is the lowest digit, and the symbol after the highest is a break.
pub(super) fn machine(code: &str, geometry: &Geometry) -> Read<Machine> {
    if code.is_empty() {
        return Machine::new(Vec::new(), Vec::new(), Vec::new(), Vec::new()).map_err(words);
    }
    let mut bits = Bits::new(code, "code")?;
    let (form, state_width, symbols) = (bits.take(2)?, bits.take(4)? + 1, bits.take(4)? + 1);
    let (starts, others_accepting) = (bits.take(state_width)? as u32, bits.take(state_width)? as u32);
    let mut accept = Vec::from_iter(starts..starts + others_accepting);
    for state in (0..starts).rev() {
        accept.extend((bits.take(1)? == 1).then_some(state));
    }
    // Each state begins with a count of its moves, or with a mask of their symbols.
    let head_width = match form {
        0 => bits.take(4)?,
        1 => symbols,
        _ => return Err("its code is in an unknown form".into()),
    };
    let symbol_width = (usize::BITS - (symbols - 1).leading_zeros()) as usize;
    let (mut moves, mut breaks, mut state) = (Vec::new(), Vec::new(), 0);
    while head_width > 0 && bits.left() >= head_width {
        let head = bits.take(head_width)?;
        if state as usize >= MOST_STATES && head != 0 {
            return Err(format!("its machine has more than {MOST_STATES} states"));
        }
        let mut masked = (0..symbols).filter(|symbol| head >> symbol & 1 == 1);
        for _ in 0..if form == 0 { head } else { head.count_ones() as usize } {
            let symbol = if form == 0 { bits.take(symbol_width)? } else { masked.next().unwrap_or_default() };
            let target = bits.take(state_width)? as u32;
            match geometry.digits().nth(symbol) {
                Some(digit) => moves.push((state, Digits::only(digit), target)),
                None if symbol == geometry.digit_count() => breaks.push((state, target)),
                // No line feeds it such a symbol.
                None => {}
            }
        }
        state += 1;
    }
    Machine::new((0..starts).collect(), accept, moves, breaks).map_err(words)
}
