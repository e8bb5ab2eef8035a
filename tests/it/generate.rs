//! Generating and minimising: every option is held to its promise.

use crate::support::{ninefold, puzzle, run};
use itertools::Itertools;
use ninefold::internal::SimdLevel;
use ninefold::{
    Cage, Cell, Constraint, Engine, GenerateError, Generator, Grid, Level, Puzzle, Rules, Symmetry, Technique,
    Verifier, rate,
};
use snapbox::{assert_data_eq, str};
use std::time::Duration;

const FULL: &str = "123456789457189236689237145214573698376918452598624371731892564842365917965741823";

/// By SAT alone, which has no part in carving.
fn is_unique(puzzle: &Puzzle) -> bool {
    Verifier::new().engines([Engine::Sat]).verify(puzzle).unwrap().verdict().name() == "unique"
}

fn is_minimal(puzzle: &Puzzle) -> bool {
    is_unique(puzzle) && puzzle.givens().filled().all(|(cell, _)| !is_unique(&puzzle.with_given(cell, 0).unwrap()))
}

fn output(args: &str) -> String {
    let (status, out, err) = run(ninefold(args.split(' ')));
    assert_eq!(status, 0, "{args}: {err}");
    out
}

/// The puzzles of a seeded run, once they have been read back and found unique.
fn generated(count: usize, options: &str) -> Vec<Puzzle> {
    let out = output(format!("generate --seed 1 -n {count} --format jsonl {options}").trim_end());
    let puzzles: Vec<Puzzle> = out.lines().map(|line| line.parse().unwrap()).collect();
    assert!(puzzles.len() == count && puzzles.iter().all(is_unique) && puzzles.iter().all_unique(), "{options}");
    puzzles
}

fn clues(puzzle: &Puzzle) -> usize {
    puzzle.givens().clue_count()
}

#[test]
fn a_seed_makes_the_same_puzzles_for_good() {
    let runs = ["-n 2", "--level hard --symmetry rotate180", "--clues 21", "--size 6", "--diagonals", "--size 12"];
    assert_data_eq!(
        runs.map(|options| output(&format!("generate --seed 9 {options}"))).concat(),
        str![[r#"
...4..1.2.4.8...5....63..9..7....3..45.......8.69.....7.1....8.....279......9..4.
..5.4.7....9.75.86...9...2..61..4.5..27....499.........1.2..4.57...8......2......
59.....4.6..95...7.27......3....1.629...6...371.2....9......39.4...19..6.5.....74
.15....4....5.93..8....6...........1.2..........85...6..6..8.3...27.....5......19
6....5.4.3.......152.4...13.........
{"givens":".....9.....21....3..........7.8..9.1.....6..85......2.....6..1.85......4..7....8.","diagonals":true}
....1.4....5........67..9.2.3...48.A...2.B..C.....7..5..86...3.A..2.....7BA...12......58........3.......759..2...6.....C.C..BA9.1....64..3.8..B.

"#]]
    );
}

#[test]
fn threads_engines_and_count_do_not_change_what_a_seed_makes() {
    let long = output("generate --seed 5 -n 300 -j 1 --engines native");
    for options in ["-n 300 -j 4 --engines crook", "-n 40 -j 3", "-n 5 --engines sat"] {
        assert!(long.starts_with(&output(&format!("generate --seed 5 {options}"))), "{options}");
    }
    assert!(!long.starts_with(&output("generate --seed 6")));
    assert_ne!(output("generate"), output("generate"));
}

#[test]
fn the_simd_level_does_not_change_what_a_seed_makes() {
    let made =
        |simd| Generator::new(3).verifier(Verifier::new().engines([Engine::Native]).simd(simd)).generate(80).unwrap();
    assert!(SimdLevel::available().into_iter().map(made).all_equal());
}

#[test]
fn different_requests_with_one_seed_share_no_grid() {
    let made = [Level::Easy, Level::Medium].map(|level| Generator::new(1).level(level).generate(20).unwrap());
    assert!(made.iter().flatten().map(|made| made.solution()).all_unique());
}

#[test]
fn levels_and_ratings_are_those_that_rate_gives() {
    for level in Level::ALL {
        for made in generated(4, &format!("--level {level}")) {
            assert_eq!(rate(&made).unwrap().level(), *level);
        }
    }
    for (range, low, high) in [("2.6-3.0", 26, 30), ("4.2", 42, 42), ("7.5-8.5", 75, 85)] {
        for made in generated(3, &format!("--rating {range}")) {
            assert!((low..=high).contains(&rate(&made).unwrap().er().unwrap().tenths()), "{range}");
        }
    }
}

#[test]
fn clue_counts_stay_in_range() {
    for (options, range) in [("30-35", 30..=35), ("21", 21..=21), ("80", 80..=80), ("33 --symmetry rotate90", 33..=33)]
    {
        assert!(
            generated(3, &format!("--clues {options}")).iter().all(|made| range.contains(&clues(made))),
            "{options}"
        );
    }
    assert_eq!(generated(60, "--clues 40-42").iter().map(clues).unique().count(), 3);
    for made in generated(3, "--clues 30-32 --level hard") {
        assert!((30..=32).contains(&clues(&made)) && rate(&made).unwrap().level() == Level::Hard);
    }
}

#[test]
fn every_symmetry_holds() {
    for symmetry in Symmetry::ALL {
        for options in ["--level easy", "--size 6"] {
            let made = generated(5, &format!("--symmetry {symmetry} {options}"));
            assert!(made.iter().all(|made| symmetry.holds_for(made.givens())), "{symmetry}");
        }
    }
}

#[test]
fn minimal_puzzles_need_every_clue() {
    for options in ["", "--level easy", "--clues 28", "--size 6 --diagonals"] {
        assert!(generated(3, &format!("--minimal {options}")).iter().all(is_minimal), "{options}");
    }
    for made in generated(3, "--minimal --symmetry rotate180") {
        assert!(is_minimal(&made) && Symmetry::Rotate180.holds_for(made.givens()));
    }
}

#[test]
fn a_technique_is_needed() {
    for technique in [Technique::NakedSingle, Technique::XWing, Technique::XyWing, Technique::UniqueRectangle] {
        for made in generated(2, &format!("--technique {technique}")) {
            let rating = rate(&made).unwrap();
            assert!(rating.techniques().contains(&technique) && rating.level() < Level::Diabolical, "{technique}");
        }
    }
}

#[test]
fn other_sizes_and_rules_survive_being_printed() {
    for size in [4, 6, 8, 12] {
        assert_eq!(generated(2, &format!("--size {size}"))[0].rules(), &Rules::classic(size).unwrap());
    }
    assert_eq!(clues(&generated(1, "--size 25 --clues 400")[0]), 400);
    assert_eq!(generated(2, "--box 3x2")[0].rules(), &Rules::boxes(3, 2).unwrap());
    assert_eq!(generated(2, "--diagonals")[0].rules().constraints(), crate::boards::DIAGONALS[0]);
    let unfillable = Generator::new(1).rules(Rules::jigsaw("aaabacbbccdbcddd".as_bytes()).unwrap());
    assert!(matches!(unfillable.generate(1), Err(GenerateError::Impossible(_))));
    let jigsaw = Rules::jigsaw("aaabcabbccdbcddd".as_bytes()).unwrap();
    let made = Generator::new(1).rules(jigsaw.clone()).generate(1).unwrap().remove(0);
    assert!(made.puzzle().rules() == &jigsaw && ninefold::internal::is_solution(made.puzzle(), made.solution()));
}

#[test]
fn a_range_may_be_open_at_one_end() {
    assert!(generated(3, "--clues -23").iter().all(|puzzle| clues(puzzle) <= 23));
    assert!(generated(3, "--clues 60-").iter().all(|puzzle| clues(puzzle) >= 60));
    let level = |puzzle: &Puzzle| ninefold::rate(puzzle).unwrap().level();
    assert!(generated(3, "--rating -1.5").iter().all(|puzzle| level(puzzle) == Level::Easy));
    assert!(generated(3, "--rating 7-").iter().all(|puzzle| level(puzzle) == Level::Diabolical));
}

#[test]
fn impossible_requests_are_refused_at_once() {
    for (options, words) in [
        ("--clues 10-16", "fewer than 17 clues"),
        ("--clues 81", "at most 80 clues"),
        ("--clues 30-25", "backwards"),
        ("--clues 26-27 --symmetry rotate90", "rotate90 symmetry"),
        ("--level easy --technique x-wing", "no puzzle is easy and needs x-wing"),
        ("--level hard --rating 7-8", "no puzzle is hard and rates from 7.0 to 8.0"),
        ("--rating 3.1", "no puzzle rates 3.1"),
        ("--rating 1.8-1.9", "no puzzle rates from 1.8 to 1.9"),
        ("--technique direct-claiming", "a simpler technique"),
        ("--rating 10-", "cannot be told apart"),
        ("--clues -16", "fewer than 17 clues"),
        ("--rating 11-12", "cannot be told apart"),
        ("--rating 3 --size 6", "classic 9x9"),
        ("--technique cage-sum", "killer cages"),
        ("--size 7", "no boxes"),
        ("--size 4 --level hard", "never harder than"),
    ] {
        let (status, out, err) = run(ninefold(format!("generate {options}").split(' ')));
        assert!(status == 2 && out.is_empty() && err.contains(words), "{options}: {err}");
    }
}

#[test]
fn hopeless_requests_end() {
    let hasty = Generator::new(1).verifier(Verifier::new().timeout(Duration::from_millis(400)));
    for generator in [hasty.clone().clues(17..=17), hasty.variant(ninefold::Variant::Jigsaw).clues(0..=3)] {
        assert!(matches!(generator.generate(1), Err(GenerateError::Hopeless(_))));
    }
    // 288 full grids, with one of 16 cells blank.
    let (status, out, err) = run(ninefold("generate --size 4 --clues 15 -n 5000 --engines native".split(' ')));
    assert!(status == 2 && err.contains("no more such puzzles"), "{err}");
    assert_eq!((out.lines().count(), out.lines().unique().count()), (288 * 16, 288 * 16));
}

#[test]
fn minimize_leaves_only_needed_clues_of_the_same_puzzle() {
    let out = output(&format!("minimize {FULL}"));
    assert_data_eq!(
        &out,
        str![[r#"
.23.....94...8.2.......7.4...4.7369..7..1......8.24................65..79.5....23

"#]]
    );
    let left = puzzle(out.trim_end());
    assert!(is_minimal(&left) && ninefold::internal::is_solution(&left, &FULL.parse().unwrap()));
    assert_eq!(output(&format!("minimize {left}")), out);
    assert_ne!(output(&format!("minimize {FULL} --seed 2")), out);
    let symmetric = puzzle(output(&format!("minimize {FULL} --symmetry rotate180")).trim_end());
    assert!(is_unique(&symmetric) && Symmetry::Rotate180.holds_for(symmetric.givens()) && clues(&symmetric) < 40);
    let (stray, digit) =
        FULL.parse::<Grid>().unwrap().filled().find(|&(cell, _)| symmetric.givens().get(cell).is_none()).unwrap();
    let lopsided = symmetric.with_given(stray, digit).unwrap();
    assert_eq!(output(&format!("minimize {lopsided} --symmetry rotate180")).trim_end(), symmetric.to_string());
}

#[test]
fn minimize_keeps_its_place_for_records_that_are_not_unique() {
    let input = format!("{}\n{:.<81}\n{}\n{FULL}\n", ".".repeat(81), "11", &FULL[1..]);
    let summary = run(ninefold(["minimize", "--summary", "--format", "csv"]).stdin(input.clone())).1;
    assert_eq!(summary, "total,unique,multiple,unsolvable,invalid,undecided,removed\n4,1,1,1,1,0,56\n");
    let (status, out, _) = run(ninefold(["minimize"]).stdin(input));
    assert_eq!(status, 1);
    assert_data_eq!(
        out,
        str![[r#"
multiple: only a unique puzzle can be minimised
unsolvable: only a unique puzzle can be minimised
invalid: line 3, column 1: 80 cells, expected 81 for a 9x9 grid (a cell is missing; runs of blanks are easy to miscount)
.23.....94...8.2.......7.4...4.7369..7..1......8.24................65..79.5....23

"#]]
    );
}

#[test]
fn minimize_uses_and_keeps_the_rules() {
    let full: Grid = FULL.parse().unwrap();
    let pair = |index: u8| [0, 1].map(|step| Cell::new(index / 4, index % 4 * 2 + step));
    let cages =
        (0..36).map(pair).map(|cells| Cage::new(cells.iter().flat_map(|&c| full.get(c)).map(u32::from).sum(), cells));
    let killer = Puzzle::with_rules(
        full.clone(),
        Rules::classic(9).unwrap().with_constraints(cages.into_iter().map(Constraint::Cage)).unwrap(),
    )
    .unwrap();
    let left: Puzzle = run(ninefold(["minimize"]).stdin(killer.to_json())).1.parse().unwrap();
    assert!(left.rules() == killer.rules() && is_minimal(&left) && clues(&left) < 17);

    let hurried =
        Verifier::new().timeout(Duration::ZERO).minimize([&puzzle(FULL)], Symmetry::None, 0).remove(0).unwrap();
    assert!(!hurried.is_finished() && is_unique(hurried.puzzle()));
}
