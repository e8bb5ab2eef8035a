//! The kinds that plain rules do not have.

use super::{Lowering, times};
use crate::puzzle::{Cell, Constraint, Digits, Machine, Pattern};
use crate::sat::automaton::Automaton;
use crate::sat::limits::{Encoded, LITERALS_A_VARIABLE};
use crate::sat::primitive::{Area, Compound, Division, Line, Primitives, Rank, Runs};
use itertools::Itertools;
use std::mem::{replace, take};
use std::rc::Rc;

/// Each digit begins one reading from each side of the grid.
const READINGS_A_DIGIT: u32 = 4;

impl Lowering<'_> {
    pub(super) fn candidates(&mut self, cell: Cell, digits: Digits) {
        self.restrict(cell, |digit| digits.contains(digit as u8));
    }

    pub(super) fn line(&mut self, segments: &[Vec<Cell>], automaton: Rc<Automaton>) {
        let segments = segments.iter().map(|cells| self.places.indexes(cells)).collect();
        self.out.compounds.push(Compound::Line(Line { rule: self.rule, segments, automaton }));
    }

    pub(super) fn table(&mut self, cells: &[Cell], rows: &[Vec<u8>]) -> Encoded {
        // Its tree could outgrow the memory before it is counted.
        self.keep(2 * cells.len() * rows.len())?;
        let automaton = self.share(Automaton::of_table(rows));
        self.line(&[cells.to_vec()], automaton);
        Ok(())
    }

    pub(super) fn of_pattern(&mut self, pattern: &Pattern) -> Rc<Automaton> {
        self.patterns.get(pattern).cloned().unwrap_or_else(|| {
            let automaton = self.share(Automaton::of_pattern(pattern.tree()));
            self.patterns.entry(pattern.clone()).or_insert(automaton).clone()
        })
    }

    pub(super) fn of_machine(&mut self, machine: &Machine) -> Rc<Automaton> {
        self.machines.get(machine).cloned().unwrap_or_else(|| {
            let automaton = self.share(Automaton::of_machine(machine));
            self.machines.entry(machine.clone()).or_insert(automaton).clone()
        })
    }

    /// Counts a new automaton against the limit on size.
    fn share(&mut self, automaton: Automaton) -> Rc<Automaton> {
        self.kept += automaton.states.iter().map(|exits| LITERALS_A_VARIABLE + exits.moves.len()).sum::<usize>();
        Rc::new(automaton)
    }

    pub(super) fn either(&mut self, stated: &[Constraint]) -> Encoded {
        let (rule, outer, was_in_branch) = (self.rule, take(&mut self.out), replace(&mut self.is_in_branch, true));
        let branch = |branch: &Constraint| {
            self.all(if let Constraint::And { of } = branch { of } else { std::slice::from_ref(branch) })?;
            Ok(take(&mut self.out))
        };
        let branches = stated.iter().map(branch).collect::<Encoded<Vec<Primitives>>>()?;
        (self.out, self.is_in_branch) = (outer, was_in_branch);
        self.out.compounds.push(Compound::Either { rule, branches });
        Ok(())
    }

    pub(super) fn contains(&mut self, cells: &[Cell], digits: &[u8], exactly: bool) {
        for (least, &digit) in digits.iter().sorted().dedup_with_count() {
            let most = if exactly { least } else { cells.len() };
            self.count(digit.into(), times(cells, 1), (least as i64..=most as i64).collect());
        }
    }

    pub(super) fn anti_taxicab(&mut self) {
        for digit in self.digits().filter(|&digit| digit > 0) {
            let far = digit as isize;
            let half_way_round = (0..far).flat_map(|down| [(down, far - down), (far - down, -down)]).collect_vec();
            let other = self.mask(|other| other != digit);
            self.relation(self.places.pairs_at(&half_way_round).into_iter().flatten(), vec![vec![other, other]]);
        }
    }

    pub(super) fn full_rank(&mut self, line: &[Cell], rank: u32, ties: bool) {
        let (lower_digits, less) = ((rank - 1) / READINGS_A_DIGIT, (rank - 1) % READINGS_A_DIGIT);
        let first = u32::from(self.places.board.lowest()) + lower_digits;
        self.restrict(line[0], |digit| digit == first);
        if self.digits().contains(&first) {
            let (cells, mut rivals) = (self.places.indexes(line), self.places.readings());
            let own_side = rivals.iter().position(|side| side.contains(&cells)).expect("the clue is on a side");
            rivals.remove(own_side);
            self.kept += rivals.len() * cells.len().pow(2);
            let first = lower_digits as usize + 1;
            self.out.compounds.push(Compound::Rank(Rank { cells, first, rivals, less, ties }));
        }
    }

    pub(super) fn connected(&mut self, group: Option<&str>, digits: Digits, size: Option<u32>) {
        let (cells, digits) = (self.places.group(group), self.mask(|digit| digits.contains(digit as u8)));
        let neighbours = self.places.neighbours(&cells);
        self.kept += LITERALS_A_VARIABLE * cells.len();
        self.out.compounds.push(Compound::Area(Area { cells, neighbours, digits, size }));
    }

    pub(super) fn chaos(&mut self, group: &str, size: usize) {
        let (labels, neighbours) = (self.places.group(Some(group)), self.places.neighbours(&self.places.group(None)));
        let cells = labels.iter().map(|&label| self.places.board.cell(label)).collect_vec();
        let used = self.digits().take(labels.len() / size).collect_vec();
        // A label cannot come sooner than its place in the order.
        for (at, &cell) in cells.iter().enumerate() {
            self.restrict(cell, |label| used.iter().take(at + 1).contains(&label));
        }
        used.into_iter().for_each(|label| self.count(label, times(&cells, 1), vec![size as i64]));
        self.out.compounds.push(Compound::Division(Division { labels, neighbours, size }));
    }

    pub(super) fn runs(&mut self, cell: Cell, offset: u8, origin: Cell, arms: Vec<&[Cell]>) {
        let [cell, origin] = [cell, origin].map(|cell| self.places.index(cell));
        let arms = arms.into_iter().map(|arm| self.places.indexes(arm)).collect();
        self.out.compounds.push(Compound::Runs(Runs { cell, origin, arms, surplus: i64::from(offset) - 1 }));
    }
}
