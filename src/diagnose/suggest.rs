//! The search for repairs. One engine tries many edits, and all the engines confirm those that work.

use super::budget::Budget;
use super::edit::{Action, Edit, Given, changed, contradicted, mistyped_givens};
use super::further::Further;
use super::repair::{Repair, Suggestions};
use super::shrink::EFFORT_ON_ADDITIONS;
use crate::canon::Symmetry;
use crate::check::{Unit, clashes, is_solution, units::units};
use crate::puzzle::{Cell, Digits, Grid, Puzzle};
use crate::verify::{Count, Disagreement, Engine, Verdict, Verifier};
use itertools::Itertools;

/// Orbits of clues to add, and the one solution that they leave.
type Additions = (Vec<Vec<Given>>, Grid);

/// No trial gets more than one part in this many of the time left, so that one hard trial cannot starve the rest.
const TRIAL_SHARE: usize = 16;
/// Clues that leave more solutions than this are all taken to be alike.
const MOST_COUNTED: u64 = 200;
/// On grids of more cells, counting solutions is too slow a way to choose clues.
const LARGEST_COUNTED: usize = 81;

impl Verifier {
    /// Ways to give a puzzle exactly one solution, each verified by this verifier's engines.
    ///
    /// For an unsolvable puzzle they are all the removals and changes of a single given. For one with several
    /// solutions they are all the single clues to add, or else one small set of clues. For both they are also all the
    /// moves of a given by one cell, and the swaps of two neighbours, two rows or two columns.
    /// A puzzle with dots, XV marks, signs or cages is also offered [further ones](Suggestions::further_clues).
    /// The time limit covers it all.
    ///
    /// ```
    /// let line = "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58";
    /// let suggestions = ninefold::Verifier::new().suggest(&ninefold::Puzzle::new(line.parse()?)?)?;
    /// assert!(suggestions.repairs().iter().any(|repair| repair.to_string() == "add 5 at r6c3"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn suggest(&self, puzzle: &Puzzle) -> Result<Suggestions, Disagreement> {
        self.suggest_towards(puzzle, None, Symmetry::None)
    }

    /// As [`Verifier::suggest`], with what is known of the puzzle that was meant.
    ///
    /// A `stated` solution adds the repairs that lead back to it, even of several typos, and even where a typo has
    /// left the puzzle unique. With a `symmetry`, clues are added in symmetric sets, and no repair makes the pattern
    /// less symmetric than it is.
    pub fn suggest_towards(
        &self,
        puzzle: &Puzzle,
        stated: Option<&Grid>,
        symmetry: Symmetry,
    ) -> Result<Suggestions, Disagreement> {
        let whole = Budget::new(self);
        let verdict = whole.share(2).confirm(puzzle)?;
        let lines =
            units(puzzle.rules()).into_iter().filter(|(unit, _)| matches!(unit, Unit::Row(_) | Unit::Column(_)));
        let lines = lines.map(|(_, cells)| cells).collect();
        // Half of the time is kept for a set of clues and for confirming what is found.
        let mut mender = Mender {
            puzzle,
            lines,
            symmetry,
            budget: whole.share(2),
            found: Vec::new(),
            solutions: Vec::new(),
            is_complete: true,
        };
        let mut transpositions = Edit::transpositions(puzzle.givens());
        if let Some((stated, cells)) = stated.and_then(|stated| Some((stated, mistyped_givens(puzzle, stated)?))) {
            mender.try_restoring(stated, &cells, &mut transpositions)?;
        }
        match &verdict {
            Verdict::Unique(_) => {}
            Verdict::Unsolvable => {
                mender.try_edits(transpositions)?;
                mender.try_each_given()?;
            }
            Verdict::Multiple(first, second) => {
                mender.try_edits(transpositions)?;
                mender.try_each_addition(first, second)?;
                let stated = stated.filter(|stated| is_solution(puzzle, stated));
                if !mender.has_addition(stated) {
                    mender.budget = whole.share(2);
                    mender.try_several_additions(stated, first)?;
                }
            }
            Verdict::Undecided(_) => mender.is_complete = false,
        }
        // A symmetry is one of the givens, and says nothing of where other clues may go.
        if symmetry == Symmetry::None && matches!(verdict, Verdict::Unsolvable | Verdict::Multiple(..)) {
            let mut further = Further::new(puzzle, whole.share(2), std::mem::take(&mut mender.solutions));
            further.search(stated.filter(|stated| is_solution(puzzle, stated)))?;
            mender.found.append(&mut further.found);
            mender.is_complete &= further.is_complete;
        }
        mender.confirm(&whole, stated)
    }
}

struct Mender<'a> {
    puzzle: &'a Puzzle,
    /// The cells of each row and column that is a house.
    lines: Vec<Vec<Cell>>,
    symmetry: Symmetry,
    budget: Budget<'a>,
    /// The edits that one engine found to be repairs, each with its solution.
    found: Vec<(Edit, Grid)>,
    /// The solutions of the puzzle that the trials of single clues came upon.
    solutions: Vec<Grid>,
    is_complete: bool,
}

impl Mender<'_> {
    /// The native engine's verdict after each list of changes, for as many as there is time for.
    fn verdicts<'c>(&mut self, changes: impl Iterator<Item = &'c [Given]>) -> Result<Vec<Verdict>, Disagreement> {
        let mut verdicts = Vec::new();
        for batch in &changes.chunks(Budget::batch_size(self.puzzle)) {
            if self.budget.is_spent() {
                self.is_complete = false;
                break;
            }
            let trials: Vec<Puzzle> = batch.map(|changes| changed(self.puzzle, changes)).collect();
            // On a large board most trials clash, which is seen long before an engine has built its tables.
            if self.puzzle.as_nine().is_none() && trials.iter().all(|trial| !clashes(trial).is_empty()) {
                verdicts.extend(trials.iter().map(|_| Verdict::Unsolvable));
                continue;
            }
            for outcome in self.budget.quick(Engine::Native, TRIAL_SHARE.max(trials.len())).verify_batch(&trials) {
                let verdict = outcome?.into_verdict();
                self.is_complete &= !matches!(verdict, Verdict::Undecided(_));
                verdicts.push(verdict);
            }
        }
        Ok(verdicts)
    }

    /// The verdict after each edit. Those that are repairs are noted.
    fn try_edits(&mut self, edits: Vec<Edit>) -> Result<Vec<Verdict>, Disagreement> {
        let verdicts = self.verdicts(edits.iter().map(|edit| &edit.changes[..]))?;
        for (edit, verdict) in edits.into_iter().zip(&verdicts) {
            if let Verdict::Unique(solution) = verdict {
                self.found.push((edit, solution.clone()));
            }
        }
        Ok(verdicts)
    }

    /// Tries the edits after which the mistyped givens fit the stated solution, ahead of all others.
    fn try_restoring(&mut self, stated: &Grid, mistyped: &[Cell], others: &mut Vec<Edit>) -> Result<(), Disagreement> {
        let fits = |edit: &mut Edit| {
            edit.changes.iter().all(|&(cell, digit)| digit.is_none() || stated.get(cell) == digit)
                && contradicted(changed(self.puzzle, &edit.changes).givens(), stated).is_empty()
        };
        let mut edits: Vec<Edit> = others.extract_if(.., fits).collect();
        let corrections = digits_of(stated, mistyped);
        if let [cell] = *mistyped {
            edits.extend([Edit::new(Action::Change, corrections), Edit::new(Action::Remove, [(cell, None)])]);
        } else if edits.is_empty() {
            edits.push(Edit::new(Action::ChangeSeveral, corrections));
        }
        self.try_edits(edits).map(drop)
    }

    /// A change of a given can only help where its removal leaves some solution.
    fn try_each_given(&mut self) -> Result<(), Disagreement> {
        let cells: Vec<Cell> = self.puzzle.givens().filled().map(|(cell, _)| cell).collect();
        let removals = cells.iter().map(|&cell| Edit::new(Action::Remove, [(cell, None)])).collect();
        let (geometry, mut changes) = (self.puzzle.geometry(), Vec::new());
        for (&cell, verdict) in cells.iter().zip(self.try_edits(removals)?) {
            let digits = match verdict {
                Verdict::Unsolvable => Digits::NONE,
                Verdict::Unique(solution) if !geometry.is_working(cell) => solution.get(cell).into_iter().collect(),
                _ => geometry.digit_set(),
            };
            changes.extend(digits.iter().map(|digit| Edit::new(Action::Change, [(cell, Some(digit))])));
        }
        self.try_edits(changes).map(drop)
    }

    /// The blanks that are filled together with this one, in row order.
    fn blank_orbit(&self, cell: Cell) -> Vec<Cell> {
        let mut orbit = self.symmetry.orbit_on(cell, &self.puzzle.geometry());
        orbit.retain(|&cell| self.puzzle.givens().get(cell).is_none());
        orbit
    }

    /// A clue in a cell that is mere working would mean nothing to a solver.
    fn blank_orbits(&self) -> Vec<Vec<Cell>> {
        let geometry = self.puzzle.geometry();
        let orbits = geometry.cells().filter(|&cell| !geometry.is_working(cell)).map(|cell| self.blank_orbit(cell));
        orbits.filter(|orbit| !orbit.is_empty()).unique().collect()
    }

    /// The clues with one more in that cell, for each digit that its rows and columns lack.
    fn extended(&self, clues: &[Given], cell: Cell) -> impl Iterator<Item = Vec<Given>> {
        let peers = self.lines.iter().filter(|line| line.contains(&cell)).flatten();
        let taken: Digits = peers.filter_map(|&peer| self.puzzle.givens().get(peer)).collect();
        (self.puzzle.geometry().digit_set() - taken).iter().map(move |digit| [clues, &[(cell, Some(digit))]].concat())
    }

    /// Fills each orbit one cell at a time. Any two solutions rule out every filling that they share, which spares
    /// most of the searches.
    fn try_each_addition(&mut self, first: &Grid, second: &Grid) -> Result<(), Disagreement> {
        let orbits = self.blank_orbits();
        let mut open: Vec<(&[Cell], Vec<Given>)> = Vec::new();
        for orbit in &orbits {
            open.extend(self.extended(&[], orbit[0]).map(|clues| (&orbit[..], clues)));
        }
        let mut witnesses = vec![[first.clone(), second.clone()]];
        loop {
            for pair in witnesses.drain(..) {
                let is_shared = |&(cell, digit): &Given| pair.iter().all(|solution| solution.get(cell) == digit);
                open.retain(|(orbit, clues)| clues.len() < orbit.len() || !clues.iter().all(is_shared));
                self.solutions.extend(pair);
            }
            let batch = open.split_off(open.len().saturating_sub(Budget::batch_size(self.puzzle)));
            let verdicts = self.verdicts(batch.iter().map(|(_, clues)| &clues[..]))?;
            if verdicts.is_empty() {
                return Ok(());
            }
            for ((orbit, clues), verdict) in batch.into_iter().zip(verdicts) {
                match verdict {
                    Verdict::Unique(solution) => {
                        self.solutions.push(solution.clone());
                        self.found.push((Edit::new(Action::Add, digits_of(&solution, orbit)), solution));
                    }
                    Verdict::Multiple(first, second) => {
                        if let Some(&next) = orbit.get(clues.len()) {
                            open.extend(self.extended(&clues, next).map(|longer| (orbit, longer)));
                        }
                        witnesses.push([first, second]);
                    }
                    Verdict::Unsolvable | Verdict::Undecided(_) => {}
                }
            }
        }
    }

    /// Whether adding one clue or orbit is enough; with a target, enough to reach that solution.
    fn has_addition(&self, target: Option<&Grid>) -> bool {
        let reaches_target = |solution| target.is_none_or(|target| target.is_same_solution(solution));
        self.found.iter().any(|(edit, solution)| edit.action == Action::Add && reaches_target(solution))
    }

    /// Adds orbits until the puzzle is unique, then drops those that later ones made needless.
    fn try_several_additions(&mut self, target: Option<&Grid>, any_solution: &Grid) -> Result<(), Disagreement> {
        let (additions, solution) = match self.narrow_down(target)? {
            Some(found) => found,
            None => {
                let solution = target.unwrap_or(any_solution);
                (self.blank_orbits().iter().map(|orbit| digits_of(solution, orbit)).collect(), solution.clone())
            }
        };
        let with_additions = |additions: &[Vec<Given>]| changed(self.puzzle, &additions.concat());
        let additions = self.budget.shrink(additions, 1, EFFORT_ON_ADDITIONS, with_additions)?;
        self.is_complete &= additions.is_minimal;
        self.found.push((Edit::new(Action::AddSeveral, additions.kept.concat()), solution));
        Ok(())
    }

    /// Adds, again and again, the orbit that leaves the fewest solutions. `None` where counting is too slow.
    fn narrow_down(&self, target: Option<&Grid>) -> Result<Option<Additions>, Disagreement> {
        let (budget, orbits) = (self.budget.share(2), self.blank_orbits());
        let mut additions: Vec<Vec<Given>> = Vec::new();
        while self.puzzle.geometry().grid_cell_count() <= LARGEST_COUNTED && !budget.is_spent() {
            let now = changed(self.puzzle, &additions.concat());
            let (first, second) = match budget.quick(Engine::Native, TRIAL_SHARE).verify(&now)?.into_verdict() {
                Verdict::Multiple(first, second) => (first, second),
                Verdict::Unique(solution) => return Ok(Some((additions, solution))),
                Verdict::Unsolvable | Verdict::Undecided(_) => break,
            };
            // An orbit on which the two solutions differ is sure to make progress. Only the lanes can afford to try more.
            let parts_them = |cell: Cell| first.get(cell) != second.get(cell);
            let is_worth_trying = |orbit: &&Vec<Cell>| {
                now.givens().get(orbit[0]).is_none()
                    && (now.as_nine().is_some() || orbit.iter().copied().any(parts_them))
            };
            let sources = target.map_or_else(|| vec![&first, &second], |target| vec![target]);
            let options = orbits.iter().filter(is_worth_trying).cartesian_product(sources);
            let options: Vec<Vec<Given>> = options.map(|(orbit, source)| digits_of(source, orbit)).dedup().collect();
            let trials: Vec<Puzzle> = options.iter().map(|clues| changed(&now, clues)).collect();
            let counts = budget.quick(Engine::Native, trials.len()).count_batch(&trials, MOST_COUNTED);
            let mut ranked = Vec::new();
            for (clues, outcome) in options.into_iter().zip(counts) {
                if let Count::Exactly(count) | Count::AtLeast(count) = outcome?.count() {
                    ranked.push((count, !clues.iter().any(|&(cell, _)| parts_them(cell)), clues));
                }
            }
            let Some((_, _, best)) = ranked.into_iter().min() else { break };
            additions.push(best);
        }
        Ok(None)
    }

    /// Puts what was found before all the engines, the likeliest first in case time runs out.
    fn confirm(mut self, budget: &Budget, stated: Option<&Grid>) -> Result<Suggestions, Disagreement> {
        // Two slips may come to the same changes, and the likelier sorts first.
        self.found.sort_by(|(one, _), (other, _)| one.cmp(other));
        self.found
            .dedup_by(|(later, _), (earlier, _)| later.changes == earlier.changes && later.clues == earlier.clues);
        let asymmetry = |puzzle: &Puzzle| self.symmetry.unmatched(puzzle.givens()).count();
        let unconfirmed = self.found.into_iter().map(|(edit, solution)| Repair::new(self.puzzle, edit, solution));
        let unconfirmed = unconfirmed.filter(|repair| asymmetry(repair.puzzle()) <= asymmetry(self.puzzle));
        let mut repairs = Vec::new();
        for repair in unconfirmed.sorted_by_cached_key(|repair| repair.unlikeliness(stated)) {
            if budget.is_spent() {
                return Ok(Suggestions::new(repairs, false));
            }
            match budget.confirm(repair.puzzle())? {
                Verdict::Unique(solution) if solution.is_same_solution(repair.solution()) => repairs.push(repair),
                Verdict::Undecided(_) => self.is_complete = false,
                other => {
                    let reason = format!("native alone found this repair unique, but it is then {}", other.name());
                    return Err(Disagreement::new(repair.puzzle(), reason, Vec::new()));
                }
            }
        }
        Ok(Suggestions::new(repairs, self.is_complete))
    }
}

/// The solution's digits in those cells.
fn digits_of(solution: &Grid, cells: &[Cell]) -> Vec<Given> {
    cells.iter().map(|&cell| (cell, solution.get(cell))).collect()
}
