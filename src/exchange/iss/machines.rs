//! The kinds of ISS that are exactly an automaton over their cells.

use super::codes;
use crate::exchange::draft::{Read, words};
use crate::puzzle::size::{MOST_MOVES, MOST_STATES};
use crate::puzzle::{Cell, Constraint, Digits, Geometry, Machine};
use itertools::iproduct;
use std::collections::HashMap;
use std::fmt;

/// All the machines of one string may have this many moves.
const MOST_MOVES_IN_ALL: usize = 4 * MOST_MOVES;

/// What a machine remembers. Each rule says what the numbers mean.
type State = [i32; 4];

const BLANK: State = [0; 4];
/// The rule is obeyed, whatever follows.
const DONE: State = [-1; 4];

/// A rule over a line of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Rule {
    /// The line cuts into runs that each add up to this.
    SumLine(i32),
    /// The same, where a run may wrap from the end to the start.
    SumLoop(i32),
    /// The digits between the least and the greatest add up to this. Repeats are for another constraint to ban.
    Lunchbox(i32),
    /// No digits add up to this. Repeats are for another constraint to ban.
    Rellik(i32),
    /// As many digits are odd as even, and as many low as high. A middle digit is neither, and is banned.
    Equality,
    /// If the first digit is k, the k-th of the line is this.
    NumberedRoom(i32),
    /// If the first digit is k, the k-th after it is this.
    Indexing(i32),
    /// If the second digit is k, the k-th after it equals the first.
    ValueIndexing,
    /// If the first digit is x, the first x add up to this.
    XSum(i32),
    /// This many digits are greater than 0 and than all before them.
    Skyscraper(i32),
    /// This is the first digit that is lower than an earlier one.
    HiddenSkyscraper(i32),
    /// Each of 1-3, 4-6 and 7-9 has a digit.
    Entropy,
    /// Each remainder from dividing by 3 has a digit.
    Remainders,
    /// Each middle digit follows a 1 or comes before the highest digit.
    Flatmates,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SumLine(sum) => write!(f, "sum line of {sum}"),
            Self::SumLoop(sum) => write!(f, "sum loop of {sum}"),
            Self::Lunchbox(sum) => write!(f, "lunchbox of {sum}"),
            Self::Rellik(sum) => write!(f, "rellik cage of {sum}"),
            Self::Equality => f.write_str("equality cage"),
            Self::NumberedRoom(digit) => write!(f, "numbered room of {digit}"),
            Self::Indexing(digit) => write!(f, "indexer of {digit}"),
            Self::ValueIndexing => f.write_str("value indexer"),
            Self::XSum(sum) => write!(f, "X-sum of {sum}"),
            Self::Skyscraper(count) => write!(f, "skyscraper clue of {count}"),
            Self::HiddenSkyscraper(digit) => write!(f, "hidden skyscraper of {digit}"),
            Self::Entropy => f.write_str("global entropy"),
            Self::Remainders => f.write_str("global mod"),
            Self::Flatmates => f.write_str("Dutch flatmates"),
        }
    }
}

impl Rule {
    fn starts(self, lowest: i32, highest: i32) -> Vec<State> {
        match self {
            Self::SumLoop(sum) => (0..sum).map(|carried| [carried, carried, 0, 0]).collect(),
            Self::Lunchbox(_) => {
                let ends = iproduct!(lowest..=highest, lowest..=highest).filter(|(least, greatest)| least < greatest);
                ends.map(|(least, greatest)| [least, greatest, 0, 0]).collect()
            }
            _ => vec![BLANK],
        }
    }

    /// `None` if the digit breaks the rule.
    fn step(self, state: State, digit: i32, lowest: i32, highest: i32) -> Option<State> {
        if state == DONE {
            return Some(DONE);
        }
        // A state of `[1, wanted, steps]` waits for a digit that many places on.
        let awaited = |wanted: i32, steps: i32| match steps {
            1 => (digit == wanted).then_some(DONE),
            _ => (steps > 1).then_some([1, wanted, steps - 1, 0]),
        };
        match (self, state) {
            (Self::SumLine(sum) | Self::SumLoop(sum), [carried, run, was_cut, _]) => match run + digit {
                run if run == sum => Some([carried, 0, 1, 0]),
                run => (run < sum).then_some([carried, run, was_cut, 0]),
            },
            // `met` is 1 after the least digit, 2 after the greatest and 3 after both.
            (Self::Lunchbox(sum), [least, greatest, met, total]) => {
                let end = i32::from(digit == least) + 2 * i32::from(digit == greatest);
                match (met, end) {
                    _ if digit < least || digit > greatest || met & end != 0 => None,
                    (0 | 3, _) => Some([least, greatest, met | end, 0]),
                    (_, 0) => (total + digit <= sum).then_some([least, greatest, met, total + digit]),
                    _ => (total == sum).then_some([least, greatest, 3, 0]),
                }
            }
            (Self::Rellik(sum), [seen, ..]) => {
                let seen = if (1..=sum).contains(&digit) { seen | 1 << digit } else { seen };
                (!has_subset(seen, sum)).then_some([seen, 0, 0, 0])
            }
            (Self::Equality, [odd_lead, high_lead, ..]) => {
                let side = (2 * digit - lowest - highest).signum();
                let leads = [odd_lead + digit % 2 * 2 - 1, high_lead + side, 0, 0];
                // Different digits cannot build a longer lead.
                (side != 0 && leads.iter().all(|lead| 2 * lead.abs() <= highest + 1)).then_some(leads)
            }
            (Self::NumberedRoom(wanted), [0, ..]) => awaited(wanted, digit),
            (Self::Indexing(wanted), [0, ..]) => Some([1, wanted, digit, 0]),
            (Self::ValueIndexing, [0, ..]) => Some([2, digit, 0, 0]),
            (Self::ValueIndexing, [2, wanted, ..]) => Some([1, wanted, digit, 0]),
            (Self::NumberedRoom(_) | Self::Indexing(_) | Self::ValueIndexing, [_, wanted, steps, _]) => {
                awaited(wanted, steps)
            }
            (Self::XSum(sum), [has_begun, left, total, _]) => match if has_begun == 0 { digit } else { left } {
                1 => (total + digit == sum).then_some(DONE),
                left => (left > 1 && total + digit <= sum).then_some([1, left - 1, total + digit, 0]),
            },
            (Self::Skyscraper(count), [tallest, seen, ..]) if digit > tallest => {
                (seen < count).then_some([digit, seen + 1, 0, 0])
            }
            (Self::Skyscraper(_), _) => Some(state),
            (Self::HiddenSkyscraper(wanted), [tallest, ..]) if digit < tallest => (digit == wanted).then_some(DONE),
            (Self::HiddenSkyscraper(_), _) => Some([digit, 0, 0, 0]),
            (Self::Entropy, [met, ..]) => Some([met | 1 << ((digit - 1) / 3), 0, 0, 0]),
            (Self::Remainders, [met, ..]) => Some([met | 1 << (digit % 3), 0, 0, 0]),
            (Self::Flatmates, [follows_one, needs_highest, ..]) => {
                let is_alone = digit == (highest + 1) / 2 && follows_one == 0;
                (needs_highest == 0 || digit == highest).then_some([(digit == 1).into(), is_alone.into(), 0, 0])
            }
        }
    }

    fn accepts(self, state: State) -> bool {
        match (self, state) {
            (Self::SumLine(_) | Self::SumLoop(_), [carried, run, was_cut, _]) => run == carried && was_cut == 1,
            (Self::Lunchbox(_), [_, _, met, _]) => met == 3,
            (Self::Rellik(_), _) => true,
            (Self::Equality, leads) => leads == BLANK,
            (Self::NumberedRoom(_) | Self::Indexing(_) | Self::ValueIndexing, _) => state == DONE,
            (Self::XSum(_) | Self::HiddenSkyscraper(_), _) => state == DONE,
            (Self::Skyscraper(count), [_, seen, ..]) => seen == count,
            (Self::Entropy | Self::Remainders, [met, ..]) => met == 0b111,
            (Self::Flatmates, [_, needs_highest, ..]) => needs_highest == 0,
        }
    }

    /// Numbers the states that can be reached.
    fn machine(self, geometry: &Geometry) -> Read<Machine> {
        let (lowest, highest) = (geometry.lowest().into(), geometry.highest().into());
        let mut states = self.starts(lowest, highest);
        let start = Vec::from_iter(0..states.len() as u32);
        let mut numbers = HashMap::<State, u32>::from_iter(states.iter().copied().zip(0..));
        let (mut moves, mut from) = (Vec::new(), 0);
        while let Some(&state) = states.get(from as usize) {
            for digit in geometry.digits() {
                let Some(next) = self.step(state, digit.into(), lowest, highest) else { continue };
                let to = *numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() as u32 - 1
                });
                moves.push((from, Digits::only(digit), to));
            }
            if states.len() > MOST_STATES {
                return Err(format!("it needs a machine of more than {MOST_STATES} states"));
            }
            from += 1;
        }
        let accept = (0..).zip(states).filter(|&(_, state)| self.accepts(state)).map(|(number, _)| number);
        Machine::new(start, accept.collect(), moves, Vec::new()).map_err(words)
    }
}

/// Whether some of the digits, which have a bit each, add up to the sum.
fn has_subset(digits: i32, sum: i32) -> bool {
    if digits == 0 || sum <= 0 {
        return sum == 0;
    }
    let highest = digits.ilog2() as i32;
    let rest = digits ^ 1 << highest;
    // The digits from 1 to the highest could add up to no more than this.
    2 * sum <= highest * (highest + 1) && (has_subset(rest, sum - highest) || has_subset(rest, sum))
}

/// The machines of one string, each made once.
pub(super) struct Machines<'a> {
    geometry: &'a Geometry,
    by_rule: HashMap<Rule, Machine>,
    by_code: HashMap<String, Machine>,
    moves: usize,
}

impl<'a> Machines<'a> {
    pub fn new(geometry: &'a Geometry) -> Self {
        Self { geometry, by_rule: HashMap::new(), by_code: HashMap::new(), moves: 0 }
    }

    /// The rule over those cells.
    pub fn over(&mut self, rule: Rule, cells: Vec<Cell>) -> Read<Constraint> {
        if !self.by_rule.contains_key(&rule) {
            let machine = self.counted(rule.machine(self.geometry)?)?;
            self.by_rule.insert(rule, machine);
        }
        Ok(Constraint::Automaton {
            segments: vec![cells],
            machine: self.by_rule[&rule].clone(),
            name: rule.to_string(),
        })
    }

    pub fn decoded(&mut self, code: &str) -> Read<Machine> {
        if !self.by_code.contains_key(code) {
            let machine = self.counted(codes::machine(code, self.geometry)?)?;
            self.by_code.insert(code.to_owned(), machine);
        }
        Ok(self.by_code[code].clone())
    }

    fn counted(&mut self, machine: Machine) -> Read<Machine> {
        self.moves += machine.moves().len();
        if self.moves > MOST_MOVES_IN_ALL {
            return Err(format!("the machines have more than {MOST_MOVES_IN_ALL} moves in all"));
        }
        Ok(machine)
    }
}
