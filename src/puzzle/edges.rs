//! Drawing a clue and rubbing it out. A dot, an X or a V also lifts the negative constraints from its edge.

use super::{BoardError, Cell, Constraint, Rules};
use std::mem::discriminant;

impl Constraint {
    /// The edge on which it is a mark.
    pub(crate) fn edge(&self) -> Option<[Cell; 2]> {
        use Constraint::*;
        let (Difference { cells, .. } | Ratio { cells, .. } | Xv { cells, .. } | GreaterThan { cells }) = self else {
            return None;
        };
        Some([cells[0].min(cells[1]), cells[0].max(cells[1])])
    }

    /// The edges that a negative constraint spares.
    fn spared(&self) -> Option<&[[Cell; 2]]> {
        use Constraint::*;
        let (NoDifference { except, .. } | NoRatio { except, .. } | NoXv { except, .. }) = self else { return None };
        Some(except)
    }

    fn sparing(mut self, change: impl FnOnce(&mut Vec<[Cell; 2]>)) -> Self {
        use Constraint::*;
        if let NoDifference { except, .. } | NoRatio { except, .. } | NoXv { except, .. } = &mut self {
            change(except);
        }
        self
    }

    /// Whether setters usually mean this mark to lift that negative constraint.
    fn usually_lifts(&self, negative: &Self) -> bool {
        use Constraint::*;
        matches!(
            (self, negative),
            (Difference { .. } | Ratio { .. }, NoDifference { .. } | NoRatio { .. }) | (Xv { .. }, NoXv { .. })
        )
    }
}

impl Rules {
    /// The rules once the clue is rubbed out. A negative constraint that spared its edge then holds there, unless
    /// another mark on that edge lifts it.
    pub(crate) fn without_clue(&self, clue: &Constraint) -> Self {
        let rest = self.retaining(|constraint| constraint != clue);
        let Some(edge) = clue.edge() else { return rest };
        let is_lifted = |negative: &Constraint| {
            rest.constraints().iter().any(|mark| mark.edge() == Some(edge) && self.lifts(mark, negative))
        };
        let restored = |rule: &Constraint| {
            rule.clone().sparing(|except| except.retain(|&spared| spared != edge || is_lifted(rule)))
        };
        rest.clone().with_list(rest.constraints().iter().map(restored).collect())
    }

    /// The rules once the clue is drawn. A cage takes the place of one that has the same cells and no sum.
    pub(crate) fn with_clue(&self, clue: &Constraint) -> Result<Self, BoardError> {
        let is_replaced = |rule: &&Constraint| matches!((rule, clue), (Constraint::Distinct { cells }, Constraint::Cage(cage)) if cells == cage.cells());
        let lifted = |rule: &Constraint| {
            rule.clone().sparing(|except| except.extend(clue.edge().filter(|_| self.lifts(clue, rule))))
        };
        let kept = self.constraints().iter().filter(|rule| !is_replaced(rule)).map(lifted);
        self.retaining(|_| false).with_constraints(kept.chain([clue.clone()]))
    }

    /// Whether a negative constraint spares the edges of such marks: as it does for those that there are, or else as
    /// is usual.
    pub(crate) fn lifts(&self, mark: &Constraint, negative: &Constraint) -> bool {
        let Some(spared) = negative.spared().filter(|_| mark.usually_lifts(negative)) else { return false };
        let alike = self.constraints().iter().filter(|other| discriminant(*other) == discriminant(mark));
        let mut in_grid = alike.filter_map(Constraint::edge).filter(|[cell, _]| cell.extra_number().is_none());
        in_grid.all(|edge| spared.binary_search(&edge).is_ok())
    }
}
