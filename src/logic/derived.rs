//! Clues that follow from whole houses: what their totals leave over, and what two sets of them do not share.

use super::{
    bits::count,
    board::Board,
    deduction::Deduction,
    position::Position,
    variant::{Builder, Clue, Equation, Source},
};
use itertools::Itertools;
use std::{cmp::Reverse, collections::HashMap, sync::Arc};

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
    /// Worked out when it is first needed.
    reach: Option<Reach>,
    left_over: Vec<LeftOver>,
    /// How many cells were empty when it was last looked at.
    empty_on_board: usize,
    empty_in_reach: usize,
}

struct Reach {
    /// The indices of the sums that have a cell in the area.
    sums: Vec<usize>,
    /// The cells of the area and of those sums, in board order.
    cells: Vec<usize>,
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
    /// Room for [`Self::take_away`]: each cell's factor, and the clues taken.
    factors: Vec<i64>,
    used: Vec<usize>,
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
            used: Vec::new(),
            work: 0,
            sums,
            sums_at,
        }
    }

    /// Offers what each area within the extent leaves over in this position, until `visit` answers.
    pub fn find_total(
        &mut self,
        position: &Position,
        extent: Extent,
        visit: &mut dyn FnMut(&Arc<Clue>) -> Option<Deduction>,
    ) -> Option<Deduction> {
        if extent.houses > 1 && !self.has_wide_areas {
            self.has_wide_areas = true;
            let wide = runs_of_lines(&self.board).into_iter().chain(blocks_of_boxes(&self.board));
            self.areas.extend(wide.filter(|houses| houses.len() > 1).sorted_by_cached_key(Vec::len).map(Area::new));
        }
        let mut areas = std::mem::take(&mut self.areas);
        let found = areas.iter_mut().take_while(|area| area.houses.len() <= extent.houses).find_map(|area| {
            if area.empty_on_board != position.empty {
                self.renew(area, position);
            }
            let mut small = area.left_over.iter_mut().filter(|left| left.equation.terms.len() <= extent.cells);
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

    fn equation(&self, sum: usize) -> &Equation {
        let (clue, index) = self.sums[sum];
        &self.board.clues[clue].equations[index]
    }

    fn reach(&self, houses: &[usize]) -> Reach {
        let own = houses.iter().flat_map(|&house| &self.board.houses[house]).copied();
        let sums = own.clone().flat_map(|cell| &self.sums_at[cell]).copied().sorted_unstable().dedup().collect_vec();
        let theirs = sums.iter().flat_map(|&sum| &self.equation(sum).terms).map(|&(cell, _)| cell);
        Reach { cells: own.chain(theirs).sorted_unstable().dedup().collect(), sums }
    }

    /// Works out anew what the area leaves over, if a cell within its reach has been filled.
    fn renew(&mut self, area: &mut Area, position: &Position) {
        let reach = area.reach.get_or_insert_with(|| self.reach(&area.houses));
        let empty = reach.cells.iter().filter(|&&cell| position.grid[cell] == 0).count();
        self.work += reach.cells.len() as u64;
        area.empty_on_board = position.empty;
        if area.empty_in_reach == empty {
            return;
        }
        area.empty_in_reach = empty;
        area.left_over.clear();
        for taking in [Taking::Inside, Taking::Covering, Taking::Shortening] {
            if let Some(left) = self.take_away(&area.houses, reach, taking, position)
                && area.left_over.iter().all(|known| known.equation != left.equation)
            {
                area.left_over.push(left);
            }
        }
    }

    /// `None` if no sum is taken away, or if no empty cell or too many are left over.
    fn take_away(&mut self, houses: &[usize], reach: &Reach, taking: Taking, position: &Position) -> Option<LeftOver> {
        let (board, factors) = (&position.board, &mut self.factors);
        reach.cells.iter().for_each(|&cell| factors[cell] = 0);
        houses.iter().flat_map(|&house| &board.houses[house]).for_each(|&cell| factors[cell] += 1);
        let mut total = (houses.len() * board.size * (board.size + 1) / 2) as i64;
        self.used.clear();
        for &(clue, index) in reach.sums.iter().map(|&sum| &self.sums[sum]) {
            let equation = &board.clues[clue].equations[index];
            // How many empty cells would go if it were taken away, how many if it were added, and how many would come.
            let (mut alike, mut opposite, mut new) = (0, 0, 0);
            for &(cell, factor) in equation.terms.iter().filter(|&&(cell, _)| position.grid[cell] == 0) {
                alike += usize::from(factors[cell] == factor);
                opposite += usize::from(factors[cell] == -factor);
                new += usize::from(factors[cell] == 0);
            }
            let (gone, sign) = (alike, 1).max((opposite, -1));
            let is_taken = match taking {
                Taking::Inside => gone > 0 && new == 0,
                Taking::Covering => gone > 0,
                Taking::Shortening => gone > new,
            };
            if is_taken {
                equation.terms.iter().for_each(|&(cell, factor)| factors[cell] -= sign * factor);
                total -= sign * equation.total;
                self.used.push(clue);
            }
        }
        self.work += 6 * reach.cells.len() as u64;
        let terms = reach.cells.iter().map(|&cell| (cell, factors[cell]));
        let empty = terms.clone().filter(|&(cell, factor)| factor != 0 && position.grid[cell] == 0);
        let count = empty.clone().count();
        if self.used.is_empty() || !(1..=MOST_LEFT_OVER).contains(&count) {
            return None;
        }
        total -= terms.map(|(cell, factor)| factor * i64::from(position.grid[cell])).sum::<i64>();
        // People put the longer side first.
        let sign = if 2 * empty.clone().filter(|&(_, factor)| factor > 0).count() < count { -1 } else { 1 };
        let equation =
            Equation { terms: empty.map(|(cell, factor)| (cell, sign * factor)).collect(), total: sign * total };
        Some(LeftOver { equation, used: self.used.iter().copied().dedup().collect(), clue: None })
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
            pairs.sorted_by_cached_key(|(sides, _)| sides[0].len()).map(clue).collect()
        })
    }
}

impl Area {
    fn new(houses: Vec<usize>) -> Self {
        Self { houses, reach: None, left_over: Vec::new(), empty_on_board: 0, empty_in_reach: 0 }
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
        blocks = grown.sorted().dedup().collect();
        all.extend(blocks.iter().cloned());
    }
    all
}

/// In a jigsaw, each run of lines with as many regions: those that lie in it most.
fn lines_and_regions(board: &Board) -> Vec<[Vec<usize>; 2]> {
    let with_regions = |lines: Vec<usize>| {
        let regions = lines.iter().flat_map(|&line| &board.houses[line]).map(|&cell| board.homes[cell][0].house);
        let by_share = regions.sorted_unstable().dedup_with_count().sorted_by_cached_key(|&(share, _)| Reverse(share));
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
