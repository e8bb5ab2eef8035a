//! The order in which techniques are tried on a board, and what each counts for there.

use super::{Score, Technique, Technique::*, board::Board, derived::Extent, ladder::Ladder};
use crate::puzzle::Constraint;
use itertools::Itertools;

/// How a board's puzzles are graded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scale {
    /// Rows, columns and boxes, at any size and from any pencil marks: Explainer's order and ratings.
    Classic,
    /// For the level of one grid whose rules need no drawing. What a seed generates at a level under these is
    /// promised, so the techniques for variants come only where Explainer's reach 7.0.
    Named,
    /// Other boards without clues: Explainer's order, with the techniques for variants in their places.
    Shaped,
    /// Cages, lines, dots and other clues. Nobody solves these without pencil marks, so the levels start from there.
    Clued,
}

impl Scale {
    pub fn of(board: &Board, ladder: &Ladder) -> Self {
        use Constraint::*;
        let rules = board.rules.constraints().iter().filter(|constraint| !matches!(constraint, Marks { .. }));
        let needs_no_drawing = |constraint: &Constraint| match constraint {
            MainDiagonal {} | AntiDiagonal {} | AntiKnight {} | AntiKing {} | DisjointGroups {} => true,
            Distinct { cells } => cells.len() == board.size,
            NoDifference { difference: 1, except } => except.is_empty(),
            _ => false,
        };
        match board.grids.len() == 1 && rules.clone().all(needs_no_drawing) {
            true if rules.count() == 0 && board.rules.box_shape().is_some() => Self::Classic,
            true if ladder.is_grading => Self::Named,
            _ if board.clues.is_empty() => Self::Shaped,
            _ => Self::Clued,
        }
    }
}

/// Which of a technique's steps a rung takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    All,
    /// Of a clue's steps, those with few ways to keep in mind. Of chains, those that rate below 7.0.
    Plain,
    Totals(Extent),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Rung {
    /// It stands for its rivals too.
    pub technique: Technique,
    pub scope: Scope,
    /// What its steps rate, if not as on Explainer's scale.
    pub score: Option<Score>,
}

pub(super) const DIABOLICAL: Score = Score::from_tenths(70);

const fn usual(technique: Technique) -> Rung {
    Rung { technique, scope: Scope::All, score: None }
}

const fn at(tenths: u8, technique: Technique, scope: Scope) -> Rung {
    Rung { technique, scope, score: Some(Score::from_tenths(tenths)) }
}

const fn totals(tenths: u8, houses: usize, cells: usize) -> Rung {
    at(tenths, HouseTotal, Scope::Totals(Extent { houses, cells }))
}

/// The clued scale as far as two clues together. The rest is in the usual order.
const CLUED: &[Rung] = &[
    // Easy.
    usual(LastCell),
    usual(HiddenSingle),
    at(15, NakedSingle, Scope::All),
    at(15, CageSum, Scope::Plain),
    at(15, VariantRule, Scope::Plain),
    totals(15, 1, 1),
    // Medium.
    at(20, CageSum, Scope::All),
    at(20, VariantRule, Scope::All),
    at(22, Pointing, Scope::All),
    at(22, Claiming, Scope::All),
    totals(24, 1, 2),
    at(25, WidePointing, Scope::All),
    // Hard.
    usual(CageLock),
    usual(NakedPair),
    totals(30, 1, 4),
    totals(30, usize::MAX, 2),
    usual(Leftovers),
    usual(ClueLock),
    usual(ClueClaim),
    usual(XWing),
    usual(HiddenPair),
    usual(NakedTriple),
    usual(Swordfish),
    usual(HiddenTriple),
    totals(40, usize::MAX, 4),
    usual(XyWing),
    usual(XyzWing),
    // Extreme.
    usual(TwoClues),
    at(45, HouseTotal, Scope::Totals(Extent::WIDEST)),
];

impl Technique {
    /// The least that its steps rate among cages, lines or other clues.
    pub(crate) fn base_among_clues(self) -> Score {
        CLUED.iter().find(|rung| rung.technique == self).and_then(|rung| rung.score).unwrap_or(self.base())
    }
}

/// The rungs of a ladder on a board, lowest first. A chosen list of techniques is tried in the usual order.
pub(super) fn rungs(ladder: &Ladder, scale: Scale) -> Vec<Rung> {
    let all = Technique::ALL.iter().copied();
    let classic = all.clone().filter(|technique| !technique.is_for_variants());
    let listed: Vec<Rung> = match scale {
        Scale::Classic => classic.map(usual).collect(),
        _ if ladder.thorough => all.map(usual).collect(),
        Scale::Shaped => all.map(usual).collect(),
        Scale::Clued => CLUED.iter().copied().chain(all.filter(|&other| other > TwoClues).map(usual)).collect(),
        Scale::Named => {
            let is_chain = |technique: Technique| technique.last_rival() == ForcingChain;
            let scope = |technique| if is_chain(technique) { Scope::Plain } else { Scope::All };
            let below = classic.filter(|technique| technique.base() < DIABOLICAL);
            let postponed =
                all.clone().filter(|technique| technique.is_for_variants() && technique.base() < DIABOLICAL);
            let rungs = below.map(|technique| Rung { scope: scope(technique), ..usual(technique) });
            let rungs = rungs.chain(postponed.map(|technique| at(DIABOLICAL.tenths(), technique, Scope::All)));
            rungs.chain(all.filter(|&technique| technique >= XCycle).map(usual)).collect()
        }
    };
    let is_allowed = |rung: &Rung| {
        ladder.allowed.contains(rung.technique) && rung.score.unwrap_or(rung.technique.base()) <= ladder.ceiling
    };
    let with_rivals = |rung: Rung| Rung { technique: rung.technique.last_rival(), ..rung };
    listed.into_iter().filter(is_allowed).map(with_rivals).dedup().collect()
}
