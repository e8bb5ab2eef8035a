//! The engines and the checker all get the same lowering, so here each is held to its definition by brute force.

use super::machines::{Machines, Rule};
use super::read;
use crate::check::constraint::obeys;
use crate::puzzle::{Cell, Constraint, Geometry, Grid, Puzzle, Rules};
use itertools::Itertools;

fn puzzle(text: &str) -> Puzzle {
    read(text).unwrap().puzzle
}

fn refusal(text: &str) -> String {
    read(text).unwrap_err()
}

/// Every line of that length, over the digits from 0 and from 1, and with both an odd and an even number of them.
fn agrees(rule: Rule, length: usize, definition: impl Fn(&[i32], [i32; 2]) -> Option<bool>) {
    let ranges = if matches!(rule, Rule::Entropy | Rule::Remainders) { vec![1..=9] } else { vec![0..=3, 1..=5] };
    let mut outcomes = Vec::new();
    for digits in ranges {
        let geometry = Geometry::new(1, length).unwrap().with_digits(digits.clone()).unwrap();
        let constraint = Machines::new(&geometry).over(rule, geometry.cells().collect()).unwrap();
        let rules = Rules::raw_on(geometry.clone());
        for line in vec![digits.clone(); length].into_iter().multi_cartesian_product() {
            let ends = [*digits.start(), *digits.end()].map(i32::from);
            let Some(expected) = definition(&line.iter().map(|&digit| digit.into()).collect_vec(), ends) else {
                continue;
            };
            let grid = Grid::from_line(&geometry, &line.iter().join("")).unwrap();
            assert_eq!(obeys(&constraint, &rules, &grid), expected, "{rule} on {line:?} of {digits:?}");
            outcomes.push(expected);
        }
    }
    assert!(!outcomes.iter().all_equal(), "{rule}");
}

fn total(line: &[i32]) -> i32 {
    line.iter().sum()
}

fn cuts(line: &[i32], sum: i32) -> bool {
    (1..=line.len()).any(|at| total(&line[..at]) == sum && (at == line.len() || cuts(&line[at..], sum)))
}

/// The k-th digit, from 1.
fn nth(line: &[i32], k: i32) -> Option<i32> {
    line.get(usize::try_from(k - 1).ok()?).copied()
}

#[test]
fn sums_along_a_line_are_their_definitions() {
    for sum in [1, 3, 5] {
        agrees(Rule::SumLine(sum), 4, |line, _| Some(cuts(line, sum)));
        agrees(Rule::SumLoop(sum), 4, |line, _| Some((0..4).any(|at| cuts(&[&line[at..], &line[..at]].concat(), sum))));
        agrees(Rule::XSum(sum), 4, |line, _| Some(line[0] > 0 && line.get(..line[0] as usize).map(total) == Some(sum)));
        agrees(Rule::Lunchbox(sum - 1), 4, |line, _| {
            let (a, b) = line.iter().position_minmax().into_option()?;
            line.iter().all_unique().then(|| total(&line[a.min(b) + 1..a.max(b)]) == sum - 1)
        });
        agrees(Rule::Rellik(sum), 3, |line, _| {
            line.iter().all_unique().then(|| line.iter().copied().powerset().all(|subset| total(&subset) != sum))
        });
    }
}

#[test]
fn pointers_and_views_are_their_definitions() {
    agrees(Rule::ValueIndexing, 4, |line, _| Some(nth(&line[2..], line[1]) == Some(line[0])));
    for clue in 1..=2 {
        agrees(Rule::NumberedRoom(clue), 4, |line, _| Some(nth(line, line[0]) == Some(clue)));
        agrees(Rule::Indexing(clue), 4, |line, _| Some(nth(&line[1..], line[0]) == Some(clue)));
        agrees(Rule::Skyscraper(clue), 4, |line, _| {
            let is_seen = |&at: &usize| line[at] > 0 && line[..at].iter().all(|&before| before < line[at]);
            Some((0..4).filter(is_seen).count() == clue as usize)
        });
        agrees(Rule::HiddenSkyscraper(clue), 4, |line, _| {
            let hidden = (0..4).find(|&at| line[..at].iter().any(|&before| before > line[at]));
            Some(hidden.map(|at| line[at]) == Some(clue))
        });
    }
}

#[test]
fn rules_about_sorts_of_digit_are_their_definitions() {
    let has_each = |line: &[i32], sorts: [[i32; 3]; 3]| {
        Some(sorts.iter().all(|sort| line.iter().any(|digit| sort.contains(digit))))
    };
    agrees(Rule::Entropy, 3, |line, _| has_each(line, [[1, 2, 3], [4, 5, 6], [7, 8, 9]]));
    agrees(Rule::Remainders, 3, |line, _| has_each(line, [[1, 4, 7], [2, 5, 8], [3, 6, 9]]));
    for length in [2, 4] {
        agrees(Rule::Equality, length, |line, [lowest, highest]| {
            let half = (highest - lowest + 1) / 2;
            let is_half = |test: &dyn Fn(i32) -> bool| line.iter().filter(|&&digit| test(digit)).count() * 2 == length;
            let is_even =
                is_half(&|d| d % 2 == 0) && is_half(&|d| d < lowest + half) && is_half(&|d| d > highest - half);
            line.iter().all_unique().then_some(is_even)
        });
    }
    agrees(Rule::Flatmates, 4, |line, [lowest, _]| {
        let has_mate = |k: i32| nth(line, k - 1) == Some(1) || nth(line, k + 1) == Some(5);
        (lowest == 1).then(|| (1..=4).all(|k| nth(line, k) != Some(3) || has_mate(k)))
    });
}

/// Whether the digits, for every cell in board order, obey the string's constraints and marks.
fn allows(puzzle: &Puzzle, line: &str) -> bool {
    crate::check::is_solution(puzzle, &Grid::from_line(&puzzle.geometry(), line).unwrap())
}

#[test]
fn compositions_are_their_definitions() {
    let (say, pill) = (
        puzzle(".Shape~1x3~0-3~Raw.LookAndSay~2103~R1C1~R1C2~R1C3"),
        puzzle(".Shape~1x3~0-10~Raw.PillArrow~2~R1C2~R1C1~R1C3~R1C3"),
    );
    for (a, b, c) in itertools::iproduct!(0..=10, 0..=10, 0..=10) {
        let line = format!("{a:X}{b:X}{c:X}");
        assert_eq!(allows(&pill, &line), b < 10 && 10 * a + b == 2 * c, "{line}");
        assert!(a.max(b).max(c) > 3 || allows(&say, &line) == (line.matches('1').count() == 2 && !line.contains('3')));
    }
    let same = puzzle(".Shape~2x2~3.RegionSameValues");
    let doppelganger = puzzle(".Shape~2x2~0-2.Doppelganger");
    for digits in vec![0..=2; 4].into_iter().multi_cartesian_product() {
        let [a, b, c, d] = digits[..] else { unreachable!() };
        assert_eq!(allows(&same, &digits.iter().map(|digit| digit + 1).join("")), a != b && (a, b) == (d, c));
        let houses = [[a, b], [c, d], [a, c], [b, d]];
        let lacks = houses.map(|[x, y]| (6 - x - y) % 3);
        let expected = houses.iter().all(|&[x, y]| x != y && x * y == 0)
            && lacks[0] != lacks[1]
            && lacks[2] != lacks[3]
            && (0..4).all(|at| digits[at] != 0 || lacks[at / 2] != lacks[2 + at % 2]);
        assert_eq!(allows(&doppelganger, &digits.iter().chain(&lacks).join("")), expected, "{digits:?}");
    }
}

#[test]
fn a_replicate_repeats_its_contents_within_one_group() {
    assert_eq!(
        puzzle(".Replicate~DI.Thermo~R1C1~R2C2.End"),
        puzzle(".Thermo~R1C1~R2C2.Thermo~R1C2~R2C3.Thermo~R2C1~R3C2")
    );
    assert_eq!(puzzle(".Replicate~F~VS2.~VS5_1.End.Var~S~~3x3"), puzzle(".Var~S~~3x3.~VS5_1~VS7_1"));
    assert!(refusal(".Replicate~AE.Thermo~R1C1~R1C2.End").ends_with("its Replicate moves R1C2 off the board"));
}

#[test]
fn shapes_give_the_board() {
    let summary = |text: &str| puzzle(text).rules().summary().join(", ");
    assert_eq!(
        summary(".Shape~6x6~0-8.RegionSize~9.Var~A~~2"),
        "6x6 with the digits 0 to 8 and 2 extra cells, 3x3 boxes"
    );
    assert_eq!(summary(".Shape~6x4"), "6x4, 3x2 boxes");
    assert_eq!(summary(".Shape~9x9~~Raw"), "no rows, columns or boxes");
    assert_eq!(puzzle(".Shape~2x2~0-1.~R1C2_0").to_string(), ".0..");
    let regex = Constraint::Regex { cells: vec![Cell::new(0, 0)], pattern: "[1-3].*".parse().unwrap() };
    assert_eq!(puzzle(".Regex~WzEtM10uKg~R1C1").rules().constraints(), [regex]);
}

#[test]
fn what_has_no_meaning_is_refused_with_the_reason() {
    for (text, reason) in [
        (".Or.~R1C1_1", "it has no End: was the string cut short?"),
        (".~R1C1_1.End", "it closes no block"),
        (".Or.AntiKing.End", "it cannot stand inside a block"),
        (".StrictXV.Or.X~R1C1~R1C2.~R1C1_1.End", "stands inside an Or"),
        (".Var~S~~2.Thermo~VS1~VS3", "expected a cell, found \"VS3\""),
        (".Shape~9x9~4", "a row or column has 9 cells, but there are 4 digits"),
        (".NFA~V~_~R1C1", "its code is cut short"),
        (&".Or".repeat(1000), "blocks stand more than 15 deep"),
        (
            &[".Replicate~_".repeat(15), format!(".SearchPriority~{}", "1".repeat(9999)), ".End".repeat(15)].concat(),
            "once each Replicate is written out",
        ),
    ] {
        assert!(refusal(text).ends_with(reason), "{}", refusal(text));
    }
}
