//! Small changes that leave a puzzle with exactly one solution.

use super::search::{Given, Search, changed};
use crate::puzzle::{Cell, Digits, Grid, Puzzle};
use crate::verify::{Count, Disagreement, Engine, Verdict, Verifier};
use itertools::Itertools;
use std::fmt;

/// A change to a puzzle's givens that the verifier's engines found to leave exactly one solution.
///
/// It prints as, for example, `add 5 at r6c3`, `remove 7 at r1c1` or `change r1c1 from 7 to 5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    changes: Vec<Given>,
    /// The given that the first change removes or overwrites.
    replaced: Option<u8>,
    puzzle: Puzzle,
    solution: Grid,
}

impl Repair {
    /// The cells to change with their new digits, 0 for a blank, in row order.
    pub fn changes(&self) -> &[(Cell, u8)] {
        &self.changes
    }

    /// The puzzle after the changes.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its one solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.replaced, &self.changes[..]) {
            (Some(old), [(cell, 0)]) => write!(f, "remove {old} at {cell}"),
            (Some(old), [(cell, new)]) => write!(f, "change {cell} from {old} to {new}"),
            (_, added) => {
                write!(f, "add {}", added.iter().map(|(cell, digit)| format!("{digit} at {cell}")).join(", "))
            }
        }
    }
}

/// What [`Verifier::suggest`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestions {
    repairs: Vec<Repair>,
    is_complete: bool,
}

impl Suggestions {
    /// The repairs, each enough by itself, in the row order of their cells.
    pub fn repairs(&self) -> &[Repair] {
        &self.repairs
    }

    /// False when time ran out: the repairs are right, but there may be others, or a smaller one.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

impl Verifier {
    /// Ways to give a puzzle exactly one solution, each verified by this verifier's engines.
    ///
    /// For an unsolvable puzzle they are all the removals and changes of a single given. For one with several
    /// solutions they are all the single clues to add, or else one small set of clues. The time limit covers it all.
    ///
    /// ```
    /// let line = "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58";
    /// let suggestions = ninefold::Verifier::new().suggest(&ninefold::Puzzle::new(line.parse()?)?)?;
    /// assert!(suggestions.repairs().iter().any(|repair| repair.to_string() == "add 5 at r6c3"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn suggest(&self, puzzle: &Puzzle) -> Result<Suggestions, Disagreement> {
        // Half of the time is kept for confirming what is found.
        let whole = Search::new(self, 1);
        let mut mender = Mender { puzzle, search: Search::new(self, 2), found: Vec::new(), is_complete: true };
        match whole.thorough(4).verify(puzzle)?.verdict() {
            Verdict::Unique(_) => {}
            Verdict::Unsolvable => mender.try_each_given()?,
            Verdict::Multiple(first, second) => {
                mender.try_each_clue(first, second)?;
                if mender.found.is_empty() {
                    mender.search = Search::new(self, 4);
                    mender.try_several_clues(first)?;
                }
            }
            Verdict::Undecided(_) => mender.is_complete = false,
        }
        mender.confirm(&whole)
    }
}

struct Mender<'a> {
    puzzle: &'a Puzzle,
    search: Search<'a>,
    /// The changes that one engine found to be repairs.
    found: Vec<Vec<Given>>,
    is_complete: bool,
}

impl Mender<'_> {
    /// How many single changes to try at once: enough to fill the lanes where there are any.
    fn batch(&self) -> usize {
        if self.puzzle.as_nine().is_some() { 64 } else { 1 }
    }

    /// The verdict after each single change. Those that are repairs are noted.
    fn try_changes(&mut self, changes: &[Given]) -> Result<Vec<Verdict>, Disagreement> {
        let mut verdicts = Vec::new();
        for batch in changes.chunks(self.batch()).take_while(|_| !self.search.is_over()) {
            let trials: Vec<Puzzle> = batch.iter().map(|&change| changed(self.puzzle, &[change])).collect();
            let outcomes = self.search.quick(Engine::Native, 16).verify_batch(&trials);
            verdicts
                .extend(outcomes.into_iter().map_ok(|outcome| outcome.into_verdict()).collect::<Result<Vec<_>, _>>()?);
        }
        let repairs = changes.iter().zip(&verdicts).filter(|(_, verdict)| matches!(verdict, Verdict::Unique(_)));
        self.found.extend(repairs.map(|(&change, _)| vec![change]));
        self.is_complete &= verdicts.iter().filter(|it| !matches!(it, Verdict::Undecided(_))).count() == changes.len();
        Ok(verdicts)
    }

    /// A change of a given can only help where its removal leaves some solution.
    fn try_each_given(&mut self) -> Result<(), Disagreement> {
        let removals: Vec<Given> = self.puzzle.givens().filled().map(|(cell, _)| (cell, 0)).collect();
        let mut changes = Vec::new();
        for (&(cell, _), verdict) in removals.iter().zip(self.try_changes(&removals)?) {
            let digits = match verdict {
                Verdict::Unsolvable => Digits::NONE,
                Verdict::Unique(solution) => solution.get(cell).into_iter().collect(),
                _ => Digits::all(self.puzzle.size()),
            };
            changes.extend(digits.iter().map(|digit| (cell, digit)));
        }
        self.try_changes(&changes).map(drop)
    }

    /// Any two solutions rule out every clue that they share, which spares most of the searches.
    fn try_each_clue(&mut self, first: &Grid, second: &Grid) -> Result<(), Disagreement> {
        let shared =
            |a: &Grid, b: &Grid, (cell, digit): Given| a.get(cell) == Some(digit) && b.get(cell) == Some(digit);
        let blanks = first.differing(self.puzzle.givens());
        let mut open: Vec<Given> = blanks.into_iter().cartesian_product(1..=self.puzzle.size() as u8).collect();
        open.retain(|&clue| !shared(first, second, clue) && !self.repeats_in_a_line(clue));
        while !open.is_empty() {
            let batch = open.split_off(open.len().saturating_sub(self.batch()));
            for verdict in self.try_changes(&batch)? {
                if let Verdict::Multiple(first, second) = verdict {
                    open.retain(|&clue| !shared(&first, &second, clue));
                }
            }
        }
        Ok(())
    }

    fn repeats_in_a_line(&self, (cell, digit): Given) -> bool {
        let in_line = |other: Cell| other.row() == cell.row() || other.column() == cell.column();
        self.puzzle.givens().filled().any(|(other, given)| given == digit && in_line(other))
    }

    /// Adds clues until the puzzle is unique, then drops those that later ones made needless.
    fn try_several_clues(&mut self, solution: &Grid) -> Result<(), Disagreement> {
        let clues = match self.narrow_down()? {
            Some(clues) => clues,
            None => solution.filled().filter(|&(cell, _)| self.puzzle.givens().get(cell).is_none()).collect(),
        };
        let (clues, is_minimal) = self.search.shrink(self.puzzle, clues, |it| matches!(it, Verdict::Unique(_)))?;
        self.is_complete &= is_minimal;
        self.found.push(clues);
        Ok(())
    }

    /// Adds, again and again, the clue that leaves the fewest solutions. `None` on boards where counting is too slow.
    fn narrow_down(&self) -> Result<Option<Vec<Given>>, Disagreement> {
        /// Clues that leave more solutions than this are all taken to be alike.
        const COUNTED: u64 = 200;
        let mut clues = Vec::new();
        while self.puzzle.size() <= 9 && !self.search.is_over() {
            let (now, verifier) = (changed(self.puzzle, &clues), self.search.quick(Engine::Native, 64));
            let (first, second) = match verifier.verify(&now)?.into_verdict() {
                Verdict::Multiple(first, second) => (first, second),
                Verdict::Unique(_) => return Ok(Some(clues)),
                _ => break,
            };
            let blanks = first.differing(now.givens());
            let options: Vec<Given> = match now.as_nine() {
                Some(_) => blanks.into_iter().cartesian_product(1..=9).collect(),
                None => first.filled().filter(|&(cell, digit)| second.get(cell) != Some(digit)).collect(),
            };
            let trials: Vec<Puzzle> = options.iter().map(|&clue| changed(&now, &[clue])).collect();
            let mut ranked = Vec::new();
            for (&(cell, digit), outcome) in options.iter().zip(verifier.count_batch(&trials, COUNTED)) {
                if let Count::Exactly(count @ 1..) | Count::AtLeast(count) = outcome?.count() {
                    ranked.push((count, first.get(cell) == second.get(cell), (cell, digit)));
                }
            }
            let Some((_, _, best)) = ranked.into_iter().min() else { break };
            clues.push(best);
        }
        Ok(None)
    }

    fn confirm(mut self, search: &Search) -> Result<Suggestions, Disagreement> {
        self.found.sort_unstable();
        let (mut repairs, wanted) = (Vec::new(), self.found.len());
        for changes in self.found.into_iter().take_while(|_| !search.is_over()) {
            let puzzle = changed(self.puzzle, &changes);
            if let Verdict::Unique(solution) = search.thorough(2).verify(&puzzle)?.into_verdict() {
                let replaced = changes.first().and_then(|&(cell, _)| self.puzzle.givens().get(cell));
                repairs.push(Repair { changes, replaced, puzzle, solution });
            }
        }
        Ok(Suggestions { is_complete: self.is_complete && repairs.len() == wanted, repairs })
    }
}
