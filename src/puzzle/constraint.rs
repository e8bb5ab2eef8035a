//! The definition of every kind of constraint. `check`, `sat` and `native` each read these by themselves.

use super::{Cage, Cell, Digits, Machine, Pattern};
use serde::{Deserialize, Serialize};

/// A rule beyond rows, columns and boxes. Below, n is the highest digit.
///
/// Digits may repeat unless a kind says otherwise. A *line* is two or more cells in order. They need not touch, and a
/// cell may come more than once: a loop ends with its first cell. An *edge* is two cells that share a side. The cells
/// of an *outside clue* are listed from the clue inwards, right across one grid.
///
/// Every digit is taken at face value, so 0 is even, adds nothing to a sum, and is any ratio times itself. A cell may be
/// an [extra cell](super::ExtraCells) unless a kind asks for *grid cells*. Two extra cells share a side if they do so in
/// their group. A rule for the whole grid is about the grid cells of the whole canvas, whichever grids they lie in, and
/// never about extra cells. A board has *full lines* if each row and column of each grid is a house that holds every
/// digit. A kind is refused on a board that lacks what it needs.
///
/// With serde a constraint is an object that has its [name](Constraint::name) under `type`, and its fields.
///
/// ```
/// use ninefold::{Cell, Constraint, Rules};
///
/// let thermo = Constraint::Thermo { cells: vec![Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 2)] };
/// let rules = Rules::classic(9)?.with_constraints([thermo, Constraint::AntiKnight {}])?;
/// assert_eq!(rules.summary(), ["3x3 boxes", "anti-knight", "1 thermometer"]);
/// # Ok::<(), ninefold::BoardError>(())
/// ```
// The kinds without fields have braces because serde would let a unit variant pass with unknown keys.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each kind's definition covers its fields")]
pub enum Constraint {
    /// The digits on the diagonal from the top left to the bottom right differ. It needs one square grid.
    MainDiagonal {},
    /// The digits on the diagonal from the top right to the bottom left differ. It needs one square grid.
    AntiDiagonal {},
    /// Cells a chess knight's move apart differ, also across a gap.
    AntiKnight {},
    /// Cells that touch at a corner differ.
    AntiKing {},
    /// Cells at the same place in their boxes differ. It needs one grid, with boxes.
    DisjointGroups {},
    /// The digits differ: an extra region, or a cage without a sum.
    Distinct { cells: Vec<Cell> },
    /// The digits differ and add up to the sum.
    Cage(Cage),
    /// Each cell holds one of its `digits`, which has a set for every cell in board order, extra cells too.
    Marks { digits: Vec<Digits> },
    /// The digit is odd.
    Odd { cell: Cell },
    /// The digit is even.
    Even { cell: Cell },

    /// The digits of an edge differ by exactly `difference`. A white Kropki dot is 1.
    Difference { cells: [Cell; 2], difference: u32 },
    /// One digit of an edge is `ratio` times the other. A black Kropki dot is 2.
    Ratio { cells: [Cell; 2], ratio: u32 },
    /// The digits of an edge add up to `sum`. An X is 10 and a V is 5.
    Xv { cells: [Cell; 2], sum: u32 },
    /// The first digit of an edge is greater than the second.
    GreaterThan { cells: [Cell; 2] },
    /// On no edge of the grid, but for those in `except`, do the digits differ by exactly `difference`.
    NoDifference { difference: u32, except: Vec<[Cell; 2]> },
    /// On no edge of the grid, but for those in `except`, is one digit `ratio` times the other.
    NoRatio { ratio: u32, except: Vec<[Cell; 2]> },
    /// On no edge of the grid, but for those in `except`, do the digits add up to `sum`.
    NoXv { sum: u32, except: Vec<[Cell; 2]> },

    /// Digits rise along the line.
    Thermo { cells: Vec<Cell> },
    /// Digits never fall along the line.
    SlowThermo { cells: Vec<Cell> },
    /// Successive digits on the line differ by at least `difference`.
    Whisper { cells: Vec<Cell>, difference: u32 },
    /// The digits on the line differ and form a run, in any order. A cell that comes twice counts once.
    Renban { cells: Vec<Cell> },
    /// Any two digits on the line differ by 2 or more. A cell that comes twice counts once.
    Nabner { cells: Vec<Cell> },
    /// The line reads the same from both ends.
    Palindrome { cells: Vec<Cell> },
    /// Each inner digit of the line is greater than one end and less than the other. There is at least one.
    Between { cells: Vec<Cell> },
    /// The ends of the line differ by at least `difference`. Each inner digit is less than both or greater than both.
    Lockout { cells: Vec<Cell>, difference: u32 },
    /// The borders of the boxes or regions cut the line into pieces, which all have the same sum. On a loop the closing
    /// repeat of the first cell is dropped, and the last piece joins the first if they lie in the same box or region.
    /// It needs grid cells, and regions or else boxes that tile the whole canvas from its top left corner.
    RegionSum { cells: Vec<Cell> },
    /// Any two cells equally far from the middle of the line have the same sum. If there is a middle cell, that sum is
    /// its digit.
    Zipper { cells: Vec<Cell> },
    /// The two ends of the line have the same sum as its inner cells. There is at least one of those.
    DoubleArrow { cells: Vec<Cell> },
    /// Digits less than `modulus` steps apart on the line leave different remainders when divided by `modulus`.
    Modular { cells: Vec<Cell>, modulus: u32 },
    /// Digits one or two steps apart on the line are in different groups: low, middle and high. Low and high have n/3
    /// digits each, rounded to the nearest whole number. The digits must start at 1.
    Entropic { cells: Vec<Cell> },
    /// Each digit on the line and the next are one of the `allowed` pairs, in that order.
    Pairs { cells: Vec<Cell>, allowed: Vec<[u8; 2]> },
    /// Each digit on the line and every later one are one of the `allowed` pairs, in that order.
    AllPairs { cells: Vec<Cell>, allowed: Vec<[u8; 2]> },

    /// The digits of `cells` add up to the number in `bulb`. A bulb of two to four cells is a pill, read as a decimal
    /// number, where n is at most 9. A cell that comes twice is added twice.
    Arrow { bulb: Vec<Cell>, cells: Vec<Cell> },
    /// Each digit times its coefficient, all added up, gives `sum`. With no `coefficients` each is 1. A cell that comes
    /// twice is added twice.
    Sum {
        cells: Vec<Cell>,
        sum: i32,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        coefficients: Vec<i32>,
    },
    /// An outside clue on a diagonal: the digits add up to `sum`.
    LittleKiller { cells: Vec<Cell>, sum: u32 },
    /// An outside clue on a row or column: the digits between the 1 and the n add up to `sum`.
    /// This and the next two need full lines with digits from 1.
    Sandwich { cells: Vec<Cell>, sum: u32 },
    /// An outside clue on a row or column: if the first digit is x, the first x digits add up to `sum`.
    XSum { cells: Vec<Cell>, sum: u32 },
    /// An outside clue on a row or column: `count` digits are greater than all before them, the first included.
    Skyscraper { cells: Vec<Cell>, count: u32 },

    /// The cells, a 2x2 block of grid cells, hold each of `digits` at least as often as it is listed.
    Quadruple { cells: [Cell; 4], digits: Vec<u8> },
    /// A digit d in one of the cells is in exactly d of them.
    CountingCircles { cells: Vec<Cell> },
    /// Each digit is less than every digit that shares a side with it and is not in `cells`. It needs grid cells.
    Minimum { cells: Vec<Cell> },
    /// Each digit is greater than every digit that shares a side with it and is not in `cells`. It needs grid cells.
    Maximum { cells: Vec<Cell> },
    /// Each of `cells` holds the same digit as the cell at its place in `copy`.
    Clone { cells: Vec<Cell>, copy: Vec<Cell> },
    /// The groups, equal in size, hold the same digits equally often, in any order.
    SameValues { groups: Vec<Vec<Cell>> },
    /// If the cell is in column c and holds v, then column v of its row holds c. Columns count from 1.
    /// This and the next two need a grid cell, and one grid that has full lines with digits from 1.
    ColumnIndex { cell: Cell },
    /// If the cell is in row r and holds v, then row v of its column holds r. Rows count from 1.
    RowIndex { cell: Cell },
    /// If the cell is at place p of its box and holds v, then place v of that box holds p. Places count from 1, in row
    /// order. The grid must have boxes.
    BoxIndex { cell: Cell },

    // With any kind from here on, rules are not plain.
    /// The cell holds one of the `digits`. With none it is impossible.
    Candidates { cell: Cell, digits: Digits },
    /// The digits of the cells, in order, are one of the `allowed` rows. A cell may come twice. With no row it is
    /// impossible.
    Table { cells: Vec<Cell>, allowed: Vec<Vec<u8>> },
    /// The pattern matches the digits of the cells, in order and from the first to the last. A cell may come twice.
    Regex { cells: Vec<Cell>, pattern: Pattern },
    /// Some run of the machine ends in an accepting state, when it reads the digits of the segments in order, with one
    /// break between each segment and the next. Most have one segment. A cell may come twice, and a segment may be empty
    /// if not all are. The `name` is only what messages call it.
    Automaton {
        segments: Vec<Vec<Cell>>,
        machine: Machine,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        name: String,
    },
    /// At least one of the constraints, its *branches*, holds. With none it is impossible. A branch may be of any kind
    /// but a rule for the whole grid: those that name no cell, and [`Marks`](Self::Marks).
    ///
    /// In [`Rules`](super::Rules) it has no branch or at least two, and no branch is itself an `Or`.
    Or { of: Vec<Constraint> },
    /// All of the constraints hold. They may be of the same kinds as in [`Or`](Self::Or).
    ///
    /// In [`Rules`](super::Rules) it occurs only as a branch, and has at least two parts, none of them an `And`.
    And { of: Vec<Constraint> },

    /// The groups, two or more, have the same sum. A cell that comes twice is added twice.
    EqualSum { groups: Vec<Vec<Cell>> },
    /// The cells, which are all different cells, hold each of `digits` at least as often as it is listed, or `exactly`
    /// as often. Digits that are not listed are free.
    Contains {
        cells: Vec<Cell>,
        digits: Vec<u8>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        exactly: bool,
    },
    /// The digit of `cell` is the number of different digits in `cells`, which may include it.
    CountDistinct { cell: Cell, cells: Vec<Cell> },
    /// Two cells that hold the same digit d are not exactly d apart, in rows plus columns.
    AntiTaxicab {},
    /// An outside clue on a row or column. Each row and each column is read in both directions, and two readings are
    /// compared at the first place where they differ. Exactly `rank` - 1 readings are less than that of `cells`.
    /// Unless `ties`, no other reading is equal to it. This and the next need one grid, with full lines.
    FullRank {
        cells: Vec<Cell>,
        rank: u32,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        ties: bool,
    },
    /// No two of the readings of [`FullRank`](Self::FullRank) are equal.
    NoTies {},

    /// Among the extra cells of the named `group`, or with no name among the grid cells, those that hold one of `digits`
    /// form one area: there is at least one, and shared sides lead from any to any other without leaving the area. If a
    /// `size` is stated, the area has exactly that many cells.
    Connected {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        group: Option<String>,
        digits: Digits,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        size: Option<u32>,
    },
    /// Chaos construction. The named `group` has an extra cell for each grid cell, in the same order, which holds that
    /// cell's *label*. The grid cells of one label are a region. Each region has `size` cells, is joined by sides, and
    /// repeats no digit. The labels first appear in ascending order from the board's lowest digit, with none left out,
    /// so a division into regions has exactly one labelling. Boxes, if the board has any, hold as well.
    ///
    /// It needs one grid, which `size` divides into no more regions than there are digits.
    Chaos { group: String, size: u32 },
    /// The digit of `cell` plus `offset`, which is 0 or 1, is the number of `cells` that hold the same digit as the
    /// first of them, itself included. They are all different cells, and usually labels of [`Chaos`](Self::Chaos).
    ChaosCount {
        cell: Cell,
        cells: Vec<Cell>,
        #[serde(default)]
        offset: u8,
    },
    /// The digit of `cell` plus `offset`, which is 0 or 1, is one more than the total length of the arms' runs. An arm's
    /// run is its cells up to the first that holds another digit than `origin`. The arms do not start with `origin`.
    /// They and it are usually labels of [`Chaos`](Self::Chaos). A cell in two runs counts twice.
    ChaosArrow {
        cell: Cell,
        origin: Cell,
        arms: Vec<Vec<Cell>>,
        #[serde(default)]
        offset: u8,
    },
}
