use super::*;
use crate::puzzle::{Constraint, NamedRule, Rules};
use serde_json::json;

/// A 9x9 with one constraint of each of these kinds, or a named rule.
fn rules(kinds: &str) -> Rules {
    let (edge, line) = (["r1c1", "r1c2"], ["r1c1", "r1c2", "r1c3"]);
    let row = Vec::from_iter((1..=9).map(|column| format!("r1c{column}")));
    kinds.split_whitespace().fold(Rules::classic(9).unwrap(), |rules, kind| {
        if let Ok(rule) = kind.parse::<NamedRule>() {
            return rule.add_to(rules).unwrap();
        }
        let mut fields = match kind {
            "main-diagonal" => json!({}),
            "odd" | "even" => json!({"cell": "r1c1"}),
            "cage" => json!({"cells": line, "sum": 12}),
            "whisper" => json!({"cells": line, "difference": 5}),
            "difference" => json!({"cells": edge, "difference": 1}),
            "ratio" => json!({"cells": edge, "ratio": 2}),
            "no-ratio" => json!({"except": [], "ratio": 2}),
            "xv" => json!({"cells": edge, "sum": 10}),
            "arrow" => json!({"bulb": ["r2c1"], "cells": line}),
            "little-killer" => json!({"cells": ["r1c2", "r2c1"], "sum": 9}),
            "sandwich" | "x-sum" => json!({"cells": row, "sum": 10}),
            _ => json!({"cells": line}),
        };
        fields["type"] = kind.into();
        rules.with_constraints([serde_json::from_value::<Constraint>(fields).unwrap()]).unwrap()
    })
}

/// The kinds that were read, a restatement, and a twin that adds or changes a rule.
#[rustfmt::skip]
const TWINS: &[(&str, &str, &str)] = &[
    ("", "Normal sudoku rules apply.", "Normal sudoku rules do not apply."),
    ("", "Classic 9x9 rules apply.", "Normal anti-knight rules apply."),
    ("", "Every row, column and 3x3 box holds the digits 1 to 9 once.", "Every row, column and 3x3 box holds the digits 0 to 8 once."),
    ("", "Digits cannot repeat in a row, column or box.", "Digits cannot repeat in the X."),
    ("", "No digit appears twice in a row, a column or a box.", "Digits may repeat in a box."),
    ("", "No number may be repeated in any row, column or box.", "No number may be repeated on a diagonal."),
    ("", "Each box contains 1-9.", "Each 2x2 box contains different digits."),
    ("", "Each region contains 1-9.", "Each shaded region contains 1-9."),
    ("", "Rows, columns and boxes have no repeats.", "Rows and columns have no repeats."),
    ("", "And that's all!", "Marked cells contain the same digit."),
    ("", "Thanks to my testers, and good luck!", "There is no 5 in the top half."),
    ("", "Play it at https://example.org/killer", "Benachbarte Felder unterscheiden sich."),
    ("", "Placing correct digits clears the fog.", "Digits in the fog are odd."),
    ("", "Have fun!", "隣接するマスは連続しない"),
    ("", "No guessing is needed.", "Everything is off by one."),
    ("anti-knight", "Cells a knight's move apart cannot contain the same digit.", "Cells a king's move apart cannot contain the same digit."),
    ("anti-knight", "Cells a knight's move apart must differ.", "Cells a knight's move apart must contain the same digit."),
    ("anti-knight", "Digits a knight's move apart are different.", "Digits a knight's move apart differ by 1."),
    ("diagonals", "Digits may not repeat on the two main diagonals.", "Digits may repeat on the two main diagonals."),
    ("main-diagonal", "Digits may not repeat on the marked diagonal.", "Digits may not repeat on both marked diagonals."),
    ("little-killer", "Digits may repeat along a diagonal.", "Digits cannot repeat along a diagonal."),
    ("non-consecutive", "Orthogonally adjacent digits are not consecutive.", "Diagonally adjacent digits are not consecutive."),
    ("cage", "Digits in a cage add up to the small total and do not repeat.", "Digits in a cage multiply to the small total."),
    ("cage arrow", "Digits may repeat on arrows.", "Digits may repeat in cages."),
    ("cage arrow", "Normal killer and arrow rules apply.", "Digits cannot repeat on arrows."),
    ("cage", "Cages show their sums.", "All cages have the same sum."),
    ("thermo", "Digits rise on the thermo.", "Also r1c2 is greater than r1c3."),
    ("thermo", "Digits increase from the bulb (not necessarily consecutively).", "Digits increase consecutively from the bulb."),
    ("thermo renban", "Purple lines hold a set of consecutive digits in any order.", "Digits on thermometers are consecutive."),
    ("thermo renban", "Thermos increase, and each renban is a consecutive run.", "Thermometers are renban lines."),
    ("whisper", "Neighbours on a green line differ by 5 or more.", "Neighbours on a green line differ by 4 or more."),
    ("whisper", "Adjacent digits on a line differ by at least five.", "Adjacent digits on a line differ by five."),
    ("difference", "Digits joined by a white dot are consecutive.", "Digits joined by a white dot are not consecutive."),
    ("difference ratio", "Not all dots are given.", "All dots are given."),
    ("difference ratio", "Digits joined by a black dot are in a 1:2 ratio.", "Digits joined by a black dot are consecutive."),
    ("difference ratio", "Digits without a dot may be consecutive.", "Digits without a dot may not be consecutive."),
    ("difference ratio non-consecutive no-ratio", "All possible dots are given.", "Not all possible dots are given."),
    ("difference ratio non-consecutive", "All white dots are given.", "All dots are given."),
    ("xv", "Digits separated by an X sum to 10.", "Digits separated by an X sum to 5."),
    ("xv", "Unmarked pairs may still sum to 10.", "Adjacent digits may sum to 5 but not 10."),
    ("", "Each box contains nine different digits.", "Each box contains four different digits."),
    ("thermo", "Digits increase along thermometors.", "Digits decrease along thermometers."),
    ("difference", "All white dots join consecutive digits.", "All consecutive digits are joined by a white dot."),
    ("cage", "Digits in a cage are all different.", "Cage totals are all different."),
    ("thermo", "Digits increase from bulb to tip.", "Digits increase from tip to bulb."),
    ("thermo whisper", "Digits cannot repeat on a thermometer.", "Digits cannot repeat on a line."),
    ("whisper", "Any two adjacent digits on a line differ by at least 5.", "Any two digits on a line differ by at least 5."),
    ("xv", "There is no negative constraint.", "The negative constraint applies."),
    ("odd even", "Grey circles are odd and grey squares are even.", "Grey circles are even and grey squares are odd."),
    ("sandwich", "Outside clues give the sum of the digits between the 1 and the 9.", "Outside clues give the sum of the digits between the 2 and the 8."),
];

#[test]
fn a_restatement_passes_and_its_twin_does_not() {
    let mut wrong = Vec::new();
    for &(kinds, restatement, twin) in TWINS {
        wrong.extend(unaccounted(restatement, &rules(kinds)));
        wrong.extend((unaccounted(twin, &rules(kinds)) != [twin]).then_some(twin));
        if !kinds.is_empty() && !["negative", "dot", "Unmarked"].iter().any(|word| restatement.contains(word)) {
            wrong.extend(unaccounted(restatement, &rules("")).is_empty().then_some(restatement));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn sentences_come_back_whole() {
    let text = "Normal rules apply.\nCorners are odd (i.e. 1, 3\nor 5). Enjoy! Rows\nwrap around";
    assert_eq!(unaccounted(text, &rules("")), ["Corners are odd (i.e. 1, 3\nor 5).", "Rows\nwrap around"]);
}

#[test]
fn beside_a_grid_only_what_is_laid_down_counts() {
    let harmless = [
        "r1c2 must be 5 because the other cells see a 5.",
        "I am stuck, is the 7 in box 3 right?",
        "I am stuck after row 3, and cannot see the next move.",
        "Naked pair in row 4: the cells are 2 and 7",
        "if (cells[i] == same) { return; }",
        "Puzzle number 12, 17 digits given",
        "Each line is a different puzzle.",
        "Empty cells are shown as dots.",
        "Each row, column and box must contain the digits 1 to 9.",
    ];
    let laid_down = [
        "Cells a king's move apart must differ.",
        "The four corner cells must all be odd.",
        "The corners are even.",
        "Also, the diagonals contain 1-9.",
        "No repeats on the diagonals",
        "r1c2 is greater than r1c3.",
        "I added a rule: adjacent digits are never consecutive.",
        "Benachbarte Ziffern dürfen nicht aufeinander folgen.",
    ];
    let found = |text: &&str| unaccounted_beside(text, &rules("")) == [*text];
    assert_eq!(Vec::from_iter(harmless.into_iter().chain(laid_down).filter(found)), laid_down);
}

#[test]
fn titles_name_their_variants() {
    for (title, expected) in [
        ("Anti-knight Sudoku with diagonal symmetry", "anti-knight"),
        ("Diagonal Sudoku, rotational symmetry", "diagonal"),
        ("symmetric about the main diagonal", ""),
        ("9x9 Sudoku", ""),
        ("Sudoku 9 x 9", ""),
        ("sudoku_x.txt", "X"),
        ("sets/killer07.txt", "killer"),
        ("Little killer diagonals", "little killer"),
        ("Non-consecutive Sudoku", "non-consecutive"),
        ("Consecutive Sudoku", "consecutive"),
        ("three consecutive days", ""),
        ("no diagonals, not a killer", ""),
        ("Mr Knight and Stephen King", ""),
        ("AntiKing thermo", "anti-king thermo"),
        ("Sudoku irrégulier", "jigsaw"),
    ] {
        assert_eq!(Vec::from_iter(variants_in(title).into_iter().map(Variant::name)).join(" "), expected, "{title}");
    }
}

#[test]
fn a_name_is_met_only_by_its_own_kind() {
    let named = |name: &str| Variant::named(name).unwrap();
    assert!(Variant::words().all(|word| Variant::named(word).is_some()));
    assert_eq!(named("issudokux").named_rule(), Some(NamedRule::Diagonals));
    assert!(named("killercages").needs_clues() && !named("jigsaw").needs_clues() && !named("samurai").needs_clues());
    assert!(named("nonconsecutive").is_in(&rules("non-consecutive")) && named("hyper").is_in(&rules("windoku")));
    assert!(!named("nonconsecutive").is_in(&rules("renban difference")));
    assert!(!named("diagonal").is_in(&rules("little-killer")) && !named("windoku").is_in(&rules("distinct")));
}
