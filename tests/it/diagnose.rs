//! Conflicts and repairs, held to their definitions by brute force.

use crate::boards::{KINDS, board_with};
use crate::support::{data, puzzle, seeded};
use itertools::Itertools;
use ninefold::{
    Cage, Cell, Constraint, Digits, Engine, Generator, Grid, Puzzle, Repair, Rules, Symmetry, Verdict, Verifier,
};
use proptest::prelude::*;
use std::time::Duration;

const HARD: &str = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

/// The timeout must not run out on a slow machine.
fn patient() -> Verifier {
    Verifier::new().timeout(Duration::from_secs(3600))
}

fn verdict(puzzle: &Puzzle) -> &'static str {
    Verifier::new().engines([Engine::Sat]).verify(puzzle).unwrap().verdict().name()
}

fn all_cells(size: usize) -> impl Iterator<Item = Cell> + Clone {
    (0..size * size).map(move |index| Cell::new((index / size) as u8, (index % size) as u8))
}

/// The words for a puzzle's conflict, once that has been found to be a conflict and minimal.
fn checked_conflict(puzzle: &Puzzle) -> String {
    let conflict = patient().conflict(puzzle).unwrap().unwrap();
    let others = all_cells(puzzle.size()).filter(|cell| !conflict.cells().contains(cell));
    let core = others.fold(puzzle.clone(), |rest, cell| rest.with_given(cell, 0).unwrap());
    assert!(conflict.is_minimal());
    assert_eq!((verdict(&core), core.givens().clue_count()), ("unsolvable", conflict.cells().len()), "{puzzle}");
    for &cell in conflict.cells() {
        assert_ne!(verdict(&core.with_given(cell, 0).unwrap()), "unsolvable", "{puzzle} can spare {cell}");
    }
    let under = |constraints: Vec<Constraint>| {
        let (size, rules) = (core.size(), core.rules());
        let shape = match (rules.box_shape(), rules.regions()) {
            (Some((rows, columns)), _) => Rules::boxes(rows, columns),
            (None, Some(regions)) => Rules::jigsaw(regions),
            (None, None) => Rules::latin(size),
        };
        verdict(
            &Puzzle::with_rules(core.givens().clone(), shape.unwrap().with_constraints(constraints).unwrap()).unwrap(),
        )
    };
    for spared in conflict.constraints() {
        assert_eq!(under(conflict.constraints().to_vec()), "unsolvable");
        assert_ne!(
            under(conflict.constraints().iter().filter(|&other| other != spared).cloned().collect()),
            "unsolvable"
        );
    }
    conflict.to_string()
}

fn suggestions(puzzle: &Puzzle) -> Vec<String> {
    let suggestions = patient().suggest(puzzle).unwrap();
    assert!(suggestions.is_complete());
    suggestions.repairs().iter().map(ToString::to_string).collect()
}

fn small(line: &str, rules: Rules) -> Puzzle {
    Puzzle::with_rules(format!("{line:.<16}").parse().unwrap(), rules).unwrap()
}

fn caged(line: &str, sum: u32) -> Puzzle {
    small(
        line,
        Rules::classic(4).unwrap().with_constraints([Constraint::Cage(Cage::new(sum, all_cells(4).take(2)))]).unwrap(),
    )
}

#[test]
fn simple_conflicts_are_put_in_plain_words() {
    let nine = |start: &str| puzzle(&format!("{start:.<81}"));
    let marks = (0..16).map(|index| if index == 0 { Digits::only(2) } else { Digits::all(4) });
    let marked =
        Rules::classic(4).unwrap().with_constraints([Constraint::Marks { digits: Vec::from_iter(marks) }]).unwrap();
    for (puzzle, words) in [
        (nine("123.............55"), "5 twice in row 2: r2c8 and r2c9"),
        (
            nine(".2345678..9................1"),
            "r1c1 has no candidate, because of r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r2c2 r4c1",
        ),
        (nine("......234..1...........1..."), "1 has no place in row 1, because of r1c7 r1c8 r1c9 r2c3 r3c6"),
        (caged("1..2", 7), "the cage at r1c1 cannot add up to 7, because of r1c1"),
        (caged("1..2", 8), "the cage at r1c1 cannot add up to 8"),
        (caged("11", u32::MAX), "the cage at r1c1 cannot add up to 4294967295"),
        (small("1..3", marked), "1 at r1c1 is not among that cell's pencil marks"),
        (
            small("1.........1", Rules::classic(4).unwrap().with_constraints([Constraint::MainDiagonal {}]).unwrap()),
            "1 twice in the main diagonal: r1c1 and r3c3",
        ),
    ] {
        assert_eq!(checked_conflict(&puzzle), words);
    }
}

#[test]
fn rules_that_contradict_themselves_blame_no_given() {
    let cages = [0, 2].map(|column| Cage::new(3, [Cell::new(0, column), Cell::new(0, column + 1)]));
    let puzzle =
        small("....3", Rules::classic(4).unwrap().with_constraints(cages.into_iter().map(Constraint::Cage)).unwrap());
    assert!(checked_conflict(&puzzle).starts_with("the rules have no solution, whatever is given, because of: "));
    assert_eq!(patient().conflict(&puzzle).unwrap().unwrap().constraints(), puzzle.rules().constraints());
    assert!(suggestions(&puzzle).is_empty());
}

#[test]
fn a_solvable_puzzle_has_no_conflict_and_a_unique_one_needs_no_repair() {
    assert_eq!(Verifier::new().conflict(&puzzle(HARD)).unwrap(), None);
    assert_eq!(Verifier::new().conflict(&puzzle(&".".repeat(81))).unwrap(), None);
    assert!(suggestions(&puzzle(HARD)).is_empty());
}

/// A cell, its right digit, and the puzzle with a digit there that clashes with nothing but leaves no solution.
fn hidden_typo() -> (Cell, u8, Puzzle) {
    let good = puzzle(HARD);
    let typos = itertools::iproduct!(good.givens().filled(), 1..=9);
    let mut typos = typos.map(|((cell, right), wrong)| (cell, right, good.with_given(cell, wrong).unwrap()));
    typos.find(|(_, _, typo)| ninefold::clashes(typo).is_empty() && verdict(typo) == "unsolvable").unwrap()
}

#[test]
fn a_hidden_typo_is_found_and_mended() {
    let (cell, right, typo) = hidden_typo();
    assert!(checked_conflict(&typo).contains(&cell.to_string()));
    let wrong = typo.givens().get(cell).unwrap();
    assert!(suggestions(&typo).contains(&format!("change {cell} from {wrong} to {right}")));
    checked_conflict(&puzzle(".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."));
}

#[test]
fn a_dropped_clue_is_among_the_suggestions() {
    let dropped = puzzle("........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58");
    assert!(suggestions(&dropped).contains(&"add 5 at r6c3".to_owned()));
}

#[test]
fn large_boards_are_diagnosed_too() {
    let digit = |cell: Cell| ((cell.row() % 4 * 4 + cell.row() / 4 + cell.column()) % 16 + 1) as u8;
    let givens: Vec<u8> =
        all_cells(16).map(|cell| if (cell.row() * 3 + cell.column()) % 5 == 1 { 0 } else { digit(cell) }).collect();
    let good = Puzzle::new(Grid::from_cells(&givens).unwrap()).unwrap();
    let typo = good.with_given(Cell::new(0, 0), 2).unwrap();
    checked_conflict(&typo);
    assert!(suggestions(&typo).contains(&"change r1c1 from 2 to 1".to_owned()));
}

#[test]
fn running_out_of_time_is_admitted() {
    let hurried = Verifier::new().timeout(Duration::ZERO);
    let conflict = hurried.conflict(&puzzle(&format!("{:.<81}", ".2345678..9................1"))).unwrap().unwrap();
    assert!(!conflict.is_minimal() && conflict.to_string().contains("cut short"));
    assert!(!hurried.suggest(&puzzle(&".".repeat(81))).unwrap().is_complete());
}

fn any_small_board() -> impl Strategy<Value = Puzzle> {
    let digits = prop::collection::vec(prop_oneof![3 => Just(0), 1 => 1..=4_u8], 16);
    (digits, 0..4, 2..9_u32).prop_map(|(digits, variant, sum)| {
        let classic = Rules::classic(4).unwrap();
        let rules = match variant {
            0 => classic,
            1 => classic.with_constraints([Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}]).unwrap(),
            2 => classic.with_constraints([Constraint::Cage(Cage::new(sum, all_cells(4).skip(5).take(2)))]).unwrap(),
            _ => Rules::jigsaw("aaabcabbccdbcddd".as_bytes()).unwrap(),
        };
        Puzzle::with_rules(Grid::from_cells(&digits).unwrap(), rules).unwrap()
    })
}

fn swapped(puzzle: &Puzzle, pairs: impl IntoIterator<Item = (usize, usize)>) -> Puzzle {
    let mut cells = puzzle.givens().cells().to_vec();
    pairs.into_iter().for_each(|(one, other)| cells.swap(one, other));
    Puzzle::with_rules(Grid::from_cells(&cells).unwrap(), puzzle.rules().clone()).unwrap()
}

/// The puzzle after each slip: a given moved by one cell, two neighbours swapped, two rows or two columns swapped.
fn slips(puzzle: &Puzzle) -> [Vec<Puzzle>; 4] {
    let size = puzzle.size();
    let neighbours =
        (0..size * size).flat_map(|at| [(at, at + 1), (at, at + size)]).filter(|pair| pair.1 < size * size);
    let is_move = |&(one, other): &(usize, usize)| [one, other].iter().any(|&at| puzzle.givens().cells()[at] == 0);
    let (moves, swaps): (Vec<_>, Vec<_>) = neighbours.partition(is_move);
    let lines = |across: usize, along: usize| {
        let pairs = (0..size).cartesian_product(0..size).filter(|(a, b)| a < b);
        pairs
            .map(|(a, b)| swapped(puzzle, (0..size).map(|at| (a * across + at * along, b * across + at * along))))
            .collect_vec()
    };
    let cells = |pairs: Vec<(usize, usize)>| pairs.into_iter().map(|pair| swapped(puzzle, [pair])).collect_vec();
    [cells(moves), cells(swaps), lines(size, 1), lines(1, size)]
}

fn assert_repairs_are_all_there_are(puzzle: &Puzzle) {
    let (size, before) = (puzzle.size(), verdict(puzzle));
    let changes = all_cells(size).flat_map(|cell| (0..=size as u8).map(move |digit| (cell, digit)));
    let singles = changes
        .filter(|&(cell, _)| before == if puzzle.givens().get(cell).is_some() { "unsolvable" } else { "multiple" })
        .map(|(cell, digit)| puzzle.with_given(cell, digit).unwrap())
        .filter(|changed| verdict(changed) == "unique")
        .collect_vec();
    let undone =
        slips(puzzle).concat().into_iter().filter(|changed| before != "unique" && verdict(changed) == "unique");
    let expected =
        singles.iter().cloned().chain(undone).map(|mended| mended.to_string()).sorted().dedup().collect_vec();

    let suggestions = patient().suggest(puzzle).unwrap();
    assert!(suggestions.repairs().is_sorted_by_key(Repair::changes));
    let is_set = |repair: &&Repair| repair.puzzle().givens().clue_count() > puzzle.givens().clue_count() + 1;
    let (sets, others): (Vec<&Repair>, Vec<&Repair>) = suggestions.repairs().iter().partition(is_set);
    assert_eq!(others.iter().map(|repair| repair.puzzle().to_string()).sorted().collect_vec(), expected);
    assert_eq!(sets.len(), usize::from(before == "multiple" && singles.is_empty()));
    for set in sets {
        assert_eq!(ninefold::verify(set.puzzle()).unwrap(), Verdict::Unique(set.solution().clone()));
        set.changes().iter().for_each(|&(cell, _)| {
            assert_eq!(verdict(&set.puzzle().with_given(cell, 0).unwrap()), "multiple");
        });
    }
}

/// Of that many typos of each kind that leave a puzzle not unique, the true repair is always offered. Returns those for
/// which it is not the first though the solution is stated, each by its kind and number.
fn true_repairs_that_come_later(generator: Generator, count: usize) -> Vec<String> {
    let (made, mut later) = (generator.generate(count).unwrap(), Vec::new());
    for (kind, name) in ["move", "swap", "rows", "columns"].into_iter().enumerate() {
        let typos = made.iter().cycle().enumerate().filter_map(|(turn, made)| {
            let slips = slips(made.puzzle()).into_iter().nth(kind).unwrap();
            let typo = slips.get(turn * 7919 % slips.len().max(1))?.clone();
            (verdict(&typo) != "unique").then_some((made, typo))
        });
        for (number, (made, typo)) in typos.take(count).enumerate() {
            assert!(patient().suggest(&typo).unwrap().repairs().iter().any(|repair| repair.puzzle() == made.puzzle()));
            let suggestions = patient().suggest_towards(&typo, Some(made.solution()), Symmetry::None).unwrap();
            if suggestions.ranked(Some(made.solution()))[0].puzzle() != made.puzzle() {
                later.push(format!("{name} {number}"));
            }
        }
    }
    later
}

#[test]
fn the_true_repair_of_a_typo_comes_first() {
    assert_eq!(true_repairs_that_come_later(Generator::new(1), 20).join(", "), "");
}

#[test]
#[ignore = "slow"]
fn the_true_repair_comes_first_for_200_typos_of_each_kind() {
    let generators =
        [Generator::new(2), Generator::new(3).symmetry(Symmetry::Rotate180), Generator::new(4).clues(36..=40)];
    let later = generators.map(|generator| true_repairs_that_come_later(generator, 200).join(", "));
    assert_eq!(later, ["move 50, move 116, move 126, move 130, move 139, columns 49", "", "move 73, move 146"]);
}

#[test]
fn a_stated_solution_leads_back_from_several_typos() {
    let Verdict::Unique(solution) = ninefold::verify(&puzzle(HARD)).unwrap() else { panic!() };
    let first = |line: String| {
        let suggestions = patient().suggest_towards(&puzzle(&line), Some(&solution), Symmetry::None).unwrap();
        suggestions.ranked(Some(&solution))[0].clone()
    };
    let twice = first(HARD.replace("3.85", "3.15").replace("4...9", "4...2"));
    assert_eq!(twice.to_string(), "change r2c8 from 1 to 8, r9c9 from 2 to 9");
    assert_eq!(first(HARD.replace("73", "..").replace("85", "..")).solution(), &solution);
    assert_eq!(first(HARD.replace("3.85", "38.5")).to_string(), "move 8 from r2c7 to r2c8");
    assert_eq!(first(HARD.replace("73", "37")).to_string(), "swap 3 at r7c8 and 7 at r7c9");
}

#[test]
fn clues_are_added_in_symmetric_sets_and_none_is_missed() {
    for (symmetry, dropped) in
        [(Symmetry::Rotate180, 1), (Symmetry::Mirror, 1), (Symmetry::Rotate90, 1), (Symmetry::Rotate180, 4)]
    {
        let made = Generator::new(5).symmetry(symmetry).generate(1).unwrap().remove(0);
        let orbits = made.puzzle().givens().filled().take(dropped).flat_map(|(cell, _)| symmetry.orbit(cell, 9));
        let thinned = orbits.fold(made.puzzle().clone(), |rest, cell| rest.with_given(cell, 0).unwrap());
        let suggestions = patient().suggest_towards(&thinned, None, symmetry).unwrap();
        assert!(suggestions.is_complete() && !suggestions.repairs().is_empty());
        assert!(suggestions.repairs().iter().all(|repair| symmetry.holds_for(repair.puzzle().givens())));
        assert!(dropped > 1 || suggestions.repairs().iter().any(|repair| repair.puzzle() == made.puzzle()));
    }
}

#[test]
fn no_repair_of_a_nine_by_nine_is_missed() {
    for line in [hidden_typo().2.to_string(), HARD.replace("4...9", "4...."), HARD.replace("73", "..")] {
        assert_repairs_are_all_there_are(&puzzle(&line));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn diagnoses_match_brute_force(puzzle in any_small_board()) {
        if verdict(&puzzle) == "unsolvable" {
            checked_conflict(&puzzle);
        } else {
            prop_assert_eq!(Verifier::new().conflict(&puzzle).unwrap(), None);
        }
        assert_repairs_are_all_there_are(&puzzle);
    }
}

#[test]
fn diagnoses_match_brute_force_under_every_kind_of_constraint() {
    let mut named = 0;
    for (seed, kind) in (0..).zip(KINDS.iter().cycle().take(2 * KINDS.len())) {
        let noise =
            (0..600).map(|at| xxhash_rust::xxh3::xxh3_64_with_seed(&u32::to_le_bytes(at), seed) as u8).collect_vec();
        let board = board_with(&mut arbitrary::Unstructured::new(&noise), (2, 2), &[kind, kind]).unwrap();
        let (cell, digit) = (Cell::new(noise[0] % 4, noise[1] % 4), noise[2] % 4 + 1);
        let thinned =
            all_cells(4).skip(seed as usize % 2).step_by(2).fold(board, |rest, cell| rest.with_given(cell, 0).unwrap());
        let typo = thinned.with_given(cell, digit).unwrap();
        if let Some(conflict) = patient().conflict(&typo).unwrap() {
            checked_conflict(&typo);
            named += conflict.constraints().len();
        }
        assert_repairs_are_all_there_are(&typo);
    }
    assert!(named > 0);
}

#[test]
#[ignore = "needs the reference data"]
fn every_awkward_grid_is_diagnosed() {
    let table = std::fs::read_to_string(data("awkward.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let board = puzzle(&row[..81].replace('0', "."));
        match verdict(&board) {
            "unsolvable" => _ = checked_conflict(&board),
            "multiple" => assert!(!suggestions(&board).is_empty(), "{row}"),
            _ => {}
        }
    }
}
