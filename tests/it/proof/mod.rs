//! Certificates, exported formulas and outside solvers' models.

mod certificates;
mod commands;
mod models;

use crate::support::puzzle;
use ninefold::{Cage, Cell, Constraint, Digits, Grid, Puzzle, Rules, Verdict, verify};

const UNIQUE: &str = "4...3.......6..8..........1....5..9..8....6...7.2........1.27..5.3....4.9........";
const MULTIPLE: &str = "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58";
const UNSOLVABLE: &str = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";

fn blank(rules: Rules) -> Puzzle {
    Puzzle::with_rules(Grid::from_cells(&vec![0; rules.size().pow(2)]).unwrap(), rules).unwrap()
}

/// The puzzle as it is, then with givens added until it is unique, and then with a wrong given more.
fn with_each_verdict(mut puzzle: Puzzle) -> [(Puzzle, &'static str); 3] {
    let (multiple, mut last) = (puzzle.clone(), None);
    while let Verdict::Multiple(first, second) = verify(&puzzle).unwrap() {
        let differing = first.differing(&second);
        let cell = differing[differing.len() / 2];
        puzzle = puzzle.with_given(cell, first.get(cell).unwrap()).unwrap();
        last = Some(cell);
    }
    let Verdict::Unique(solution) = verify(&puzzle).unwrap() else { panic!("the rules allow no solution") };
    assert!(last.is_some(), "the rules allow just one solution");
    let cell = solution.differing(puzzle.givens())[0];
    let wrong = puzzle.with_given(cell, solution.get(cell).unwrap() % puzzle.size() as u8 + 1).unwrap();
    [(multiple, "multiple"), (puzzle, "unique"), (wrong, "unsolvable")]
}

/// Cages of `length` cells along the rows of some solution.
fn caged(rules: Rules, length: usize) -> Rules {
    let verdict = verify(&blank(rules.clone())).unwrap();
    let cells: Vec<(Cell, u8)> = verdict.solutions().next().unwrap().filled().collect();
    let runs = cells.chunks(rules.size()).flat_map(|row| row.chunks(length));
    let cage = |run: &[(Cell, u8)]| {
        Cage::new(run.iter().map(|&(_, digit)| u32::from(digit)).sum(), run.iter().map(|&(cell, _)| cell))
    };
    rules.with_constraints(runs.map(cage).map(Constraint::Cage)).unwrap()
}

/// Puzzles of several sizes and of every kind of rule, with their verdicts.
fn assortment() -> Vec<(Puzzle, &'static str)> {
    let classic = |size| Rules::classic(size).unwrap();
    let jigsaw = Rules::jigsaw(b"aaabbaacbbdcccbddceeddeee").unwrap();
    let marks =
        |size: usize| (0..size * size).map(move |at| Digits::all(size) - Digits::only(if at == 7 { 2 } else { 0 }));
    let rules = [
        classic(4),
        Rules::boxes(3, 2).unwrap(),
        classic(8).with_constraints([Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}]).unwrap(),
        classic(12),
        jigsaw.clone(),
        classic(6).with_constraints([Constraint::Marks { digits: Vec::from_iter(marks(6)) }]).unwrap(),
        caged(classic(9), 3),
        caged(
            classic(6)
                .with_constraints([Constraint::AntiDiagonal {}])
                .unwrap()
                .with_constraints([Constraint::Marks { digits: Vec::from_iter(marks(6)) }])
                .unwrap(),
            5,
        ),
    ];
    let mut puzzles: Vec<_> = rules.into_iter().flat_map(|rules| with_each_verdict(blank(rules))).collect();
    let unreachable =
        jigsaw.with_constraints([Constraint::Cage(Cage::new(99, [Cell::new(0, 0), Cell::new(0, 1)]))]).unwrap();
    let no_marks = classic(4).with_constraints([Constraint::Marks { digits: vec![Digits::NONE; 16] }]).unwrap();
    let against_marks = Puzzle::with_rules("1...............".parse().unwrap(), no_marks.clone()).unwrap();
    puzzles.extend([blank(unreachable), blank(no_marks), against_marks].map(|puzzle| (puzzle, "unsolvable")));
    let lines = [
        (UNIQUE, "unique"),
        (MULTIPLE, "multiple"),
        (UNSOLVABLE, "unsolvable"),
        ("1234341223414123", "unique"),
        ("11..............", "unsolvable"),
    ];
    puzzles.extend(lines.map(|(line, verdict)| (puzzle(line), verdict)));
    puzzles
}
