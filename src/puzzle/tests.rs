use super::*;

fn message<T: std::fmt::Debug>(result: Result<T, BoardError>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn boxes_default_to_the_squarest_wide_shape() {
    let shape = |size| Rules::classic(size).ok().and_then(|rules| rules.box_shape());
    let expected = [(4, (2, 2)), (6, (2, 3)), (8, (2, 4)), (9, (3, 3)), (12, (3, 4)), (15, (3, 5)), (24, (4, 6))];
    expected.into_iter().for_each(|(size, boxes)| assert_eq!(shape(size), Some(boxes)));
    [0, 1, 3, 5, 7, 23, 26, usize::MAX].into_iter().for_each(|size| assert_eq!(shape(size), None));
}

#[test]
fn bad_cells_are_named() {
    assert_eq!(message(Grid::from_cells(&[0; 80])), "80 cells do not make a square grid from 4x4 to 25x25");
    assert_eq!(message(".....5..........".parse::<Grid>()), "r2c2 holds 5, but a 4x4 grid has digits up to 4");
    assert_eq!(message(Grid::from_rows(&[vec![0; 2], vec![0; 3]])), "row 2 has 3 cells, but there are 2 rows");
    assert!(["r0c1", "r1c46", "x0", "x2001", "r1", "r+1c1", "1c1"].iter().all(|name| name.parse::<Cell>().is_err()));
    assert_eq!("R2C10".parse(), Ok(Cell::new(1, 9)));
}

#[test]
fn bad_rules_are_refused_with_the_reason() {
    let rules = || Rules::boxes(2, 2).unwrap();
    let cage = |cells: &[(u8, u8)]| Cage::new(3, cells.iter().map(|&(row, column)| Cell::new(row, column)));
    assert_eq!(
        message(Rules::jigsaw(&Vec::from_iter("aaaaabbbccccdddd".chars()))),
        "region a has 5 cells, but needs 4"
    );
    let fault = |cages: &[&[(u8, u8)]]| message(cages_apart(cages.iter().map(|cells| cage(cells)).collect(), 4));
    assert_eq!(fault(&[&[(0, 0)], &[(0, 0), (0, 1)]]), "cages 1 and 2 overlap in r1c1");
    assert_eq!(fault(&[&[(0, 4)]]), "cage 1: r1c5 is off the 4x4 board");
    assert_eq!(fault(&[&[(1, 1), (1, 1)]]), "cage 1 lists r2c2 twice");
    assert_eq!(fault(&[&[]]), "cage 1 has 0 cells, but can have 1 to 4");
    for digit in [0, 5, 200] {
        let marks = Constraint::Marks { digits: vec![Digits::only(digit); 16] };
        assert!(message(rules().with_constraints([marks])).ends_with("r1c1 has a mark outside 1 to 4"));
    }
}

#[test]
fn equal_rules_compare_equal_however_they_were_stated() {
    let jigsaw = |labels: &str| Rules::jigsaw(&Vec::from_iter(labels.chars())).unwrap();
    assert_eq!(jigsaw("aaababbbccddccdd"), jigsaw("4441411122332233"));
    assert_eq!(Rules::classic(9).unwrap().with_constraints([]).unwrap(), Rules::NINE);
}

#[test]
fn a_named_rule_adds_to_what_is_there() {
    let dot = Constraint::Difference { cells: [Cell::new(0, 0), Cell::new(0, 1)], difference: 1 };
    let rules = NamedRule::NonConsecutive.add_to(Rules::NINE.with_constraints([dot]).unwrap()).unwrap();
    assert_eq!(rules.summary(), ["3x3 boxes", "no neighbours differ by 1, unless marked", "1 white dot"]);
    let windows = NamedRule::Windoku.add_to(Rules::NINE).unwrap();
    let corners = windows.constraints().iter().map(|window| window.cells()[0].to_string());
    assert_eq!(Vec::from_iter(corners), ["r2c2", "r2c6", "r6c2", "r6c6"]);
    assert_eq!(message(NamedRule::Windoku.add_to(Rules::classic(6).unwrap())), "windoku needs square boxes");
}

#[test]
fn a_classic_puzzle_stays_small() {
    assert_eq!([size_of::<Cell>(), size_of::<Rules>(), size_of::<Grid>(), size_of::<Puzzle>()], [2, 16, 88, 104]);
}

#[test]
fn the_arrangements_have_their_cells() {
    let counts = Arrangement::ALL.map(|arrangement| arrangement.geometry().grid_cell_count());
    assert_eq!(counts, [369, 153, 153, 144, 189, 288, 333, 576, 783, 909]);
    for arrangement in Arrangement::ALL {
        assert_eq!(
            (arrangement.name().parse(), Arrangement::of(&arrangement.geometry())),
            (Ok(arrangement), Some(arrangement))
        );
    }
    let added = NamedRule::ALL.map(|rule| rule.add_to(Arrangement::Samurai.rules()).unwrap().constraints().len());
    assert_eq!(added, [1, 1, 1, 45, 20, 10]);
}

#[test]
fn a_zero_is_not_a_blank() {
    let geometry =
        Geometry::new(1, 3).unwrap().with_digits(0..=2).unwrap().with_extra(ExtraCells::new("s", 2)).unwrap();
    let mut grid = Grid::from_line(&geometry, "0.2.0").unwrap();
    assert_eq!(Vec::from_iter(geometry.cells().map(|cell| grid.get(cell))), [Some(0), None, Some(2), None, Some(0)]);
    assert_eq!((grid.to_string(), grid.extra_lines()), ("0.2".into(), vec![("s".into(), ".0".into())]));
    assert_eq!(message(grid.set(Cell::extra(0), 0)), "0 in x1 could be a blank or the digit, which this board has");
    assert_eq!(Vec::from_iter(Digits::from_iter([25, 0, 1]).iter()), [0, 1, 25]);
}

#[test]
fn bad_general_rules_are_refused_with_the_reason() {
    let nested = [r#"{"type": "or", "of": ["#.repeat(17), "]}".repeat(17)].concat();
    for (constraint, reason) in [
        (r#"{"type": "odd", "cell": "r1c5"}"#, "r1c5 lies in a gap between the grids"),
        (r#"{"type": "odd", "cell": "x1"}"#, "x1 is not among the board's 0 extra cells"),
        (r#"{"type": "main-diagonal"}"#, "it needs a board of one grid"),
        (r#"{"type": "or", "of": [{"type": "anti-king"}]}"#, r#"a rule for the whole grid cannot stand inside "or""#),
        (r#"{"type": "regex", "cells": ["r1c1"], "pattern": "[1-5]"}"#, "5 is not a digit from 1 to 4"),
        (
            r#"{"type": "regex", "cells": ["r1c1"], "pattern": "(1|2"}"#,
            "at character 5 of the pattern, a ) is expected",
        ),
        (r#"{"type": "regex", "cells": ["r1c1"], "pattern": "1{999}{999}"}"#, "once its repeats are written out"),
        (r#"{"type": "automaton", "segments": [["r1c1"]], "machine": "m"}"#, r#"there is no "m" under machines"#),
        (&nested, "stand more than 16 deep"),
    ] {
        let board = format!(r#""givens": "{}", "dimensions": [4, 4], "corners": ["r1c1", "r3c3"]"#, ".".repeat(28));
        let refusal = message(Puzzle::from_json(&format!(r#"{{{board}, "constraints": [{constraint}]}}"#)));
        assert!(refusal.ends_with(reason), "{refusal}");
    }
}
