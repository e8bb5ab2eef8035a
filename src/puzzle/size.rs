//! The limits on boards and rules.

/// The side of the smallest square board.
pub(crate) const MIN_SIZE: usize = 4;
/// The side of the largest square board, the most digits of any board, and the highest digit.
pub(crate) const MAX_SIZE: usize = 25;
/// The most rows or columns of a canvas.
pub(crate) const MAX_SIDE: usize = 45;
pub(crate) const MOST_GRIDS: usize = 64;
pub(crate) const MOST_EXTRA_CELLS: usize = 2000;

/// All the constraints of a [plain](super::Rules::is_plain) puzzle may name this many cells in all.
pub(crate) const MOST_CELLS_NAMED_IF_PLAIN: usize = 20_000;
/// Those of any other puzzle may name this many.
pub(crate) const MOST_CELLS_NAMED: usize = 400_000;
/// How many `or` and `and` may stand inside each other.
pub(crate) const DEEPEST_NESTING: usize = 16;
/// The states of one machine.
pub(crate) const MOST_STATES: usize = 1 << 16;
/// The moves of one machine.
pub(crate) const MOST_MOVES: usize = 1 << 20;
/// The size of each machine or pattern times the cells that it reads, and the digits in each table, all added up.
pub(crate) const MOST_UNROLLED: usize = 200_000_000;
