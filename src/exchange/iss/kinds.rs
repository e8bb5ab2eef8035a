//! One item that names cells, as constraints.

use super::board::{Board, LABELS, Ties};
use super::codes;
use super::items::number;
use super::machines::{Machines, Rule};
use crate::exchange::draft::{Read, cage, quoted};
use crate::puzzle::{Cell, Constraint, Digits};
use itertools::Itertools;
use percent_encoding::percent_decode_str;

const GERMAN_WHISPER: u32 = 5;
const LARGEST_SUM_LINE: i32 = 30;
/// The name of a machine is cut to this many characters.
const LONGEST_NAME: usize = 80;

/// One copy of a `Replicate`: cells move as the origin would to reach the target.
pub(super) struct Shift {
    pub origin: Cell,
    pub target: Cell,
}

pub(super) struct Reader<'a> {
    pub board: &'a Board,
    /// One for each `Replicate` around the item, the outermost first.
    pub shifts: Vec<Shift>,
    pub machines: Machines<'a>,
}

impl Reader<'_> {
    /// What must all hold for the item to hold.
    pub fn constraints(&mut self, name: &str, arguments: &[&str]) -> Read<Vec<Constraint>> {
        use Constraint::*;
        let board = self.board;
        let first = || arguments.first().copied().ok_or("it has no arguments");
        let rest = arguments.get(1..).unwrap_or_default();
        let edges = || self.edges(arguments);
        let digits = |names: &[&str]| names.iter().map(|digit| board.digit(digit)).collect::<Read<Vec<u8>>>();

        Ok(match name {
            "SearchPriority" => vec![],
            "" | "Given" => arguments.iter().map(|argument| self.candidates(argument)).collect::<Read<_>>()?,
            "Cage" => weighted_cage(if first()?.is_empty() { 0 } else { number(first()?)? }, self.cells(rest)?),
            "AllDifferent" => vec![Distinct { cells: self.cells(arguments)? }],

            "WhiteDot" => edges()?.map(|cells| Difference { cells, difference: 1 }).collect(),
            "BlackDot" => edges()?.map(|cells| Ratio { cells, ratio: 2 }).collect(),
            "X" => edges()?.map(|cells| Xv { cells, sum: 10 }).collect(),
            "V" => edges()?.map(|cells| Xv { cells, sum: 5 }).collect(),
            "GreaterThan" => edges()?.map(|cells| GreaterThan { cells }).collect(),

            "Thermo" => vec![Thermo { cells: self.cells(arguments)? }],
            "Whisper" => match number(first()?) {
                Ok(difference) => vec![Whisper { cells: self.cells(rest)?, difference }],
                Err(_) => vec![Whisper { cells: self.cells(arguments)?, difference: GERMAN_WHISPER }],
            },
            "Renban" => vec![Renban { cells: self.cells(arguments)? }],
            "Palindrome" => vec![Palindrome { cells: self.cells(arguments)? }],
            "Between" => vec![Between { cells: self.cells(arguments)? }],
            "Lockout" => vec![Lockout { difference: number(first()?)?, cells: self.cells(rest)? }],
            "RegionSumLine" => vec![RegionSum { cells: self.cells(arguments)? }],
            "Zipper" => vec![Zipper { cells: self.cells(arguments)? }],
            "DoubleArrow" => vec![DoubleArrow { cells: self.cells(arguments)? }],
            "Modular" => vec![Modular { modulus: number(first()?)?, cells: self.cells(rest)? }],
            "Entropic" => vec![Entropic { cells: self.cells(arguments)? }],
            "Pair" | "Binary" | "PairX" | "BinaryX" => self.relations(name, first()?, rest)?,
            "Regex" => {
                let pattern = codes::pattern(first()?)?;
                let lines = rest.split(|name| name.is_empty()).filter(|line| !line.is_empty());
                lines
                    .map(|line| Ok(Regex { cells: self.cells(line)?, pattern: pattern.clone() }))
                    .collect::<Read<_>>()?
            }
            "NFA" => self.automata(first()?, rest)?,

            "Arrow" => vec![Arrow { bulb: self.cells(&[first()?])?, cells: self.cells(rest)? }],
            "PillArrow" => {
                let (pill, shaft) =
                    rest.split_at_checked(number(first()?)?).ok_or("it has fewer cells than its pill")?;
                self.pill_arrow(self.cells(pill)?.into_iter().sorted().collect(), self.cells(shaft)?)?
            }
            "Sum" => {
                let (sum, coefficients) = first()?.split_once("_=_").unwrap_or((first()?, ""));
                let coefficients = coefficients.split_terminator('_').map(number).collect::<Read<_>>()?;
                vec![Sum { cells: self.cells(rest)?, sum: number(sum)?, coefficients }]
            }
            "EqualSum" => vec![EqualSum { groups: self.segments(arguments)? }],
            "SumLine" => match (small(first()?)?, rest) {
                (sum @ 1..=LARGEST_SUM_LINE, [line @ .., "LOOP"]) => vec![self.over(Rule::SumLoop(sum), line)?],
                (sum @ 1..=LARGEST_SUM_LINE, line) => vec![self.over(Rule::SumLine(sum), line)?],
                _ => return Err(format!("its sum must be from 1 to {LARGEST_SUM_LINE}")),
            },
            "Lunchbox" => self.distinct_and(Rule::Lunchbox(small(first()?)?), self.cells(rest)?)?,
            "RellikCage" => match small(first()?)? {
                0 => return Err("its sum must be 1 or more".into()),
                sum => self.distinct_and(Rule::Rellik(sum), self.cells(rest)?)?,
            },
            "EqualityCage" => self.distinct_and(Rule::Equality, self.cells(arguments)?)?,

            "LittleKiller" | "Sandwich" | "XSum" | "Skyscraper" | "HiddenSkyscraper" | "NumberedRoom" | "FullRank"
                if !self.shifts.is_empty() =>
            {
                return Err("an outside clue cannot stand inside a Replicate".into());
            }
            "LittleKiller" => match self.cells(rest)?[..] {
                [start] => vec![LittleKiller { sum: number(first()?)?, cells: diagonal(board, start)? }],
                _ => return Err("it needs a total and one cell".into()),
            },
            "Sandwich" => match arguments {
                [sum, line] if board.has_plain_lines() => {
                    vec![Sandwich { sum: number(sum)?, cells: board.row_or_column(line)? }]
                }
                [sum, line] => self.distinct_and(Rule::Lunchbox(small(sum)?), board.row_or_column(line)?)?,
                _ => return Err("it needs a total and a row or column".into()),
            },
            "XSum" | "Skyscraper" | "HiddenSkyscraper" | "NumberedRoom" | "FullRank" => {
                self.at_both_ends(name, board.row_or_column(first()?)?, rest)?
            }

            "Quad" => vec![self.quad(self.cell(first()?)?, digits(rest)?)?],
            "ContainAtLeast" | "ContainExact" => {
                let digits = digits(&first()?.split('_').collect_vec())?;
                vec![Contains { cells: self.cells(rest)?, digits, exactly: name == "ContainExact" }]
            }
            "LookAndSay" => self.look_and_say(first()?, self.cells(rest)?)?,
            "CountingCircles" => vec![CountingCircles { cells: self.cells(arguments)? }],
            "CountDistinct" => vec![CountDistinct { cell: self.cell(first()?)?, cells: self.cells(rest)? }],
            "SameValues" => {
                let (count, cells): (usize, _) = (number(first()?)?, self.cells(rest)?);
                if cells.is_empty() || !cells.len().is_multiple_of(count) {
                    return Err(format!("{} cells do not make {count} equal groups", cells.len()));
                }
                vec![SameValues { groups: cells.chunks(cells.len() / count).map(<[Cell]>::to_vec).collect() }]
            }
            "Indexing" => {
                let direction = first()?;
                self.cells(rest)?.into_iter().map(|cell| self.indexer(direction, cell)).collect::<Read<_>>()?
            }
            "ValueIndexing" => vec![self.over(Rule::ValueIndexing, arguments)?],
            _ => return Err(format!("{} is not a kind of constraint that ninefold can check", quoted(name))),
        })
    }

    fn cell(&self, name: &str) -> Read<Cell> {
        let geometry = &self.board.geometry;
        self.shifts.iter().rev().try_fold(self.board.cell(name)?, |cell, &Shift { origin, target }| {
            if geometry.group_of(cell) != geometry.group_of(origin) {
                return Err(format!("{name} is not in the group of its Replicate's origin"));
            }
            let ((row, column), (top, left)) = (geometry.position(cell), geometry.position(origin));
            let moved = geometry.step(target, row as isize - top as isize, column as isize - left as isize);
            moved.ok_or_else(|| format!("its Replicate moves {name} off the board"))
        })
    }

    fn cells(&self, names: &[&str]) -> Read<Vec<Cell>> {
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// Lists of cells with `-` between them.
    fn segments(&self, names: &[&str]) -> Read<Vec<Vec<Cell>>> {
        names.split(|&name| name == "-").map(|segment| self.cells(segment)).collect()
    }

    fn over(&mut self, rule: Rule, names: &[&str]) -> Read<Constraint> {
        let cells = self.cells(names)?;
        self.machines.over(rule, cells)
    }

    fn distinct_and(&mut self, rule: Rule, cells: Vec<Cell>) -> Read<Vec<Constraint>> {
        if cells.len() < 2 && matches!(rule, Rule::Lunchbox(_)) {
            return Err("it needs two cells or more".into());
        }
        Ok(vec![Constraint::Distinct { cells: cells.clone() }, self.machines.over(rule, cells)?])
    }

    /// `R1C1_5` is a given, and `R1C1_1_2` a choice.
    fn candidates(&self, argument: &str) -> Read<Constraint> {
        let (name, digits) = argument.split_once('_').ok_or_else(|| format!("{} has no digit", quoted(argument)))?;
        let cell = self.cell(name)?;
        if self.board.geometry.group_of(cell).is_some_and(|(group, _)| group.name() == LABELS) {
            return Err(format!("{name} cannot be given, since the label of a region is the solver's own choice"));
        }
        let digits = digits.split('_').map(|digit| self.board.digit(digit)).collect::<Read<_>>()?;
        Ok(Constraint::Candidates { cell, digits })
    }

    /// Every two of the cells that share a side, in the order listed.
    fn edges(&self, names: &[&str]) -> Read<std::vec::IntoIter<[Cell; 2]>> {
        let pairs = self.cells(names)?.into_iter().unique().collect_vec().into_iter().array_combinations();
        let edges = Vec::from_iter(pairs.filter(|&[first, second]| self.board.geometry.share_side(first, second)));
        if edges.is_empty() { Err("no two of its cells share a side".into()) } else { Ok(edges.into_iter()) }
    }

    /// The key is a truth table, from the lowest digit. An empty argument or a name starts a new line.
    fn relations(&self, name: &str, key: &str, arguments: &[&str]) -> Read<Vec<Constraint>> {
        let (size, lowest) = (self.board.geometry.digit_count(), self.board.geometry.lowest());
        // The older names have the last two characters of the alphabet the other way round.
        let swapped = |symbol: char| match symbol {
            '-' if name.starts_with("Binary") => '_',
            '_' if name.starts_with("Binary") => '-',
            other => other,
        };
        let bits = codes::set_bits(&String::from_iter(key.chars().map(swapped)), "key")?;
        if key.len() > (size * size).div_ceil(6) {
            return Err(format!("its key is for a grid larger than {size}x{size}"));
        }
        let pair = |bit: usize| [(bit / size) as u8 + lowest, (bit % size) as u8 + lowest];
        let allowed = Vec::from_iter(bits.into_iter().filter(|&bit| bit < size * size).map(pair));
        let relation = |(_, line): (&str, &[&str])| {
            let (cells, allowed) = (self.cells(line)?, allowed.clone());
            Ok(if name.ends_with('X') {
                Constraint::AllPairs { cells, allowed }
            } else {
                Constraint::Pairs { cells, allowed }
            })
        };
        named_lines(arguments).into_iter().map(relation).collect()
    }

    fn automata(&mut self, code: &str, arguments: &[&str]) -> Read<Vec<Constraint>> {
        let machine = self.machines.decoded(code)?;
        let automaton = |(name, line): (&str, &[&str])| {
            let name = percent_decode_str(name).decode_utf8_lossy().chars().take(LONGEST_NAME).collect();
            Ok(Constraint::Automaton { segments: self.segments(line)?, machine: machine.clone(), name })
        };
        named_lines(arguments).into_iter().map(automaton).collect()
    }

    /// Where digits go above 9, only the first of a pill may.
    fn pill_arrow(&self, bulb: Vec<Cell>, cells: Vec<Cell>) -> Read<Vec<Constraint>> {
        let geometry = &self.board.geometry;
        if geometry.highest() <= 9 {
            return Ok(vec![Constraint::Arrow { bulb, cells }]);
        }
        let place_values = match bulb.len() {
            2 => vec![-10, -1],
            3 => vec![-100, -10, -1],
            _ => return Err("its pill must have 2 or 3 cells".into()),
        };
        let coefficients = place_values.into_iter().chain(cells.iter().map(|_| 1)).collect();
        let sum = Constraint::Sum { cells: [&bulb[..], &cells].concat(), sum: 0, coefficients };
        let digits = Digits::from_iter(geometry.lowest()..=9);
        Ok(bulb[1..].iter().map(|&cell| Constraint::Candidates { cell, digits }).chain([sum]).collect())
    }

    fn at_both_ends(&mut self, name: &str, line: Vec<Cell>, clues: &[&str]) -> Read<Vec<Constraint>> {
        if clues.len() > 2 {
            return Err("it has more than two clues".into());
        }
        let (board, reversed) = (self.board, line.iter().rev().copied().collect());
        if name != "XSum" {
            board.needs_lines()?;
        }
        let constraint = |(cells, &clue): (Vec<Cell>, &&str)| match name {
            "XSum" if board.has_plain_lines() => Ok(Constraint::XSum { cells, sum: number(clue)? }),
            "XSum" => self.machines.over(Rule::XSum(small(clue)?), cells),
            "Skyscraper" if board.has_plain_lines() => Ok(Constraint::Skyscraper { cells, count: number(clue)? }),
            "Skyscraper" => self.machines.over(Rule::Skyscraper(small(clue)?), cells),
            "HiddenSkyscraper" => self.machines.over(Rule::HiddenSkyscraper(small(clue)?), cells),
            "NumberedRoom" => self.machines.over(Rule::NumberedRoom(small(clue)?), cells),
            _ => Ok(Constraint::FullRank { cells, rank: number(clue)?, ties: board.ties == Ties::Any }),
        };
        [line, reversed].into_iter().zip(clues).filter(|(_, clue)| !clue.is_empty()).map(constraint).collect()
    }

    fn quad(&self, corner: Cell, digits: Vec<u8>) -> Read<Constraint> {
        if corner.extra_number().is_none() {
            return Ok(Constraint::Quadruple { cells: corner.block(), digits });
        }
        let block = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| self.board.geometry.step(corner, down, right));
        let cells = block.into_iter().collect::<Option<_>>().ok_or("its cells must be a 2x2 block")?;
        Ok(Constraint::Contains { cells, digits, exactly: false })
    }

    /// The clue is pairs of a count and a digit.
    fn look_and_say(&self, clue: &str, cells: Vec<Cell>) -> Read<Vec<Constraint>> {
        if clue.is_empty() || !clue.len().is_multiple_of(2) || !clue.is_ascii() {
            return Err("its clue must be pairs of a count and a digit".into());
        }
        let (mut digits, mut absent) = (Vec::new(), Digits::NONE);
        for at in (0..clue.len()).step_by(2) {
            match (number::<usize>(&clue[at..=at])?, number::<u8>(&clue[at + 1..=at + 1])?) {
                (0, digit) => absent = absent | Digits::only(digit),
                (_, digit) if digits.contains(&digit) => return Err(format!("its clue counts {digit} twice")),
                (count, digit) => digits.extend(std::iter::repeat_n(digit, count)),
            }
        }
        let allowed = self.board.geometry.digit_set() - absent;
        let restricted = cells.iter().filter(|_| !absent.is_empty());
        let mut constraints = restricted.map(|&cell| Constraint::Candidates { cell, digits: allowed }).collect_vec();
        constraints.extend((!digits.is_empty()).then_some(Constraint::Contains { cells, digits, exactly: true }));
        Ok(constraints)
    }

    fn indexer(&mut self, direction: &str, cell: Cell) -> Read<Constraint> {
        let board = self.board;
        board.needs_lines()?;
        let (line, own_place) = match direction {
            _ if cell.extra_number().is_some() => return Err("it needs cells of the grid".into()),
            "C" if board.has_plain_lines() => return Ok(Constraint::ColumnIndex { cell }),
            "R" if board.has_plain_lines() => return Ok(Constraint::RowIndex { cell }),
            "C" => (board.rows().swap_remove(cell.row()), cell.column()),
            "R" => (board.columns().swap_remove(cell.column()), cell.row()),
            _ => return Err("its first argument must be C or R".into()),
        };
        self.machines.over(Rule::Indexing(own_place as i32 + 1), [&[cell], &line[..]].concat())
    }
}

fn small(text: &str) -> Read<i32> {
    number::<u16>(text).map(i32::from)
}

/// Lists of arguments, each with the last `_name` before it. A name or an empty argument starts a new list.
fn named_lines<'a, 'b>(arguments: &'a [&'b str]) -> Vec<(&'b str, &'a [&'b str])> {
    let (mut lines, mut name) = (Vec::new(), "");
    let is_cell = |argument: &str| !argument.is_empty() && !argument.starts_with('_');
    for line in arguments.chunk_by(|a, b| is_cell(a) && is_cell(b)) {
        match line[0].strip_prefix('_') {
            Some(next) => name = next,
            None if is_cell(line[0]) => lines.push((name, line)),
            None => {}
        }
    }
    lines
}

/// ISS adds a cell as often as its cage lists it.
fn weighted_cage(sum: u16, cells: Vec<Cell>) -> Vec<Constraint> {
    if cells.iter().all_unique() {
        return vec![cage(sum.into(), cells)];
    }
    let distinct = Constraint::Distinct { cells: cells.iter().copied().unique().collect() };
    let total = (sum > 0).then(|| Constraint::Sum { cells, sum: sum.into(), coefficients: Vec::new() });
    total.into_iter().chain([distinct]).collect()
}

/// A little killer's direction follows from the side that it starts on.
fn diagonal(board: &Board, start: Cell) -> Read<Vec<Cell>> {
    let step = match (start.row(), start.column()) {
        _ if start.extra_number().is_some() => return Err("it needs a cell of the grid".into()),
        (_, 0) => (1, 1),
        (0, _) => (1, -1),
        (_, column) if column + 1 == board.geometry.columns() => (-1, -1),
        (row, _) if row + 1 == board.geometry.rows() => (-1, 1),
        _ => return Err(format!("{start} is not on the edge of the grid")),
    };
    Ok(board.ray(start, step))
}
