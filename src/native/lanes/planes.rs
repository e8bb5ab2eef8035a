//! 256 nodes turned on their side: one vector for each candidate, with one bit of it for each node.

use super::node::{CHOICE, Node};
use fearless_simd::{prelude::*, u32x8};

pub(super) const LANES: usize = 256;

/// One bit for each lane. Wider vectors would push the board out of the first-level cache.
pub(super) type Bits<S> = u32x8<S>;

/// `words[word][bit]` holds that bit of that word of every node.
pub(super) struct Planes<S: Simd> {
    pub words: [[Bits<S>; 32]; CHOICE + 1],
}

impl<S: Simd> Planes<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { words: [[Bits::splat(simd, 0); 32]; CHOICE + 1] }
    }

    /// Lane `l` takes `nodes[lanes[l]]`, and is bit `l % 32` of element `l / 32` of every vector.
    ///
    /// Turning nodes on their side is a transposition of words and five exchanges of bits. Stores are what it
    /// costs, so the steps are grouped into two passes that each fit the registers.
    #[inline(always)]
    pub fn load(&mut self, simd: S, nodes: &[Node], lanes: &[u32; LANES]) {
        for bit in 0..16 {
            let (low, high) = (Self::gather(nodes, lanes, bit), Self::gather(nodes, lanes, bit + 16));
            self.load_words::<0, 8>(simd, &low, &high, bit);
            self.load_words::<8, 8>(simd, &low, &high, bit);
            self.load_words::<16, 8>(simd, &low, &high, bit);
            self.load_words::<24, 3>(simd, &low, &high, bit);
        }
        for word in &mut self.words[..CHOICE] {
            exchange_within_halves(word);
        }
    }

    #[inline(always)]
    fn gather<'a>(nodes: &'a [Node], lanes: &[u32; LANES], bit: usize) -> [&'a Node; 8] {
        let mut eight = [&Node::EMPTY; 8];
        for element in 0..8 {
            eight[element] = &nodes[lanes[element * 32 + bit] as usize];
        }
        eight
    }

    #[inline(always)]
    fn load_words<const FIRST: usize, const COUNT: usize>(
        &mut self,
        simd: S,
        low: &[&Node; 8],
        high: &[&Node; 8],
        bit: usize,
    ) {
        let mut blocks = [[Bits::splat(simd, 0); 8]; 2];
        for at in 0..8 {
            blocks[0][at] = Bits::from_slice(simd, &low[at].0[FIRST..FIRST + 8]);
            blocks[1][at] = Bits::from_slice(simd, &high[at].0[FIRST..FIRST + 8]);
        }
        let (low, high) = (transpose_words(blocks[0]), transpose_words(blocks[1]));
        for at in 0..COUNT {
            let word = &mut self.words[FIRST + at];
            (word[bit], word[bit + 16]) = exchange(low[at], high[at], 16);
        }
    }

    /// The reverse of [`Planes::load`].
    #[inline(always)]
    pub fn store(&mut self, simd: S, nodes: &mut [Node], lanes: &[u32; LANES]) {
        for word in &mut self.words {
            exchange_within_halves(word);
        }
        for bit in 0..16 {
            self.store_words::<0, 8>(simd, nodes, lanes, bit);
            self.store_words::<8, 8>(simd, nodes, lanes, bit);
            self.store_words::<16, 8>(simd, nodes, lanes, bit);
            self.store_words::<24, 4>(simd, nodes, lanes, bit);
        }
    }

    #[inline(always)]
    fn store_words<const FIRST: usize, const COUNT: usize>(
        &self,
        simd: S,
        nodes: &mut [Node],
        lanes: &[u32; LANES],
        bit: usize,
    ) {
        let mut blocks = [[Bits::splat(simd, 0); 8]; 2];
        for at in 0..COUNT {
            let word = &self.words[FIRST + at];
            (blocks[0][at], blocks[1][at]) = exchange(word[bit], word[bit + 16], 16);
        }
        let (low, high) = (transpose_words(blocks[0]), transpose_words(blocks[1]));
        for at in 0..8 {
            low[at].store_slice(&mut nodes[lanes[at * 32 + bit] as usize].0[FIRST..FIRST + 8]);
            high[at].store_slice(&mut nodes[lanes[at * 32 + bit + 16] as usize].0[FIRST..FIRST + 8]);
        }
    }
}

/// Transposes an 8x8 matrix of words, by three perfect shuffles.
#[inline(always)]
fn transpose_words<S: Simd>(mut rows: [Bits<S>; 8]) -> [Bits<S>; 8] {
    for _ in 0..3 {
        let before = rows;
        for at in 0..4 {
            (rows[2 * at], rows[2 * at + 1]) = before[at].interleave(before[at + 4]);
        }
    }
    rows
}

/// The four narrower exchanges of a 32x32 bit transposition.
#[inline(always)]
fn exchange_within_halves<S: Simd>(rows: &mut [Bits<S>; 32]) {
    for half in rows.as_chunks_mut::<16>().0 {
        exchange_all::<S, 8>(half);
        exchange_all::<S, 4>(half);
        exchange_all::<S, 2>(half);
        exchange_all::<S, 1>(half);
    }
}

#[inline(always)]
fn exchange_all<S: Simd, const WIDTH: usize>(rows: &mut [Bits<S>; 16]) {
    for pair in 0..8 {
        let at = pair / WIDTH * 2 * WIDTH + pair % WIDTH;
        (rows[at], rows[at + WIDTH]) = exchange(rows[at], rows[at + WIDTH], WIDTH as u32);
    }
}

/// Swaps the high blocks of `width` bits in `first` with the low blocks in `second`.
#[inline(always)]
fn exchange<S: Simd>(first: Bits<S>, second: Bits<S>, width: u32) -> (Bits<S>, Bits<S>) {
    let low = u32::MAX / ((1 << width) + 1);
    (first & low | (second << width) & !low, (first >> width) & low | second & !low)
}
