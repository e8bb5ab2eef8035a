//! What a kind of puzzle is called on a book's contents page.

use super::facts::meets;
use crate::puzzle::{Arrangement, Constraint, Rules};
use itertools::Itertools;

/// A puzzle that mixes more is just a variant.
const MOST_NAMES: usize = 3;

/// Such as "Classic", "6x6", "Jigsaw Killer" or "Samurai".
pub(crate) fn kind_name(rules: &Rules) -> String {
    let geometry = rules.geometry();
    let board = match (Arrangement::of(&geometry), geometry.grid_shape()) {
        (Some(Arrangement::TwodokuNe), _) => Some("Twodoku".to_owned()),
        (Some(known), _) => Some(known.name()[..1].to_uppercase() + &known.name()[1..]),
        _ if geometry.corners().len() > 1 => Some("Overlapping".to_owned()),
        (None, (9, 9)) => None,
        (None, (rows, columns)) => Some(format!("{rows}x{columns}")),
    };
    let division = [("regions", "Jigsaw"), ("latin", "Latin")].into_iter().find(|(fact, _)| meets(rules, fact));
    let has_windows = meets(rules, "windows");
    let of_clues = rules.constraints().iter().map(|constraint| name(constraint, rules, has_windows));
    let mut names = division.map(|(_, name)| name).into_iter().chain(of_clues).unique().collect_vec();
    if names.len() > MOST_NAMES || names.contains(&"") {
        names = vec!["Variant"];
    }
    let words = board.as_deref().into_iter().chain(names).join(" ");
    if words.is_empty() { "Classic".to_owned() } else { words }
}

/// Empty for a kind that players have no name for.
fn name(constraint: &Constraint, rules: &Rules, has_windows: bool) -> &'static str {
    use Constraint::*;
    match constraint {
        MainDiagonal {} | AntiDiagonal {} => "Diagonal",
        AntiKnight {} => "Anti-Knight",
        AntiKing {} => "Anti-King",
        DisjointGroups {} => "Disjoint",
        Distinct { cells } if cells.len() < rules.geometry().digit_count() => "Killer",
        Distinct { .. } if has_windows => "Windoku",
        Distinct { .. } => "Extra-Region",
        Cage(_) => "Killer",
        Marks { .. } => "Pencil-Mark",
        Odd { .. } | Even { .. } => "Odd-Even",
        NoDifference { difference: 1, .. } if !meets(rules, "difference|ratio|no-ratio") => "Non-Consecutive",
        Difference { .. } | Ratio { .. } | NoDifference { .. } | NoRatio { .. } => "Kropki",
        Xv { .. } | NoXv { .. } => "XV",
        GreaterThan { .. } => "Greater-Than",
        Thermo { .. } | SlowThermo { .. } => "Thermo",
        Whisper { .. } => "Whisper",
        Renban { .. } => "Renban",
        Nabner { .. } => "Nabner",
        Palindrome { .. } => "Palindrome",
        Between { .. } => "Between-Line",
        Lockout { .. } => "Lockout",
        RegionSum { .. } => "Region-Sum",
        Zipper { .. } => "Zipper",
        Modular { .. } => "Modular",
        Entropic { .. } => "Entropic",
        Arrow { .. } | DoubleArrow { .. } => "Arrow",
        LittleKiller { .. } => "Little-Killer",
        Sandwich { .. } => "Sandwich",
        XSum { .. } => "X-Sum",
        Skyscraper { .. } => "Skyscraper",
        Quadruple { .. } => "Quadruple",
        Minimum { .. } | Maximum { .. } => "Fortress",
        Clone { .. } => "Clone",
        _ => "",
    }
}
