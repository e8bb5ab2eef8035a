//! Generated variants: their levels, their looks, and what a seed makes.

use crate::support::{ninefold, run};
use itertools::{Itertools, iproduct};
use ninefold::{
    Cell, Constraint, GenerateError, Generated, Generator, Level, NamedRule, Puzzle, Rules, Symmetry, Technique,
    Variant, Verifier, rate,
};
use serde_json::{Value, json};
use snapbox::{assert_data_eq, str};
use std::collections::BTreeSet;

const LEVELS: [Level; 3] = [Level::Easy, Level::Medium, Level::Hard];

fn generator(variant: Variant) -> Generator {
    Generator::new(1).variant(variant).verifier(Verifier::new().threads(1))
}

fn puzzles(generator: Generator, count: usize) -> Vec<Puzzle> {
    generator.generate(count).unwrap().iter().map(|made| made.puzzle().clone()).collect()
}

fn output(options: &str) -> String {
    let (status, out, err) = run(ninefold(format!("generate {options}").split(' ')));
    assert_eq!(status, 0, "{options}: {err}");
    out
}

fn is_unique(puzzle: &Puzzle) -> bool {
    Verifier::new().verify(puzzle).unwrap().verdict().name() == "unique"
}

fn assert_rated(made: &Generated, level: Level) {
    let rated = rate(made.puzzle()).map(|rating| rating.level());
    assert_eq!((rated, made.level()), (Ok(level), Some(level)), "{}", made.puzzle().to_json());
}

fn gap(one: Cell, other: Cell) -> (isize, isize) {
    (other.row() as isize - one.row() as isize, other.column() as isize - one.column() as isize)
}

fn is_connected(cells: &[Cell]) -> bool {
    let mut reached = BTreeSet::from([cells[0]]);
    for (_, &cell) in iproduct!(cells, cells) {
        if reached.iter().any(|&other| matches!(gap(cell, other), (0, 1 | -1) | (1 | -1, 0))) {
            reached.insert(cell);
        }
    }
    reached.len() == cells.len()
}

/// The cells of each cage, or of each line from its bulb.
fn shapes(puzzle: &Puzzle) -> Vec<Vec<Cell>> {
    let cells = |constraint: &Constraint| match constraint {
        Constraint::Cage(cage) => Some(cage.cells().to_vec()),
        Constraint::Thermo { cells } => Some(cells.clone()),
        Constraint::Arrow { bulb, cells } => Some([&bulb[..], cells].concat()),
        _ => None,
    };
    puzzle.rules().constraints().iter().filter_map(cells).collect()
}

fn regions(puzzle: &Puzzle) -> Vec<Vec<Cell>> {
    let labelled = puzzle.rules().regions().unwrap().iter().zip(puzzle.geometry().cells().collect_vec());
    labelled.into_group_map().into_values().collect()
}

fn are_symmetric(shapes: &[Vec<Cell>], symmetry: Symmetry, size: usize) -> bool {
    let last = size - 1;
    let image = |cell: &Cell| match (symmetry, cell.row(), cell.column()) {
        (Symmetry::Rotate180, row, column) => (last - row, last - column),
        (Symmetry::Rotate90, row, column) => (column, last - row),
        (Symmetry::Mirror, row, column) => (row, last - column),
        (Symmetry::Flip, row, column) => (last - row, column),
        (Symmetry::Diagonal, row, column) => (column, row),
        (Symmetry::Antidiagonal, row, column) => (last - column, last - row),
        (_, row, column) => (row, column),
    };
    let all = |place: &dyn Fn(&Cell) -> (usize, usize)| {
        BTreeSet::from_iter(shapes.iter().map(|cells| BTreeSet::from_iter(cells.iter().map(place))))
    };
    all(&image) == all(&|cell| (cell.row(), cell.column()))
}

#[test]
fn each_variant_is_made_at_each_level_and_rate_agrees() {
    for (variant, level) in iproduct!(Variant::ALL, LEVELS) {
        assert_rated(&generator(variant).level(level).generate(1).unwrap()[0], level);
    }
}

#[test]
#[ignore = "takes minutes"]
fn each_variant_is_made_at_each_level_under_each_rule() {
    for (variant, &level) in iproduct!(Variant::ALL, Level::ALL) {
        let count = if level <= Level::Hard { 20 } else { 2 };
        generator(variant).level(level).generate(count).unwrap().iter().for_each(|made| assert_rated(made, level));
    }
    for (variant, rule, level) in iproduct!(Variant::ALL, NamedRule::ALL, LEVELS) {
        let rules = rule.add_to(Rules::classic(9).unwrap()).unwrap();
        match generator(variant).rules(rules).level(level).generate(1) {
            Ok(made) => assert_rated(&made[0], level),
            Err(GenerateError::Impossible(_)) if (variant, rule) == (Variant::Jigsaw, NamedRule::DisjointGroups) => {}
            Err(why) => panic!("{level} {variant} under {rule}: {why}"),
        }
    }
}

#[test]
fn a_seed_makes_the_same_variants_for_good() {
    let digest = |options: String| {
        let rows = output(&format!("--seed 9 -j 1 {options}"));
        let puzzle: Puzzle = rows.parse().unwrap();
        format!("{options}: {:016x}\n", xxhash_rust::xxh3::xxh3_64(puzzle.to_json().as_bytes()))
    };
    let others =
        ["--variant killer --level hard --symmetry rotate180", "--variant jigsaw --size 7", "--rule anti-king"];
    let runs = Variant::ALL.map(|variant| format!("--variant {variant} --level medium"));
    assert_data_eq!(
        runs.into_iter().chain(others.map(String::from)).map(digest).join(""),
        str![[r#"
--variant killer --level medium: 01bb3e9e5066b76b
--variant jigsaw --level medium: 1d173e6cfeeefa70
--variant thermo --level medium: 92af67d72913301f
--variant arrow --level medium: 5c5405cdaaa2db36
--variant kropki --level medium: 0c90deb9715e7ed5
--variant sandwich --level medium: b1a239387ec657c3
--variant samurai --level medium: 053774bdfa3fecba
--variant killer --level hard --symmetry rotate180: cc059f73f916afc9
--variant jigsaw --size 7: 84850e91b2e8c3a9
--rule anti-king: 63400b3db5950f83

"#]]
    );
}

#[test]
fn threads_engines_and_count_do_not_change_the_variants_of_a_seed() {
    let long = output("--variant killer --seed 5 -n 8 -j 1 --engines native");
    assert!(long.lines().all_unique() && long.starts_with(&output("--variant killer --seed 5 -n 5 -j 3")));
}

#[test]
fn cages_cover_the_grid_in_connected_pieces_of_two_to_five_cells() {
    let at_levels = LEVELS.map(|level| (level, Symmetry::None));
    for (level, symmetry) in Symmetry::ALL.iter().map(|&symmetry| (Level::Medium, symmetry)).chain(at_levels) {
        let killer = puzzles(generator(Variant::Killer).level(level).symmetry(symmetry), 1).remove(0);
        let cages = shapes(&killer);
        assert!(cages.iter().all(|cage| (2..=5).contains(&cage.len()) && is_connected(cage)), "{cages:?}");
        assert!(cages.concat().into_iter().sorted().eq(killer.geometry().cells()), "{cages:?}");
        assert!(are_symmetric(&cages, symmetry, 9), "{symmetry}: {cages:?}");
        assert!(level == Level::Easy || killer.givens().clue_count() == 0);
    }
}

#[test]
fn regions_are_connected_compact_and_irregular() {
    for (size, symmetry) in iproduct!(4..=9, [Symmetry::None, Symmetry::Rotate180]) {
        let jigsaws = generator(Variant::Jigsaw).rules(Variant::Jigsaw.board(size).unwrap()).symmetry(symmetry);
        let jigsaw = puzzles(jigsaws, 1).remove(0);
        let extent =
            |cells: &Vec<Cell>| [Cell::row, Cell::column].map(|of| cells.iter().copied().map(of).unique().count());
        let regions = regions(&jigsaw);
        assert!(regions.iter().all(|cells| is_connected(cells) && extent(cells).iter().all(|&side| side <= 5)));
        assert!(regions.iter().map(extent).filter(|[height, width]| height * width == size).count() <= 1);
        assert!(are_symmetric(&regions, symmetry, size) && symmetry.holds_for(jigsaw.givens()), "{regions:?}");
    }
}

#[test]
fn the_smallest_jigsaw_is_made_with_any_symmetry() {
    for &symmetry in Symmetry::ALL {
        let jigsaws = generator(Variant::Jigsaw).rules(Rules::classic(4).unwrap()).symmetry(symmetry);
        let jigsaw = puzzles(jigsaws, 1).remove(0);
        assert!(symmetry.holds_for(jigsaw.givens()), "{symmetry}");
        assert!(symmetry != Symmetry::Mirror || are_symmetric(&regions(&jigsaw), symmetry, 4));
    }
}

#[test]
fn a_classic_row_has_the_level_that_rate_gives_however_it_was_found() {
    for options in ["-n 40", "-n 3 --level extreme", "-n 3 --level diabolical", "-n 9 --rating 2-3", "-n 3 --diagonals"]
    {
        for line in output(&format!("--seed 2 --format jsonl {options}")).lines() {
            let (row, puzzle): (Value, Puzzle) = (serde_json::from_str(line).unwrap(), line.parse().unwrap());
            assert_eq!(row["level"], json!(rate(&puzzle).ok().map(|rating| rating.level().name())), "{options}");
        }
    }
}

#[test]
fn lines_share_no_cell_never_cross_and_turn_gently() {
    let symmetries = [Symmetry::None, Symmetry::Rotate90, Symmetry::Mirror];
    for (variant, symmetry) in iproduct!([Variant::Thermo, Variant::Arrow], symmetries) {
        for puzzle in puzzles(generator(variant).level(Level::Easy).symmetry(symmetry), 2) {
            let lines = shapes(&puzzle);
            assert!(lines.concat().len() >= 20 && lines.concat().iter().all_unique(), "{lines:?}");
            let steps = lines.iter().flat_map(|line| line.iter().copied().tuple_windows()).collect_vec();
            assert!(steps.iter().all(|&(from, to)| matches!(gap(from, to), (-1..=1, -1..=1))), "{lines:?}");
            // Steps that cross have the same middle.
            assert!(steps.iter().map(|(a, b)| (a.row() + b.row(), a.column() + b.column())).all_unique(), "{lines:?}");
            for (&a, &b, &c) in lines.iter().flat_map(|line| line.iter().tuple_windows()) {
                assert!(gap(a, b).0 * gap(b, c).0 + gap(a, b).1 * gap(b, c).1 >= 0, "{lines:?}");
            }
            assert!(are_symmetric(&lines, symmetry, 9) && symmetry.holds_for(puzzle.givens()), "{lines:?}");
        }
    }
}

#[test]
fn the_clues_of_a_variant_are_needed() {
    use Variant::*;
    for variant in [Killer, Thermo, Arrow, Kropki, Sandwich] {
        for puzzle in puzzles(generator(variant).rules(Rules::classic(6).unwrap()).level(Level::Easy), 3) {
            assert!(!is_unique(&Puzzle::new(puzzle.givens().clone()).unwrap()), "{}", puzzle.to_json());
        }
    }
}

#[test]
fn a_named_rule_holds_alone_beside_a_variant_and_in_each_grid_of_a_samurai() {
    let keeps = |rule: NamedRule, options: &str| {
        let puzzle: Puzzle = output(format!("--seed 1 -j 1 --rule {rule} {options}").trim_end()).parse().unwrap();
        assert_eq!(&rule.add_to(puzzle.rules().clone()).unwrap(), puzzle.rules(), "{rule} {options}");
    };
    for rule in NamedRule::ALL {
        keeps(rule, "--level easy");
        keeps(rule, "--variant killer --level easy");
    }
    keeps(NamedRule::Windoku, "--variant samurai --level easy");
    keeps(NamedRule::AntiKing, "--variant jigsaw");
}

#[test]
fn the_other_options_hold_for_a_variant() {
    let small = |variant| generator(variant).rules(Rules::classic(6).unwrap());
    for (variant, givens) in [(Variant::Killer, 3..=4), (Variant::Arrow, 12..=12), (Variant::Kropki, 0..=0)] {
        let made = puzzles(small(variant).clues(givens.clone()), 2);
        assert!(made.iter().all(|puzzle| givens.contains(&puzzle.givens().clue_count())), "{variant}");
    }
    for puzzle in puzzles(small(Variant::Thermo).minimal(true).symmetry(Symmetry::Mirror), 3) {
        assert!(puzzle.givens().filled().all(|(cell, _)| !is_unique(&puzzle.with_given(cell, 0).unwrap())));
    }
    let killer = puzzles(generator(Variant::Killer).technique(Technique::HouseTotal), 1).remove(0);
    assert!(rate(&killer).unwrap().techniques().contains(&Technique::HouseTotal));
}

#[test]
fn rows_have_an_id_and_the_level_and_read_back() {
    let runs = ["--variant killer --level easy", "--variant killer --level easy --size 6", "--size 6 --format jsonl"];
    let rows = runs.map(|options| output(&format!("--seed 1 -n 2 {options}"))).concat();
    let mut ids = BTreeSet::new();
    for line in rows.lines() {
        let (row, puzzle): (Value, Puzzle) = (serde_json::from_str(line).unwrap(), line.parse().unwrap());
        assert_eq!(row["level"], rate(&puzzle).unwrap().level().name());
        ids.insert(row["id"].as_str().unwrap().to_owned());
    }
    assert_eq!(ids.len(), 6);

    let table = output("--seed 1 -n 2 --variant arrow --level easy --format csv");
    assert!(table.starts_with("puzzle,solution,clues,id,level\n"), "{table}");
    let (status, out, err) = run(ninefold(["audit", "--require", "ids,solutions,labels"]).stdin(table));
    assert_eq!(status, 0, "{out}{err}");
}

#[test]
fn impossible_variants_are_refused_at_once() {
    for (options, words) in [
        ("--variant killer --size 4 --level diabolical", "4x4 killer"),
        ("--variant jigsaw --size 4 --level hard", "4x4 jigsaw"),
        ("--variant killer --size 4 --symmetry diagonal", "no such 4x4 killer"),
        ("--variant thermo --size 4 --symmetry mirror --level medium", "symmetric 4x4 thermo"),
        ("--variant samurai --size 6", "9x9 grids"),
        ("--variant killer --size 7", "no boxes"),
        ("--variant thermo --size 25", "sizes 4 to 16"),
        ("--variant jigsaw --rule disjoint-groups", "need boxes"),
        ("--variant killer --level easy --technique cage-lock", "is easy and needs cage-lock"),
        ("--variant thermo --technique wide-pointing", "has no part"),
        ("--variant killer --rating 3", "ask for a level"),
        ("--variant thermo --technique cage-sum", "killer cages"),
        ("--variant killer --size 4 --rule non-consecutive", "no full grid"),
    ] {
        let (status, out, err) = run(ninefold(format!("generate {options}").split(' ')));
        assert!(status == 2 && out.is_empty() && err.contains(words), "{options}: {err}");
    }
    let own_regions = generator(Variant::Jigsaw).rules(Rules::jigsaw(b"aaabcabbccdbcddd").unwrap());
    assert!(matches!(own_regions.generate(1), Err(GenerateError::Impossible(_))));
}
