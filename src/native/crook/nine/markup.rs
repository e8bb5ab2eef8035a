//! The markup of a classic 9x9 in nine vectors: one for each digit, a lane for each row, a bit for each column.

use fearless_simd::{prelude::*, u8x32, u16x16};

/// The row in each lane. Every band takes four lanes and the bands take four groups, so that they can be rotated
/// cheaply. The spare lanes and the spare group repeat the first, and so need no masking.
const ROW_OF_LANE: [u16; 16] = [0, 1, 2, 0, 3, 4, 5, 3, 6, 7, 8, 6, 0, 1, 2, 0];
const LANE_OF_ROW: [usize; 9] = [0, 1, 2, 4, 5, 6, 8, 9, 10];
const WHOLE_ROW: u16 = 0o777;
/// The first column of each box.
const BOX_STARTS: u16 = 0o111;

/// A set of cells.
type Cells<S> = u16x16<S>;

#[derive(Clone, Copy)]
pub(super) struct Markup<S: Simd> {
    /// The cells in which each digit may go.
    places: [Cells<S>; 9],
}

/// The cells with several candidates, and those with just two. Bit 0 is the top left cell.
pub(super) struct OpenCells {
    pub all: u128,
    pub pairs: u128,
}

impl<S: Simd> Markup<S> {
    #[inline(always)]
    pub fn new(simd: S, givens: &[u8; 81]) -> Self {
        let mut given = [[0u16; 16]; 10];
        for column in 0..9 {
            for row in 0..9 {
                given[usize::from(givens[row * 9 + column])][row] |= 1 << column;
            }
        }
        let blanks = Cells::from_slice(simd, &given[0]);
        let mut places = [blanks; 9];
        for (places, given) in places.iter_mut().zip(&given[1..]) {
            *places =
                (blanks | Cells::from_slice(simd, given)).swizzle_dyn(shuffle(simd, &const { bytes(ROW_OF_LANE) }));
        }
        Self { places }
    }

    /// Fills singles and locks candidates until a round fills no cell. `None` on a contradiction.
    #[inline(always)]
    pub fn deduce(&mut self) -> Option<OpenCells> {
        let [_, mut open, _] = self.tally();
        loop {
            let flaws = self.sweep(open);
            let [marked, still_open, wide] = self.tally();
            if (flaws | (marked ^ WHOLE_ROW)).simd_ne(0).any_true() {
                return None;
            }
            if still_open.simd_eq(open).all_true() {
                return Some(OpenCells { all: pack(open), pairs: pack(open & !wide) });
            }
            open = still_open;
        }
    }

    /// The cells with at least one, two and three candidates.
    #[inline(always)]
    fn tally(&self) -> [Cells<S>; 3] {
        let none = Cells::splat(self.places[0].simd, 0);
        let [mut one, mut two, mut three] = [none; 3];
        for &places in &self.places {
            three |= two & places;
            two |= one & places;
            one |= places;
        }
        [one, two, three]
    }

    /// One round of every rule. The result is empty unless a row has lost a digit or a cell is owed to two.
    #[inline(always)]
    fn sweep(&mut self, open: Cells<S>) -> Cells<S> {
        let none = Cells::splat(open.simd, 0);
        // A short loop for each rule lets the processor overlap the digits; one long loop is much slower.
        for places in &mut self.places {
            // Of two cells filled with one digit in a row, the second is emptied, which the tally reports.
            let filled = *places & !open;
            *places = filled.simd_eq(0).select(*places, filled & (none - filled));
        }
        for places in &mut self.places {
            *places &= viable_in_bands(*places);
        }
        for places in &mut self.places {
            *places &= viable_in_stacks(*places);
        }
        let (mut owed, mut flaws, mut least) = (none, none, !none);
        let mut hidden_singles = [none; 9];
        for (&places, hidden) in self.places.iter().zip(&mut hidden_singles) {
            *hidden = (places & (places - 1)).simd_eq(0).select(places, none);
            flaws |= owed & *hidden;
            owed |= *hidden;
            least = least.min(places);
        }
        for (places, hidden) in self.places.iter_mut().zip(hidden_singles) {
            *places &= !owed | hidden;
        }
        least.simd_eq(0).select(!none, flaws)
    }

    /// The digits left to a cell.
    #[inline(always)]
    pub fn digits(&self, cell: usize) -> u32 {
        let (lane, column) = (LANE_OF_ROW[cell / 9], cell % 9);
        (0..9).fold(0, |digits, digit| digits | u32::from(self.places[digit][lane] >> column & 1) << digit)
    }

    /// Strikes a candidate from this markup, and returns the markup in which it is written in instead.
    #[inline(always)]
    pub fn split(&mut self, cell: usize, digit: usize) -> Self {
        let simd = self.places[0].simd;
        let in_row = Cells::from_slice(simd, &ROW_OF_LANE).simd_eq((cell / 9) as u16);
        let only_cell = in_row.select(Cells::splat(simd, 1 << (cell % 9)), Cells::splat(simd, 0));
        let mut written = *self;
        for places in &mut written.places {
            *places &= !only_cell;
        }
        std::mem::swap(&mut written.places[digit], &mut self.places[digit]);
        written
    }

    /// The digits of a markup with no open cell.
    #[inline(always)]
    pub fn solution(&self) -> [u8; 81] {
        let mut cells = [0; 81];
        for (digit, places) in (1..).zip(&self.places) {
            for (row, lane) in cells.chunks_exact_mut(9).zip(LANE_OF_ROW) {
                row[places[lane].trailing_zeros() as usize] = digit;
            }
        }
        cells
    }
}

/// Locked candidates in rows. A digit takes a different box in each row of a band, so it can lie where a row meets
/// a box only if the other two rows can share out the other two boxes.
#[inline(always)]
fn viable_in_bands<S: Simd>(places: Cells<S>) -> Cells<S> {
    let boxes = (places | places >> 1 | places >> 2) & BOX_STARTS;
    // With the boxes written out twice, a shift rotates them.
    let [next, last] = other_rows(boxes | boxes << 9);
    let viable = ((next & last >> 3) | (last & next >> 3)) >> 3 & BOX_STARTS;
    (viable << 3) - viable
}

/// Locked candidates in columns: the same for the three bands and the three columns of a stack.
#[inline(always)]
fn viable_in_stacks<S: Simd>(places: Cells<S>) -> Cells<S> {
    let [next, last] = other_rows(places);
    let [next, last] = other_bands(places | next | last);
    next_column((next & next_column(last)) | (last & next_column(next)))
}

/// Gives each column the bit of the next one in its box, going round.
#[inline(always)]
fn next_column<S: Simd>(cells: Cells<S>) -> Cells<S> {
    (cells >> 1 & 0o333) | (cells << 2 & 0o444)
}

/// Gives each row the other two rows of its band.
#[inline(always)]
fn other_rows<S: Simd>(cells: Cells<S>) -> [Cells<S>; 2] {
    const NEXT: [u8; 32] = bytes([1, 2, 0, 1, 5, 6, 4, 5, 1, 2, 0, 1, 5, 6, 4, 5]);
    const LAST: [u8; 32] = bytes([2, 0, 1, 2, 6, 4, 5, 6, 2, 0, 1, 2, 6, 4, 5, 6]);
    [
        cells.swizzle_dyn_within_blocks(shuffle(cells.simd, &NEXT)),
        cells.swizzle_dyn_within_blocks(shuffle(cells.simd, &LAST)),
    ]
}

/// Gives each band the other two bands.
#[inline(always)]
fn other_bands<S: Simd>(cells: Cells<S>) -> [Cells<S>; 2] {
    const NEXT: [u8; 32] = bytes([4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 6, 7]);
    const LAST: [u8; 32] = bytes([8, 9, 10, 11, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
    [cells.swizzle_dyn(shuffle(cells.simd, &NEXT)), cells.swizzle_dyn(shuffle(cells.simd, &LAST))]
}

#[inline(always)]
fn shuffle<S: Simd>(simd: S, bytes: &[u8; 32]) -> u8x32<S> {
    u8x32::from_slice(simd, bytes)
}

/// The byte shuffle that picks those lanes.
const fn bytes(lanes: [u16; 16]) -> [u8; 32] {
    let (mut bytes, mut at) = ([0; 32], 0);
    while at < 32 {
        bytes[at] = lanes[at / 2] as u8 * 2 + at as u8 % 2;
        at += 1;
    }
    bytes
}

#[inline(always)]
fn pack<S: Simd>(cells: Cells<S>) -> u128 {
    (0..9).fold(0, |packed, row| packed | u128::from(cells[LANE_OF_ROW[row]]) << (9 * row))
}
