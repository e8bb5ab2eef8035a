//! Transposes a square of 256 by 256 bits, whose rows may lie anywhere in memory.
//!
//! That takes one exchange for each of the eight bits of an index. Stores are what it costs, so the exchanges are made
//! in two passes of four: one while loading, and three among eight registers.

use fearless_simd::{prelude::*, u8x16, u8x32, u32x8};

/// Column `c` is bit `c % 8` of byte `c / 8`.
pub(super) type Row = [u8; 32];

/// Holds the square between the passes.
pub(super) struct Transposer<S: Simd>([[[u8x32<S>; 16]; 8]; 2]);

impl<S: Simd> Transposer<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self([[[u8x32::splat(simd, 0); 16]; 8]; 2])
    }

    /// Takes the rows in, and exchanges their halves and the bits within their bytes.
    #[inline(always)]
    pub fn read<'a>(&mut self, simd: S, row: impl Fn(usize) -> &'a Row) {
        for byte in 0..16 {
            let mut pairs = [[row(0); 2]; 8];
            for bit in 0..8 {
                pairs[bit] = [row(byte * 8 + bit), row(128 + byte * 8 + bit)];
            }
            for half in 0..2 {
                let mut eight = [u32x8::splat(simd, 0); 8];
                for bit in 0..8 {
                    let low = u8x16::from_slice(simd, &pairs[bit][0][half * 16..][..16]);
                    let high = u8x16::from_slice(simd, &pairs[bit][1][half * 16..][..16]);
                    eight[bit] = low.combine(high).bitcast();
                }
                exchange_bits::<S, 4>(&mut eight);
                exchange_bits::<S, 2>(&mut eight);
                exchange_bits::<S, 1>(&mut eight);
                for bit in 0..8 {
                    self.0[half][bit][byte] = eight[bit].bitcast();
                }
            }
        }
    }

    /// Exchanges the bytes within each half, and gives the rows out.
    #[inline(always)]
    pub fn write(&self, mut put: impl FnMut(usize, u8x32<S>)) {
        for half in 0..2 {
            for bit in 0..8 {
                let (sixteen, first) = (&self.0[half][bit], half * 128 + bit);
                shuffle_bytes::<S, 0>(sixteen, |byte, row| put(first + byte * 8, row));
                shuffle_bytes::<S, 1>(sixteen, |byte, row| put(first + byte * 8, row));
            }
        }
    }
}

/// Swaps the high blocks of `WIDTH` bits in each row with the low blocks of the row `WIDTH` further on.
#[inline(always)]
fn exchange_bits<S: Simd, const WIDTH: usize>(rows: &mut [u32x8<S>; 8]) {
    let low = u32::MAX / ((1 << WIDTH) + 1);
    for pair in 0..4 {
        let at = pair / WIDTH * 2 * WIDTH + pair % WIDTH;
        let change = (rows[at] >> WIDTH as u32 ^ rows[at + WIDTH]) & low;
        rows[at] ^= change << WIDTH as u32;
        rows[at + WIDTH] ^= change;
    }
}

/// Four perfect shuffles transpose 16 by 16 bytes. This gives the first or the last eight rows of the result.
#[inline(always)]
fn shuffle_bytes<S: Simd, const WHICH: usize>(sixteen: &[u8x32<S>; 16], mut put: impl FnMut(usize, u8x32<S>)) {
    let mut rows = [sixteen[0]; 8];
    for at in 0..8 {
        rows[at] = interleave_halves(sixteen[at], sixteen[at + 8])[WHICH];
    }
    for _ in 0..3 {
        let before = rows;
        for at in 0..4 {
            [rows[2 * at], rows[2 * at + 1]] = interleave_halves(before[at], before[at + 4]);
        }
    }
    for at in 0..8 {
        put(WHICH * 8 + at, rows[at]);
    }
}

/// Interleaves the bytes of each half on its own. Each form compiles to one instruction a register where it is used.
#[inline(always)]
fn interleave_halves<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> [u8x32<S>; 2] {
    if S::u8s::LEN == 16 {
        let ((a0, a1), (b0, b1)) = (a.split(), b.split());
        return [a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1))];
    }
    let mut low = [0; 32];
    for at in 0..32 {
        low[at] = (at % 2 * 32 + at / 16 * 16 + at % 16 / 2) as u8;
    }
    let low = u8x32::from_slice(a.simd, &low);
    [a.concat_swizzle_dyn(b, low), a.concat_swizzle_dyn(b, low + 8)]
}
