//! Finds the next step: the first technique that offers one.

use super::{
    Score, Technique,
    chains::{self, Links},
    deduction::Deduction,
    patterns::{aligned, bug, cages, colouring, fish, locked, loops, singles, subsets, wings},
    position::Position,
    technique::Techniques,
};
use itertools::Itertools;
use std::{
    cell::LazyCell,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

pub(super) struct Ladder {
    pub allowed: Techniques,
    /// Also look for sets and fish whose complement is a smaller pattern. The whole ladder finds that one first,
    /// but a chosen list of techniques may leave it out.
    pub thorough: bool,
    pub deadline: Option<Instant>,
    pub cancel: Option<Arc<AtomicBool>>,
}

impl Ladder {
    pub const RATING: Self = Self { allowed: Techniques::LADDER, thorough: false, deadline: None, cancel: None };

    /// Without the techniques that cannot rate as low as `ceiling`.
    pub fn up_to(self, ceiling: Score) -> Self {
        Self { allowed: self.allowed.filter(|technique| technique.base() <= ceiling), ..self }
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Searches give up when time runs out, so the answer counts only if it is not late afterwards.
    pub fn next(&self, position: &Position) -> Option<Deduction> {
        use Technique::*;
        let links = LazyCell::new(|| Links::new(position));
        self.allowed.iter().map(Technique::last_rival).dedup().find_map(|technique| match technique {
            LastCell => singles::last_cell(position),
            HiddenSingle => singles::hidden(position),
            NakedSingle => singles::naked(position),
            DirectPointing => locked::direct(position, technique, &position.board.pointing),
            DirectClaiming => locked::direct(position, technique, &position.board.claiming),
            Pointing => locked::find(position, technique, &position.board.pointing),
            Claiming => locked::find(position, technique, &position.board.claiming),
            DirectHiddenPair => subsets::direct(position, technique, 2),
            DirectHiddenTriple => subsets::direct(position, technique, 3),
            NakedPair => subsets::naked(position, technique, 2, self.thorough),
            NakedTriple => subsets::naked(position, technique, 3, self.thorough),
            NakedQuad => subsets::naked(position, technique, 4, self.thorough),
            HiddenPair => subsets::hidden(position, technique, 2, self.thorough),
            HiddenTriple => subsets::hidden(position, technique, 3, self.thorough),
            HiddenQuad => subsets::hidden(position, technique, 4, self.thorough),
            XWing => fish::find(position, technique, 2, self.thorough),
            Swordfish => fish::find(position, technique, 3, self.thorough),
            Jellyfish => fish::find(position, technique, 4, self.thorough),
            XyWing | XyzWing => wings::find(position, technique),
            CageSum => cages::sum(position),
            CageLock => cages::lock(position),
            HouseTotal => cages::total(position),
            UniqueRectangle | UniqueLoop => loops::find(position, self),
            Bug => bug::find(position),
            AlignedPair | AlignedTriple => aligned::find(position, technique, self),
            Colouring => colouring::find(position),
            XCycle | YCycle | XChain | XyCycle | ForcingChain => chains::simple(position, &links, self),
            Nishio | MultipleChains | DynamicChains | DynamicChainsPlus => {
                chains::branching(position, &links, technique, self)
            }
        })
    }
}
