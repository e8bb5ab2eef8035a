//! Finds the next step of one puzzle: that of the lowest rung that offers one.

use super::{
    Technique,
    board::Board,
    chains::{self, Links},
    deduction::Deduction,
    derived::{Derived, Extent},
    ladder::Ladder,
    memo::Memo,
    patterns::{aligned, bug, clues, colouring, fish, locked, loops, outside, singles, subsets, together, wings},
    position::Position,
    rungs::{DIABOLICAL, Rung, Scale, Scope, rungs},
    variant::{Bench, Patience},
    what_if::{self, Leads},
};
use std::{cell::OnceCell, sync::Arc};

/// The work that the costly techniques may do on a 9x9 variant, which is about two seconds' worth. It is counted and
/// not timed, so that a puzzle has the same steps on any machine.
const BUDGET: u64 = 400_000_000;

/// It must be shown positions that each follow from the last, since it remembers what it found in them.
pub(super) struct Climb {
    ladder: Ladder,
    rungs: Vec<Rung>,
    /// `None` under the classic rules, which have no clues and no budget.
    variant: Option<Box<Workings>>,
}

struct Workings {
    memo: Memo,
    derived: Derived,
    quiet_clues: Vec<usize>,
    known_clues: Vec<together::Known>,
    leads: [Leads; 2],
}

impl Climb {
    pub fn new(ladder: &Ladder, board: &Arc<Board>) -> Self {
        let scale = Scale::of(board, ladder);
        let workings = || {
            let mut bench = Bench::new(&board.rules, &ladder.deadline);
            // A larger board has more steps to find, and more places to look for each.
            let nines = (board.cells().len() * board.size).div_ceil(9 * 81) as u64;
            // Explainer's techniques alone run to their end, as on a classic puzzle.
            if ladder.allowed.iter().any(Technique::is_for_variants) {
                bench.budget = BUDGET * nines * nines.isqrt();
            }
            let (memo, derived) = (Memo::new(bench), Derived::new(board));
            Box::new(Workings {
                memo,
                derived,
                quiet_clues: Vec::new(),
                known_clues: Vec::new(),
                leads: Default::default(),
            })
        };
        let allowed = ladder.allowed.filter(|technique| technique.base() <= ladder.ceiling);
        Self {
            rungs: rungs(ladder, scale),
            ladder: Ladder { allowed, ..ladder.clone() },
            variant: (scale != Scale::Classic).then(workings),
        }
    }

    /// Searches give up when time runs out, so the answer counts only if it is not late afterwards.
    pub fn next(&mut self, position: &Position) -> Option<Deduction> {
        let links = OnceCell::new();
        self.rungs.iter().find_map(|&rung| {
            let found = match &mut self.variant {
                Some(workings) => workings.find(rung, position, &links, &self.ladder),
                None => classic(rung, position, &links, &self.ladder),
            }?;
            Some(if let Some(score) = rung.score { found.scored(score) } else { found })
        })
    }
}

impl Workings {
    fn find(&mut self, rung: Rung, position: &Position, links: &OnceCell<Links>, ladder: &Ladder) -> Option<Deduction> {
        use Technique::*;
        let Self { memo, derived, .. } = self;
        let technique = rung.technique;
        if technique >= TwoClues {
            memo.bench.work += std::mem::take(&mut derived.work);
            let cost = cost(technique, position);
            if memo.bench.work.saturating_add(cost) > memo.bench.budget || ladder.is_late() {
                return None;
            }
            memo.bench.work += cost;
        }
        // A technique that asks a clue many questions cannot wait long for each answer.
        let asks_once = matches!(technique, CageSum | VariantRule | CageLock | HouseTotal | Leftovers);
        memo.bench.patience = if asks_once { Patience::Much } else { Patience::Little };
        match (technique, rung.scope) {
            (CageSum | VariantRule, Scope::Plain) => clues::find(position, memo, technique, clues::Depth::Plain),
            (CageSum | VariantRule, _) => clues::find(position, memo, technique, clues::Depth::Any),
            (HouseTotal, Scope::Totals(extent)) => clues::total(position, memo, derived, extent),
            (HouseTotal, _) => {
                let mut shortest_first =
                    [2, 4].map(|cells| Extent { cells, ..Extent::WIDEST }).into_iter().chain([Extent::WIDEST]);
                shortest_first.find_map(|extent| clues::total(position, memo, derived, extent))
            }
            (Leftovers, _) => clues::leftovers(position, memo, derived),
            (WidePointing, _) => locked::wide(position),
            (CageLock, _) => outside::cage_lock(position, memo),
            (ClueLock, _) => outside::clue_lock(position, memo, &mut self.quiet_clues),
            (ClueClaim, _) => outside::clue_claim(position, memo),
            (TwoClues, _) => together::find(position, memo, &mut self.known_clues),
            (WhatIf, _) => what_if::find(position, memo, derived, technique, &mut self.leads[0]),
            (LongWhatIf, _) => what_if::find(position, memo, derived, technique, &mut self.leads[1]),
            (UniqueLoop | Bug, _) if position.board.may_forbid_swaps => None,
            (ForcingChain, Scope::Plain) => {
                let allowed = ladder.allowed.filter(|technique| technique.base() < DIABOLICAL);
                let found = classic(rung, position, links, &Ladder { allowed, ..ladder.clone() });
                found.filter(|found| found.score < DIABOLICAL)
            }
            _ => classic(rung, position, links, ladder),
        }
    }
}

/// About the work of one search by a technique that does not count its own.
fn cost(technique: Technique, position: &Position) -> u64 {
    use Technique::*;
    let candidates =
        || position.options[position.board.cells()].iter().map(|mask| u64::from(mask.count_ones())).sum::<u64>();
    match technique {
        AlignedPair => 100 * candidates(),
        ForcingChain => 500 * candidates(),
        AlignedTriple => 1000 * candidates(),
        Nishio | MultipleChains => 5 * candidates().pow(2),
        DynamicChains => 20 * candidates().pow(2),
        DynamicChainsPlus => 100 * candidates().pow(2),
        _ => 0,
    }
}

/// The techniques that know only houses and which cells see each other.
fn classic(rung: Rung, position: &Position, links: &OnceCell<Links>, ladder: &Ladder) -> Option<Deduction> {
    use Technique::*;
    let technique = rung.technique;
    let links = || Links::can_hold(position).then(|| links.get_or_init(|| Links::new(position)));
    match technique {
        LastCell => singles::last_cell(position),
        HiddenSingle => singles::hidden(position),
        NakedSingle => singles::naked(position),
        DirectPointing => locked::direct(position, technique, &position.board.pointing),
        DirectClaiming => locked::direct(position, technique, &position.board.claiming),
        Pointing => locked::find(position, technique, &position.board.pointing),
        Claiming => locked::find(position, technique, &position.board.claiming),
        DirectHiddenPair => subsets::direct(position, technique, 2),
        DirectHiddenTriple => subsets::direct(position, technique, 3),
        NakedPair => subsets::naked(position, technique, 2, ladder.thorough),
        NakedTriple => subsets::naked(position, technique, 3, ladder.thorough),
        NakedQuad => subsets::naked(position, technique, 4, ladder.thorough),
        HiddenPair => subsets::hidden(position, technique, 2, ladder.thorough),
        HiddenTriple => subsets::hidden(position, technique, 3, ladder.thorough),
        HiddenQuad => subsets::hidden(position, technique, 4, ladder.thorough),
        XWing => fish::find(position, technique, 2, ladder.thorough),
        Swordfish => fish::find(position, technique, 3, ladder.thorough),
        Jellyfish => fish::find(position, technique, 4, ladder.thorough),
        XyWing | XyzWing => wings::find(position, technique),
        UniqueRectangle | UniqueLoop => loops::find(position, ladder),
        Bug => bug::find(position),
        AlignedPair | AlignedTriple => aligned::find(position, technique, ladder),
        Colouring => colouring::find(position),
        XCycle | YCycle | XChain | XyCycle | ForcingChain => chains::simple(position, links()?, ladder),
        Nishio | MultipleChains | DynamicChains | DynamicChainsPlus => {
            chains::branching(position, links()?, technique, ladder)
        }
        CageSum | VariantRule | CageLock | HouseTotal => None,
        WidePointing | Leftovers | ClueLock | ClueClaim | TwoClues | WhatIf | LongWhatIf => None,
    }
}
