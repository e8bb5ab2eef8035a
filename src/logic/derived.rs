//! Clues that follow from whole houses: what their totals leave over, and what two sets of them do not share.

use super::{
    bits::count,
    board::Board,
    position::Position,
    variant::{Builder, Clue, Equation, Source},
};
use itertools::Itertools;
use std::{collections::HashMap, sync::Arc};

/// No total with more empty cells than this is worked out.
const MOST_LEFT_OVER: usize = 8;
/// Nor are leftovers with more cells than this on a side.
const MOST_UNSHARED: usize = 6;

/// How many houses a total may take, and how many empty cells it may leave over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Extent {
    pub houses: usize,
    pub cells: usize,
}

impl Extent {
    pub const WIDEST: Self = Self { houses: usize::MAX, cells: MOST_LEFT_OVER };
}

/// Houses whose total is set against the sums that reach into them.
struct Area {
    houses: Vec<usize>,
    /// The indices of the sums that have a cell in it, once they are needed.
    sums: Option<Vec<usize>>,
    /// What it leaves over, and how many cells of the board were empty when that was worked out.
    left_over: (Vec<LeftOver>, usize),
}

struct LeftOver {
    equation: Equation,
    /// The numbers of the clues that were taken away.
    used: Vec<usize>,
    clue: Option<Arc<Clue>>,
}

/// Which sums are taken away from an area.
#[derive(Clone, Copy)]
enum Taking {
    /// Those that bring in no new cell, which leaves the innies.
    Inside,
    /// All that cover a cell of it, which leaves the outies.
    Covering,
    /// Those that leave fewer cells than there were, which may leave innies and outies.
    Shortening,
}

pub(super) struct Derived {
    board: Arc<Board>,
    /// Each sum that the board's clues state, as the clue's number and the index of its equation.
    sums: Vec<(usize, usize)>,
    sums_at: Vec<Vec<usize>>,
    /// The smaller first. Those of several houses are added when they are first needed.
    areas: Vec<Area>,
    has_wide_areas: bool,
    /// Different areas often leave the same over.
    totals: HashMap<Equation, Arc<Clue>>,
    leftovers: Option<Vec<Arc<Clue>>>,
    next_number: usize,
    /// All zero between uses.
    factors: Vec<i64>,
    pub work: u64,
}

impl Derived {
    pub fn new(board: &Arc<Board>) -> Self {
        let of_clue = |clue: &Arc<Clue>| std::iter::repeat(clue.number).zip(0..clue.equations.len());
        let sums = board.clues.iter().flat_map(of_clue).collect_vec();
        let mut sums_at = vec![Vec::new(); board.cells().len()];
        for (index, &(clue, equation)) in sums.iter().enumerate() {
            board.clues[clue].equations[equation].terms.iter().for_each(|&(cell, _)| sums_at[cell].push(index));
        }
        let houses = if sums.is_empty() { 0..0 } else { 0..board.houses.len() };
        Self {
            areas: houses.map(|house| Area::new(vec![house])).collect(),
            has_wide_areas: sums.is_empty(),
            totals: HashMap::new(),
            leftovers: None,
            next_number: board.clues.len(),
            factors: vec![0; board.cells().len()],
            board: Arc::clone(board),
            work: 0,
            sums,
            sums_at,
        }
    }

    /// Offers what each area within the extent leaves over in this position, until `visit` answers.
    pub fn find_total<T>(
        &mut self,
        position: &Position,
        extent: Extent,
        mut visit: impl FnMut(&Arc<Clue>) -> Option<T>,
    ) -> Option<T> {
        if extent.houses > 1 && !std::mem::replace(&mut self.has_wide_areas, true) {
            let wide = runs_of_lines(&self.board).into_iter().chain(blocks_of_boxes(&self.board));
            self.areas.extend(wide.filter(|houses| houses.len() > 1).sorted_by_key(Vec::len).map(Area::new));
        }
        let mut areas = std::mem::take(&mut self.areas);
        let found = areas.iter_mut().take_while(|area| area.houses.len() <= extent.houses).find_map(|area| {
            if area.left_over.1 != position.empty {
                area.left_over = (self.left_over(area, position), position.empty);
            }
            let mut small = area.left_over.0.iter_mut().filter(|left| left.equation.terms.len() <= extent.cells);
            small.find_map(|LeftOver { equation, used, clue }| {
                visit(clue.get_or_insert_with(|| self.total(equation, &area.houses, used)))
            })
        });
        self.areas = areas;
        found
    }

    fn total(&mut self, equation: &Equation, houses: &[usize], used: &[usize]) -> Arc<Clue> {
        let make = || {
            let mut clue = Builder::new(&self.board.sight);
            clue.sum(equation.clone());
            self.next_number += 1;
            Arc::new(clue.finish(self.next_number - 1, Source::Total { houses: houses.to_vec(), clues: used.to_vec() }))
        };
        self.work += 100;
        Arc::clone(self.totals.entry(equation.clone()).or_insert_with(make))
    }

    fn left_over(&mut self, area: &mut Area, position: &Position) -> Vec<LeftOver> {
        let cells = area.houses.iter().flat_map(|&house| &position.board.houses[house]);
        let reaching = || cells.flat_map(|&cell| &self.sums_at[cell]).copied().sorted_unstable().dedup().collect();
        let sums = area.sums.get_or_insert_with(reaching);
        let mut found: Vec<LeftOver> = Vec::new();
        for taking in [Taking::Inside, Taking::Covering, Taking::Shortening] {
            let left = self.take_away(&area.houses, sums, taking, position);
            found.extend(left.filter(|left| found.iter().all(|known| known.equation != left.equation)));
        }
        found
    }

    /// `None` if no sum is taken away, or if no empty cell or too many are left over.
    fn take_away(&mut self, houses: &[usize], sums: &[usize], taking: Taking, position: &Position) -> Option<LeftOver> {
        let board = &position.board;
        let is_empty = |&&(cell, _): &&(usize, i64)| position.grid[cell] == 0;
        let mut touched = houses.iter().flat_map(|&house| board.houses[house].iter().copied()).collect_vec();
        touched.iter().for_each(|&cell| self.factors[cell] += 1);
        let (mut total, mut used) = ((houses.len() * board.size * (board.size + 1) / 2) as i64, Vec::new());
        for &(clue, index) in sums.iter().map(|&sum| &self.sums[sum]) {
            let equation = &board.clues[clue].equations[index];
            let empty = || equation.terms.iter().filter(is_empty);
            let cancelled = |sign: i64| empty().filter(|&&(cell, factor)| self.factors[cell] == sign * factor).count();
            let (gone, sign) = (cancelled(1), 1).max((cancelled(-1), -1));
            let new = empty().filter(|&&(cell, _)| self.factors[cell] == 0).count();
            let is_taken = match taking {
                Taking::Inside => gone > 0 && new == 0,
                Taking::Covering => gone > 0,
                Taking::Shortening => gone > new,
            };
            if is_taken {
                equation.terms.iter().for_each(|&(cell, factor)| self.factors[cell] -= sign * factor);
                touched.extend(equation.terms.iter().map(|&(cell, _)| cell));
                total -= sign * equation.total;
                used.push(clue);
            }
        }
        self.work += (2 * touched.len() + 10 * sums.len()) as u64;
        let mut terms = Vec::new();
        for cell in touched {
            match (std::mem::take(&mut self.factors[cell]), position.grid[cell]) {
                (0, _) => {}
                (factor, 0) => terms.push((cell, factor)),
                (factor, digit) => total -= factor * i64::from(digit),
            }
        }
        if used.is_empty() || !(1..=MOST_LEFT_OVER).contains(&terms.len()) {
            return None;
        }
        // People put the longer side first.
        let sign = if 2 * terms.iter().filter(|term| term.1 > 0).count() < terms.len() { -1 } else { 1 };
        used.dedup();
        let equation = Equation::new(terms.into_iter().map(|(cell, factor)| (cell, sign * factor)), sign * total);
        Some(LeftOver { equation, used, clue: None })
    }

    /// Two lists of as many houses hold the same digits, and so do the cells that they do not share.
    pub fn leftovers(&mut self) -> &[Arc<Clue>] {
        let board = &self.board;
        self.leftovers.get_or_insert_with(|| {
            let cells = |houses: &[usize]| houses.iter().flat_map(|&house| board.houses[house].clone()).collect_vec();
            let unshared = |[first, second]: [Vec<usize>; 2]| {
                let (ours, theirs) = (cells(&first), cells(&second));
                let only_in =
                    |own: &[usize], other: &[usize]| own.iter().copied().filter(|at| !other.contains(at)).collect_vec();
                let sides = [only_in(&ours, &theirs), only_in(&theirs, &ours)];
                (1..=MOST_UNSHARED).contains(&sides[0].len()).then_some((sides, [first, second]))
            };
            let pairs = lines_and_regions(board).into_iter().chain(much_overlapping(board)).filter_map(unshared);
            let pairs = pairs.unique_by(|(sides, _)| sides.concat().into_iter().sorted().collect_vec());
            let clue = |(sides, houses): ([Vec<usize>; 2], _)| {
                let mut clue = Builder::new(&board.sight);
                clue.same([&sides[0], &sides[1]]);
                self.next_number += 1;
                Arc::new(clue.finish(self.next_number - 1, Source::Leftovers(houses)))
            };
            pairs.sorted_by_key(|(sides, _)| sides[0].len()).map(clue).collect()
        })
    }
}

impl Area {
    fn new(houses: Vec<usize>) -> Self {
        Self { houses, sums: None, left_over: (Vec::new(), 0) }
    }
}

/// Rows side by side, and columns, short of a whole grid.
fn runs_of_lines(board: &Board) -> Vec<Vec<usize>> {
    let kinds = board.grids.iter().flat_map(|grid| [&grid.rows, &grid.columns]);
    (1..board.size)
        .cartesian_product(kinds)
        .flat_map(|(width, lines)| lines.windows(width))
        .map(<[_]>::to_vec)
        .collect()
}

/// Two, three and on small grids four boxes or regions that are joined by sides.
fn blocks_of_boxes(board: &Board) -> Vec<Vec<usize>> {
    let box_of = |cell: usize| board.homes[cell].first().map(|home| home.house).filter(|at| board.boxes().contains(at));
    let beside = |house: usize| {
        let steps = board.houses[house].iter().cartesian_product([(0, 1), (1, 0), (0, -1), (-1, 0)]);
        let cells = steps.filter_map(|(&cell, (down, right))| board.geometry.step(board.cell(cell), down, right));
        cells.filter_map(|cell| box_of(board.geometry.index(cell)?)).sorted_unstable().dedup().collect_vec()
    };
    let neighbours = board.boxes().map(beside).collect_vec();
    let (mut all, mut blocks) = (Vec::new(), board.boxes().map(|house| vec![house]).collect_vec());
    for _ in 1..if board.boxes().len() <= 9 { 4 } else { 3 } {
        let grown = blocks.iter().flat_map(|block| {
            let further = block.iter().flat_map(|&house| &neighbours[house]).filter(|house| !block.contains(house));
            further.map(|house| block.iter().chain([house]).copied().sorted_unstable().collect_vec())
        });
        blocks = grown.sorted_unstable().dedup().collect();
        all.extend(blocks.iter().cloned());
    }
    all
}

/// In a jigsaw, each run of lines with as many regions: those that lie in it most.
fn lines_and_regions(board: &Board) -> Vec<[Vec<usize>; 2]> {
    let with_regions = |lines: Vec<usize>| {
        let regions = lines.iter().flat_map(|&line| &board.houses[line]).map(|&cell| board.homes[cell][0].house);
        let by_share = regions.sorted_unstable().dedup_with_count().sorted_by_key(|&(share, _)| usize::MAX - share);
        let regions = by_share.take(lines.len()).map(|(_, region)| region).sorted().collect();
        [lines, regions]
    };
    board.rules.regions().map_or(Vec::new(), |_| runs_of_lines(board).into_iter().map(with_regions).collect())
}

/// Two houses that share most of their cells, as the rows of a Butterfly do.
fn much_overlapping(board: &Board) -> Vec<[Vec<usize>; 2]> {
    let crossings = (0..board.houses.len()).flat_map(|house| board.crossings_from(house));
    let deep = crossings.filter(|crossing| crossing.base < crossing.cover && 2 * count(crossing.in_base) > board.size);
    deep.map(|crossing| [vec![crossing.base], vec![crossing.cover]]).collect()
}
