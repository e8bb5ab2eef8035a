//! What constraints are called, in JSON and in words.

use super::Constraint;
use itertools::Itertools;
use std::fmt;

/// A description names this many cells, and then only the last.
const CELLS_SHOWN: usize = 5;
/// A description has this many characters of a pattern or a name.
const CHARACTERS_SHOWN: usize = 40;

/// What setters call a constraint.
enum Term {
    /// A rule for the whole grid.
    Rule(String),
    /// A clue of which a puzzle may have several. The plural adds an s.
    Clue(&'static str),
}

impl Constraint {
    /// The name of its kind: its `type` in JSON.
    pub fn name(&self) -> &'static str {
        self.naming().0
    }

    /// What setters call it, such as "anti-knight" or "thermometer".
    pub(crate) fn phrase(&self) -> String {
        match self.naming().1 {
            Term::Rule(words) => words,
            Term::Clue(noun) => noun.to_owned(),
        }
    }

    /// The number or digits written with a clue, where its term does not imply them.
    fn value(&self) -> Option<String> {
        if let Self::Difference { difference: 1, .. } | Self::Ratio { ratio: 2, .. } = self {
            return None;
        }
        match self {
            Self::Or { of } | Self::And { of } => return Some(of.len().to_string()),
            Self::Table { allowed, .. } if allowed.len() == 1 => return Some("1 row".to_owned()),
            Self::Table { allowed, .. } => return Some(format!("{} rows", allowed.len())),
            Self::Regex { .. } | Self::Automaton { .. } => return None,
            _ => {}
        }
        let fields = serde_json::to_value(self).ok()?;
        let value = ["sum", "count", "difference", "ratio", "modulus", "digits", "rank"]
            .iter()
            .find_map(|key| fields.get(key))?;
        Some(value.as_array().map_or_else(|| value.to_string(), |digits| digits.iter().join(",")))
    }

    /// The words that a user gave it, in quotes and with nothing that a terminal would act on.
    fn title(&self) -> Option<String> {
        let text = match self {
            Self::Regex { pattern, .. } => pattern.as_str(),
            Self::Automaton { name, .. } if !name.is_empty() => name,
            _ => return None,
        };
        let more = if text.chars().nth(CHARACTERS_SHOWN).is_some() { "..." } else { "" };
        Some(format!("{:?}{more}", String::from_iter(text.chars().take(CHARACTERS_SHOWN))))
    }

    fn naming(&self) -> (&'static str, Term) {
        use Term::Clue;
        let rule = |words: &str| Term::Rule(words.to_owned());
        let negative = |words: String, except: &[_]| match except {
            [] => Term::Rule(words),
            _ => Term::Rule(format!("{words}, unless marked")),
        };
        match self {
            Self::MainDiagonal {} => ("main-diagonal", rule("the main diagonal")),
            Self::AntiDiagonal {} => ("anti-diagonal", rule("the anti-diagonal")),
            Self::AntiKnight {} => ("anti-knight", rule("anti-knight")),
            Self::AntiKing {} => ("anti-king", rule("anti-king")),
            Self::DisjointGroups {} => ("disjoint-groups", rule("disjoint groups")),
            Self::Distinct { .. } => ("distinct", Clue("no-repeat region")),
            Self::Cage(_) => ("cage", Clue("killer cage")),
            Self::Marks { .. } => ("marks", rule("pencil marks")),
            Self::Odd { .. } => ("odd", Clue("odd cell")),
            Self::Even { .. } => ("even", Clue("even cell")),
            Self::Difference { difference: 1, .. } => ("difference", Clue("white dot")),
            Self::Difference { .. } => ("difference", Clue("difference dot")),
            Self::Ratio { ratio: 2, .. } => ("ratio", Clue("black dot")),
            Self::Ratio { .. } => ("ratio", Clue("ratio dot")),
            Self::Xv { .. } => ("xv", Clue("XV mark")),
            Self::GreaterThan { .. } => ("greater-than", Clue("greater-than sign")),
            Self::NoDifference { difference, except } => {
                ("no-difference", negative(format!("no neighbours differ by {difference}"), except))
            }
            Self::NoRatio { ratio, except } => {
                ("no-ratio", negative(format!("no neighbours have the ratio 1:{ratio}"), except))
            }
            Self::NoXv { sum, except } => ("no-xv", negative(format!("no neighbours add up to {sum}"), except)),
            Self::Thermo { .. } => ("thermo", Clue("thermometer")),
            Self::SlowThermo { .. } => ("slow-thermo", Clue("slow thermometer")),
            Self::Whisper { .. } => ("whisper", Clue("whisper line")),
            Self::Renban { .. } => ("renban", Clue("renban line")),
            Self::Nabner { .. } => ("nabner", Clue("nabner line")),
            Self::Palindrome { .. } => ("palindrome", Clue("palindrome")),
            Self::Between { .. } => ("between", Clue("between line")),
            Self::Lockout { .. } => ("lockout", Clue("lockout line")),
            Self::RegionSum { .. } => ("region-sum", Clue("region sum line")),
            Self::Zipper { .. } => ("zipper", Clue("zipper line")),
            Self::DoubleArrow { .. } => ("double-arrow", Clue("double arrow")),
            Self::Modular { .. } => ("modular", Clue("modular line")),
            Self::Entropic { .. } => ("entropic", Clue("entropic line")),
            Self::Pairs { .. } => ("pairs", Clue("pair relation")),
            Self::AllPairs { .. } => ("all-pairs", Clue("all-pairs relation")),
            Self::Arrow { .. } => ("arrow", Clue("arrow")),
            Self::Sum { .. } => ("sum", Clue("sum")),
            Self::LittleKiller { .. } => ("little-killer", Clue("little killer")),
            Self::Sandwich { .. } => ("sandwich", Clue("sandwich sum")),
            Self::XSum { .. } => ("x-sum", Clue("X-sum")),
            Self::Skyscraper { .. } => ("skyscraper", Clue("skyscraper clue")),
            Self::Quadruple { .. } => ("quadruple", Clue("quadruple")),
            Self::CountingCircles { .. } => ("counting-circles", rule("counting circles")),
            Self::Minimum { .. } => ("minimum", Clue("minimum mark")),
            Self::Maximum { .. } => ("maximum", Clue("maximum mark")),
            Self::Clone { .. } => ("clone", Clue("clone")),
            Self::SameValues { .. } => ("same-values", Clue("same-values clue")),
            Self::ColumnIndex { .. } => ("column-index", Clue("column indexer")),
            Self::RowIndex { .. } => ("row-index", Clue("row indexer")),
            Self::BoxIndex { .. } => ("box-index", Clue("box indexer")),
            Self::Candidates { .. } => ("candidates", Clue("candidate list")),
            Self::Table { .. } => ("table", Clue("table")),
            Self::Regex { .. } => ("regex", Clue("pattern")),
            Self::Automaton { .. } => ("automaton", Clue("state machine")),
            Self::Or { .. } => ("or", Clue("choice")),
            Self::And { .. } => ("and", Clue("combination")),
            Self::EqualSum { .. } => ("equal-sum", Clue("equal-sum clue")),
            Self::Contains { exactly: false, .. } => ("contains", Clue("digit list")),
            Self::Contains { .. } => ("contains", Clue("exact digit list")),
            Self::CountDistinct { .. } => ("count-distinct", Clue("distinct-digit count")),
            Self::AntiTaxicab {} => ("anti-taxicab", rule("anti-taxicab")),
            Self::FullRank { .. } => ("full-rank", Clue("rank clue")),
            Self::NoTies {} => ("no-ties", rule("no two rows or columns read alike")),
            Self::Connected { group, digits, size } => {
                let among = group.as_ref().map(|name| format!(" in {}", name.escape_debug())).unwrap_or_default();
                let size = size.map(|size| format!(" of size {size}")).unwrap_or_default();
                let digits = digits.iter().map(|digit| format!("{digit}s")).join(", ");
                ("connected", Term::Rule(format!("all {digits}{among} form one area{size}")))
            }
            Self::Chaos { .. } => ("chaos", rule("chaos construction")),
            Self::ChaosCount { .. } => ("chaos-count", Clue("region count")),
            Self::ChaosArrow { .. } => ("chaos-arrow", Clue("region arrow")),
        }
    }
}

/// A phrase for each rule and each sort of clue, such as "anti-knight" and "3 thermometers".
pub(crate) fn summary<'a>(constraints: impl IntoIterator<Item = &'a Constraint>) -> Vec<String> {
    let terms = constraints.into_iter().map(|constraint| constraint.naming().1);
    let (mut phrases, mut clues) = (Vec::new(), Vec::new());
    for term in terms {
        match term {
            Term::Rule(words) => phrases.push(words),
            Term::Clue(noun) => clues.push(noun),
        }
    }
    let counts = clues.iter().counts();
    let counted = |noun: &&str| match counts[noun] {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    };
    phrases.extend(clues.iter().unique().map(counted));
    phrases.into_iter().unique().collect()
}

/// What it is and where, such as "the killer cage of 12 on r1c1 r1c2". With `{:#}` a long list of cells is not cut.
impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match self.naming().1 {
            Term::Rule(words) if words.starts_with("the ") => return f.write_str(&words),
            Term::Rule(words) => return write!(f, "the rule \"{words}\""),
            Term::Clue(noun) => noun,
        };
        let noun = self.value().map_or_else(|| noun.to_owned(), |value| format!("{noun} of {value}"));
        let noun = self.title().map(|title| format!("{noun} {title}")).unwrap_or(noun);
        // The branches of a choice tend to name the same cells.
        let cells = if self.parts().is_empty() { self.cells() } else { self.cells().into_iter().unique().collect() };
        match &cells[..] {
            [] => write!(f, "the {noun}"),
            [first @ .., last] if first.len() > CELLS_SHOWN && !f.alternate() => {
                write!(f, "the {noun} on {} ... {last}", first[..CELLS_SHOWN].iter().join(" "))
            }
            cells => write!(f, "the {noun} on {}", cells.iter().join(" ")),
        }
    }
}
