//! The techniques by name, in the order in which they are tried.

use super::{NameError, Score};
use itertools::Itertools;
use std::{fmt, str::FromStr};

macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident $name:literal $tenths:literal,)*) => {
        /// A way of finding a step. Techniques compare by the order in which they are tried.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $variant,)*
        }

        impl Technique {
            /// Every technique, in the order tried.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name on the command line, such as `x-wing`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The rating before anything is added for the step's size or kind.
            pub(crate) const fn base(self) -> Score {
                Score::from_tenths(match self {
                    $(Self::$variant => $tenths,)*
                })
            }
        }
    };
}

techniques! {
    /// A house has one empty cell.
    LastCell "last-cell" 10,
    /// A digit has one place in a house.
    HiddenSingle "hidden-single" 12,
    /// Pointing that leaves a hidden single.
    DirectPointing "direct-pointing" 17,
    /// Claiming that leaves a hidden single.
    DirectClaiming "direct-claiming" 19,
    /// A hidden pair that leaves a hidden single.
    DirectHiddenPair "direct-hidden-pair" 20,
    /// A cell has one candidate.
    NakedSingle "naked-single" 23,
    /// A hidden triple that leaves a hidden single.
    DirectHiddenTriple "direct-hidden-triple" 25,
    /// A candidate is in no way of making its cage's sum.
    CageSum "cage-sum" 25,
    /// A candidate is in no way of obeying one of a variant's clues, such as a thermometer or a dot.
    VariantRule "variant-rule" 25,
    /// A digit's places in a box lie in one line.
    Pointing "pointing" 26,
    /// A digit's places in a line lie in one box.
    Claiming "claiming" 28,
    /// A cell sees all of a digit's places in a house, by any rules of a variant.
    WidePointing "wide-pointing" 28,
    /// A cage needs a digit, and a cell outside sees all its places there.
    CageLock "cage-lock" 28,
    /// Two cells of a house have two digits between them.
    NakedPair "naked-pair" 30,
    /// Whole houses have a known total, which gives the sum of the cells that their cages and arrows leave over.
    HouseTotal "house-total" 30,
    /// Some lines hold the same digits as as many regions, and so do the cells that they do not share.
    Leftovers "leftovers" 30,
    /// A line, dot or other clue needs a digit in some of its cells, and a cell outside sees them all.
    ClueLock "clue-lock" 30,
    /// A digit's places in a house lie in one cage or other clue, which must make room for it.
    ClueClaim "clue-claim" 30,
    /// A digit's places in two lines lie in two crossing lines.
    XWing "x-wing" 32,
    /// Two digits have two places in a house between them.
    HiddenPair "hidden-pair" 34,
    /// Three cells of a house have three digits between them.
    NakedTriple "naked-triple" 36,
    /// A digit's places in three lines lie in three crossing lines.
    Swordfish "swordfish" 38,
    /// Three digits have three places in a house between them.
    HiddenTriple "hidden-triple" 40,
    /// A cell {x,y} sees {x,z} and {y,z}.
    XyWing "xy-wing" 42,
    /// A cell {x,y,z} sees {x,z} and {y,z}.
    XyzWing "xyz-wing" 44,
    /// A way to fill one clue leaves no way to obey another, or no digit for some cell.
    TwoClues "two-clues" 45,
    /// Four cells must not be left with two digits that could be swapped. Relies on a unique solution.
    UniqueRectangle "unique-rectangle" 45,
    /// The same with six cells or more.
    UniqueLoop "unique-loop" 46,
    /// Four cells of a house have four digits between them.
    NakedQuad "naked-quad" 50,
    /// A digit's places in four lines lie in four crossing lines.
    Jellyfish "jellyfish" 52,
    /// Four digits have four places in a house between them.
    HiddenQuad "hidden-quad" 54,
    /// Bivalue universal grave: the grid must not be left with two options everywhere. Relies on a unique solution.
    Bug "bug" 56,
    /// Every way to fill two cells with some candidate empties a cell that sees both.
    AlignedPair "aligned-pair" 62,
    /// In a variant, a digit in a cell breaks a rule within a few moves.
    WhatIf "what-if" 62,
    /// Two colours along a digit's conjugate pairs. It is not on the rating scale, so it is used only when asked for.
    Colouring "colouring" 65,
    /// A closed chain of one digit.
    XCycle "x-cycle" 65,
    /// A closed chain of cells with two candidates.
    YCycle "y-cycle" 65,
    /// A chain of one digit that leads from a supposition to its opposite.
    XChain "x-chain" 66,
    /// A closed chain of any links.
    XyCycle "xy-cycle" 70,
    /// A chain of any links that leads from a supposition to its opposite.
    ForcingChain "forcing-chain" 70,
    /// A "what if" of more moves.
    LongWhatIf "long-what-if" 75,
    /// Every way to fill three cells with some candidate empties a cell that sees them all.
    AlignedTriple "aligned-triple" 75,
    /// A supposition about one digit ends in a contradiction within that digit.
    Nishio "nishio" 75,
    /// Every candidate of a cell, or every place of a digit in a house, starts a chain to the same result.
    MultipleChains "multiple-chains" 80,
    /// Chains in which each link may rest on several earlier ones.
    DynamicChains "dynamic-chains" 85,
    /// Dynamic chains whose links may also be locked candidates, pairs and X-wings.
    DynamicChainsPlus "dynamic-chains-plus" 90,
}

use Technique::*;

const ALIASES: &[(&str, Technique)] = &[
    ("full-house", LastCell),
    ("lone-ranger", HiddenSingle),
    ("twin", NakedPair),
    ("triplet", NakedTriple),
    ("quad", HiddenQuad),
    ("y-wing", XyWing),
    ("coloring", Colouring),
    ("simple-colouring", Colouring),
    ("simple-coloring", Colouring),
];

#[rustfmt::skip]
const GROUPS: &[(&str, &[Technique])] = &[
    ("singles", &[LastCell, HiddenSingle, NakedSingle]),
    ("locked-candidates", &[Pointing, Claiming]),
    ("pairs", &[NakedPair, HiddenPair]),
    ("triples", &[NakedTriple, HiddenTriple]),
    ("quads", &[NakedQuad, HiddenQuad]),
    ("subsets", &[NakedPair, HiddenPair, NakedTriple, HiddenTriple, NakedQuad, HiddenQuad]),
    ("fish", &[XWing, Swordfish, Jellyfish]),
    ("wings", &[XyWing, XyzWing]),
    ("uniqueness", &[UniqueRectangle, UniqueLoop, Bug]),
    ("cages", &[CageSum, CageLock, HouseTotal]),
    ("clues", &[VariantRule, ClueLock, ClueClaim, TwoClues]),
    ("chains", &[XCycle, YCycle, XChain, XyCycle, ForcingChain, Nishio, MultipleChains, DynamicChains, DynamicChainsPlus]),
    ("survey", &[
        LastCell, HiddenSingle, NakedSingle, Pointing, Claiming, NakedPair, XWing, HiddenPair, NakedTriple, Swordfish,
        HiddenTriple, XyWing, NakedQuad, HiddenQuad, Colouring,
    ]),
    ("all", Technique::ALL),
];

impl Technique {
    /// Reads a comma-separated list of techniques and groups of them, such as `singles,pointing,x-wing`.
    #[doc(hidden)]
    pub fn parse_list(list: &str) -> Result<Vec<Self>, NameError> {
        let mut found = Vec::new();
        for name in list.split(',') {
            let groups = || GROUPS.iter().map(|(group, _)| group).join(", ");
            match (name.parse(), GROUPS.iter().find(|(group, _)| same_name(name, group))) {
                // But for its plural, the group `quads` has the name of a technique.
                (_, Some((group, members))) if name.trim().eq_ignore_ascii_case(group) => found.extend(*members),
                (Ok(technique), _) => found.push(technique),
                (_, Some((_, members))) => found.extend(*members),
                (Err(error), None) => return Err(NameError(format!("{error}; the groups are {}", groups()))),
            }
        }
        Ok(found.into_iter().sorted().dedup().collect())
    }

    /// Whether the technique holds only for a puzzle with exactly one solution.
    pub(crate) const fn relies_on_uniqueness(self) -> bool {
        matches!(self, UniqueRectangle | UniqueLoop | Bug)
    }

    /// Whether it is one of those that look across the rules of a variant. No classic puzzle is given their steps.
    pub(crate) const fn is_for_variants(self) -> bool {
        matches!(self, WidePointing | Leftovers | ClueLock | ClueClaim | TwoClues | WhatIf | LongWhatIf)
    }

    /// The last of the techniques that compete with this one for the best step, being searched together.
    pub(super) const fn last_rival(self) -> Self {
        match self {
            UniqueRectangle => UniqueLoop,
            XCycle | YCycle | XChain | XyCycle => ForcingChain,
            _ => self,
        }
    }

    /// The name as a heading.
    pub(super) fn title(self) -> String {
        match self {
            Bug => "Bivalue universal grave".into(),
            AlignedPair => "Aligned pair exclusion".into(),
            AlignedTriple => "Aligned triple exclusion".into(),
            XWing | XyWing | XyzWing | XCycle | YCycle | XChain | XyCycle => {
                let (letters, shape) = self.name().split_once('-').unwrap_or_default();
                format!("{}-{shape}", letters.to_uppercase())
            }
            _ => super::words::capitalised(&self.name().replace('-', " ")),
        }
    }
}

/// Ignores case, separators and a plural `s`.
fn same_name(typed: &str, name: &str) -> bool {
    let letters = |text: &str| {
        let letters = text.replace(['-', '_', ' '], "").to_ascii_lowercase();
        letters.strip_suffix('s').unwrap_or(&letters).to_owned()
    };
    letters(typed) == letters(name)
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Technique {
    type Err = NameError;

    fn from_str(typed: &str) -> Result<Self, NameError> {
        let names = Self::ALL.iter().map(|&technique| (technique.name(), technique));
        let found = names.chain(ALIASES.iter().copied()).find(|(name, _)| same_name(typed, name));
        let unknown = || NameError(format!("{typed:?} is not one of the techniques {}", Self::ALL.iter().join(", ")));
        found.map(|(_, technique)| technique).ok_or_else(unknown)
    }
}

/// A set of techniques.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Techniques(u64);

impl Techniques {
    /// What ratings are made with: everything but colouring.
    pub const LADDER: Self = Self(((1 << Technique::ALL.len()) - 1) & !(1 << Colouring as u8));

    pub const fn with(self, technique: Technique) -> Self {
        Self(self.0 | 1 << technique as u8)
    }

    pub const fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u8 & 1 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Technique> {
        Technique::ALL.iter().copied().filter(move |&technique| self.contains(technique))
    }

    pub fn filter(self, keep: impl Fn(Technique) -> bool) -> Self {
        self.iter().filter(|&technique| keep(technique)).collect()
    }
}

impl FromIterator<Technique> for Techniques {
    fn from_iter<I: IntoIterator<Item = Technique>>(techniques: I) -> Self {
        techniques.into_iter().fold(Self::default(), Self::with)
    }
}
