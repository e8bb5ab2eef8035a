mod boards;
mod general;
mod parts;
mod variants;

use super::{nine, search, solve, solve_at};
use crate::native::backtrack;
use crate::puzzle::{Cage, Cell, Constraint, Digits, Grid, Puzzle, Rules};
use crate::search::{Answer, Query};
use boards::Boards;
use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::Arc;
use std::time::Duration;

const NEEDS_A_GUESS: &str = ".9.7..86..31..5.2.8.6........7.5...6...3.7...5...1.7........1.9.2.6..35..54..8.7.";

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() }
}

fn classic(line: &str) -> Puzzle {
    Puzzle::new(line.parse().unwrap()).unwrap()
}

fn empty(rules: Rules) -> Puzzle {
    Puzzle::with_rules(Grid::from_cells(&vec![0; rules.size().pow(2)]).unwrap(), rules).unwrap()
}

fn general(puzzle: &Puzzle, limit: u64, first_restart: u64) -> Answer {
    let bounds = search::Bounds { solutions: limit, guesses: u64::MAX, first_restart };
    search::solve(puzzle, bounds, &Query::up_to(limit).deadline())
}

/// Ten seconds turns a search that has lost its way into a failure rather than a hang.
fn up_to(limit: u64) -> Query {
    Query { timeout: Some(Duration::from_secs(10)), ..Query::up_to(limit) }
}

#[track_caller]
fn assert_answer(puzzle: &Puzzle, answer: &Answer, count: u64) {
    assert_eq!((answer.count, answer.gave_up), (count, false), "{puzzle:?}");
    let solutions: Vec<&Grid> = answer.solutions.iter().flatten().collect();
    assert_eq!(solutions.len() as u64, count.min(2));
    assert!(count < 2 || solutions[0] != solutions[1]);
    for solution in solutions {
        assert_eq!(solution.clue_count(), puzzle.size().pow(2));
        assert!(puzzle.givens().filled().all(|(cell, digit)| solution.get(cell) == Some(digit)));
        let filled = Puzzle::with_rules(solution.clone(), puzzle.rules().clone()).unwrap();
        assert_eq!(backtrack::solve(&filled, &Query::up_to(1)).count, 1, "{solution} for {puzzle:?}");
    }
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let between = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let between = [None];
    between.into_iter().flatten().chain([Level::baseline(), best]).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn counts_as_backtracking_does_under_any_rules(seed: u64, size in 4..=12usize) {
        let puzzle = Boards::new(seed).any_puzzle(size);
        let count = backtrack::solve(&puzzle, &Query::up_to(300)).count;
        assert_answer(&puzzle, &solve(&puzzle, &up_to(300)), count);
        // With a first restart at 0, there is a restart after every solution and every contradiction.
        assert_answer(&puzzle, &general(&puzzle, 300, 0), count);
    }

    #[test]
    fn unused_digits_cost_a_sparse_jigsaw_no_solution(
        trades in proptest::collection::vec((0..25usize, 0..25usize), 2..8),
        givens in proptest::collection::vec((0..25usize, 1..=3u8), 1..4),
    ) {
        let mut regions: Vec<usize> = (0..25).map(|cell| cell / 5).collect();
        trades.into_iter().for_each(|(a, b)| regions.swap(a, b));
        let give = |puzzle: Puzzle, (cell, digit)| puzzle.with_given(Cell::at(cell, 5), digit).unwrap();
        let puzzle = givens.into_iter().fold(empty(Rules::jigsaw(&regions).unwrap()), give);
        assert_answer(&puzzle, &general(&puzzle, 500, 1), backtrack::solve(&puzzle, &Query::up_to(500)).count);
    }

    #[test]
    fn both_searches_count_a_classic_grid_alike_at_every_level(seed: u64, givens in 22..40usize) {
        let mut boards = Boards::new(seed);
        let solution = boards.solution(&Rules::NINE).unwrap();
        let puzzle = Puzzle::new(boards.givens(&solution, givens)).unwrap();
        let answer = solve(&puzzle, &up_to(200));
        assert_answer(&puzzle, &answer, general(&puzzle, 200, 1).count);
        for level in levels() {
            prop_assert_eq!(&solve_at(&puzzle, &up_to(200), level), &answer);
        }
    }
}

#[test]
fn counts_every_small_grid() {
    let latin_squares = Rules::boxes(1, 4).unwrap();
    let four = Rules::classic(4).unwrap();
    for (rules, count) in [
        (four.clone(), 288),
        (four.with_constraints([Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}]).unwrap(), 48),
        (latin_squares, 576),
    ] {
        let puzzle = empty(rules);
        assert_answer(&puzzle, &solve(&puzzle, &up_to(u64::MAX)), count);
        assert_answer(&puzzle, &general(&puzzle, u64::MAX, 0), count);
    }
}

#[test]
fn counts_thousands_exactly_and_stops_at_the_limit() {
    let puzzle = classic(".1....7.....3..2...7...........71...6......4.3........4..5....3.2..8...........6.");
    for (limit, count) in [(1, 1), (2, 2), (10_105, 10_105), (u64::MAX, 10_106)] {
        assert_answer(&puzzle, &solve(&puzzle, &up_to(limit)), count);
        assert_answer(&puzzle, &general(&puzzle, limit, 1), count);
    }
}

#[test]
fn guesses_only_where_the_paper_does() {
    let by_sets = classic(".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8");
    let outcome = |puzzle| general(&puzzle, 2, search::FIRST_RESTART);
    assert!(matches!(outcome(by_sets), Answer { count: 1, effort: 0, .. }));
    assert!(matches!(outcome(classic(NEEDS_A_GUESS)), Answer { count: 1, effort: 1.., .. }));
}

#[test]
fn a_grid_that_stalls_the_quick_way_is_handed_over() {
    let stalls =
        |puzzle: &Puzzle| nine::solve(puzzle.as_nine().unwrap(), 2, &up_to(2).deadline(), Level::new()).is_err();
    let sparse = [
        (".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........", 0),
        ("......................4..2.35.4.....2.....4.........3.14..5....52.314......2..3..", 0),
        ("............1.................531.4......435...1..2........3.1....41.............", 0),
        ("........1.....1.2.1....................2.3.1..........2..3......1......3.3.4.....", 2),
        ("..................14....3.24.................21.34.............3..12..4..........", 2),
        (".5..........................42...13.1.3...42.........5......3........5.2..5......", 0),
        (".......15........4.......3.2...3..413.1....5...4..............2.....2...4.....3..", 0),
    ];
    for (line, count) in sparse {
        let answer = solve(&classic(line), &up_to(2));
        assert_answer(&classic(line), &answer, count);
        assert!(answer.effort < 1500, "{line} took {} guesses", answer.effort);
    }
    assert!(sparse.iter().any(|(line, _)| stalls(&classic(line))));
}

#[test]
fn clashing_givens_have_no_solution() {
    for size in [4, 9, 16] {
        let first = empty(Rules::classic(size).unwrap()).with_given(Cell::new(0, 0), 1).unwrap();
        for second in [Cell::new(0, 3), Cell::new(3, 0), Cell::new(1, 1)] {
            let puzzle = first.with_given(second, 1).unwrap();
            assert_eq!(solve(&puzzle, &up_to(2)), Answer::default());
        }
    }
}

#[test]
fn rules_that_cannot_be_met_have_no_solution() {
    let pair = [Cell::new(0, 0), Cell::new(5, 5)];
    let caged = [0, 2, 18, u32::MAX].map(|sum| Rules::NINE.with_constraints([Constraint::Cage(Cage::new(sum, pair))]));
    let unmarked = Rules::NINE.with_constraints([Constraint::Marks {
        digits: (0..81).map(|cell| if cell == 40 { Digits::NONE } else { Digits::all(9) }).collect(),
    }]);
    for rules in caged.into_iter().chain([unmarked]) {
        assert_eq!(solve(&empty(rules.unwrap()), &up_to(2)), Answer::default());
    }
}

#[test]
fn fills_empty_boards_of_every_size() {
    for rules in (4..=25).filter_map(|size| Rules::classic(size).ok()) {
        let puzzle = empty(rules.with_constraints([Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}]).unwrap());
        assert_answer(&puzzle, &solve(&puzzle, &up_to(2)), 2);
    }
}

#[test]
fn refutes_an_impossible_jigsaw_once_for_all_digits() {
    // The first region is the top row but for one cell, which must then equal the cell below its neighbour...
    let mut regions: Vec<usize> = (0..81).map(|cell| cell / 9).collect();
    regions.swap(8, 16);
    let possible = empty(Rules::jigsaw(&regions).unwrap());
    assert_answer(&possible, &solve(&possible, &up_to(2)), 2);
    // ...and now the cell below itself.
    regions.swap(16, 17);
    let impossible = empty(Rules::jigsaw(&regions).unwrap());
    assert!(matches!(solve(&impossible, &up_to(2)), Answer { count: 0, gave_up: false, effort: 0..500, .. }));
}

#[test]
fn decides_killers_without_givens_in_few_guesses() {
    for seed in 0..10 {
        let mut boards = Boards::new(seed);
        let solution = boards.solution(&Rules::NINE).unwrap();
        let puzzle =
            empty(Rules::NINE.with_constraints(boards.cages(&solution, 4).into_iter().map(Constraint::Cage)).unwrap());
        let answer = solve(&puzzle, &up_to(2));
        assert_answer(&puzzle, &answer, answer.count.max(1));
        assert!(answer.count == 2 || answer.solutions[0] == Some(solution));
        assert!(answer.effort < 1000, "{puzzle:?} took {} guesses", answer.effort);
    }
}

#[test]
fn a_cage_with_too_many_combinations_to_list_is_still_obeyed() {
    let cage = Cage::new(150, (0..12).map(|step| Cell::new(2 * step, step)));
    let puzzle = empty(Rules::classic(25).unwrap().with_constraints([Constraint::Cage(cage)]).unwrap());
    assert_answer(&puzzle, &solve(&puzzle, &up_to(2)), 2);
}

#[test]
fn gives_up_when_time_runs_out_or_it_is_cancelled() {
    let timed = Query { timeout: Some(Duration::from_millis(5)), ..Query::up_to(u64::MAX) };
    let cancelled = Query { cancel: Some(Arc::new(true.into())), ..Query::up_to(u64::MAX) };
    for (size, query) in itertools::iproduct!([9, 16], [timed, cancelled]) {
        assert!(solve(&empty(Rules::classic(size).unwrap()), &query).gave_up);
    }
}
