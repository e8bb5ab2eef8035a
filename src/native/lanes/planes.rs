//! 256 nodes turned on their side: one vector for each candidate, with one bit of it for each node.

use super::node::{CHOICE, Node};
use super::transpose::Transposer;
use fearless_simd::{prelude::*, u8x32};

pub(super) const LANES: usize = 256;
const NODE_BITS: usize = size_of::<Node>() * 8;

/// One bit for each lane. Wider vectors would push the board out of the first-level cache.
pub(super) type Bits<S> = u8x32<S>;

/// A box's candidates, by digit and then by cell in row order.
pub(super) type Square<S> = [[Bits<S>; 9]; 9];

/// The plane of each bit of a node. Candidates are sorted into nine [`Square`]s, and the other bits stay where they are.
static PLANE_OF_BIT: [u16; NODE_BITS] = {
    let (mut planes, mut at) = ([0; NODE_BITS], 0);
    while at < NODE_BITS {
        let (square, digit, cell) = (at / 81, at / 9 % 9, at % 9);
        let (row, column) = (square / 3 * 3 + cell / 3, square % 3 * 3 + cell % 3);
        planes[if square < 9 { Node::bit(row * 9 + column, digit) } else { at }] = at as u16;
        at += 1;
    }
    planes
};

pub(super) struct Planes<S: Simd> {
    planes: [Bits<S>; NODE_BITS],
    transposer: Transposer<S>,
}

impl<S: Simd> Planes<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { planes: [Bits::splat(simd, 0); NODE_BITS], transposer: Transposer::new(simd) }
    }

    #[inline(always)]
    pub fn squares(&mut self) -> &mut [Square<S>; 9] {
        self.planes.as_chunks_mut().0.as_chunks_mut().0.first_chunk_mut().expect("a node has 729 bits and more")
    }

    /// The bits of the byte [`CHOICE`], lowest first.
    #[inline(always)]
    pub fn set_choice(&mut self, choice: &[Bits<S>; 8]) {
        self.planes[CHOICE * 8..][..8].copy_from_slice(choice);
    }

    /// Lane `l` takes `nodes[lanes[l]]`.
    #[inline(always)]
    pub fn load(&mut self, simd: S, nodes: &[Node], lanes: &[u32; LANES]) {
        let nodes = lanes.map(|node| &nodes[node as usize]);
        for (row, planes) in PLANE_OF_BIT.as_chunks::<LANES>().0.iter().enumerate() {
            self.transposer.read(simd, |lane| nodes[lane].row(row));
            self.transposer.write(|bit, lanes| self.planes[usize::from(planes[bit])] = lanes);
        }
    }

    /// The reverse of [`Planes::load`].
    #[inline(always)]
    pub fn store(&mut self, simd: S, nodes: &mut [Node], lanes: &[u32; LANES]) {
        for (row, planes) in PLANE_OF_BIT.as_chunks::<LANES>().0.iter().enumerate() {
            self.transposer.read(simd, |bit| self.planes[usize::from(planes[bit])].as_array());
            self.transposer.write(|lane, bits| nodes[lanes[lane] as usize].set_row(row, bits.to_array()));
        }
    }
}
