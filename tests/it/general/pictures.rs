//! Pictures leave nothing out.

use crate::boards::{BOARDS, GENERAL_KINDS, KINDS, general_board_with};
use crate::draw::svg_labels;
use crate::support::seeded;
use arbitrary::Unstructured;
use ninefold::internal::Tone;
use ninefold::{Arrangement, Cell, Constraint, ExtraCells, Geometry, Grid, Picture, Puzzle, Rules};
use proptest::prelude::*;
use snapbox::{assert_data_eq, str};

fn blank(rules: Rules) -> Puzzle {
    Puzzle::with_rules(Grid::blank(&rules.geometry()), rules).unwrap()
}

#[test]
fn text_shows_gaps_zeros_and_extra_cells() {
    let geometry = Geometry::overlapping(4, [Cell::new(0, 0), Cell::new(2, 2)]).unwrap().with_digits(0..=3).unwrap();
    let geometry = geometry.with_extra(ExtraCells::new("shade", 3).in_rows_of(2)).unwrap();
    let geometry = geometry.with_extra(ExtraCells::new("scratch", 1).working()).unwrap();
    let givens = Grid::from_line(&geometry, "0..........................3.1..").unwrap();
    let odd = Constraint::Odd { cell: Cell::extra(0) };
    let puzzle = Puzzle::with_rules(givens, Rules::classic_on(geometry).unwrap().with_constraints([odd]).unwrap());
    assert_data_eq!(
        Picture::new(&puzzle.unwrap()).mark([Cell::extra(1)], Tone::Focus).text(false),
        str![[r#"
    1  2   3  4   5  6
  ┌──────┬──────┐
1 │ 0  · │ ·  · │
2 │ ·  · │ ·  · │
  ├──────┼──────┼──────┐
3 │ ·  · │ ·  · │ ·  · │
4 │ ·  · │ ·  · │ ·  · │
  └──────┼──────┼──────┤
5        │ ·  · │ ·  · │
6        │ ·  · │ ·  3 │
         └──────┴──────┘
shade: x1 to x3
    · [1]
    ·
scratch: x4, mere working
4x4 grids start at r1c1 r3c3
the digits are 0 to 3
the odd cell on x1

"#]]
    );
}

#[test]
fn every_cell_of_each_arrangement_is_drawn_once() {
    for arrangement in Arrangement::ALL {
        let geometry = arrangement.geometry();
        let full = Grid::from_line(&geometry, &"7".repeat(geometry.cell_count())).unwrap();
        let labels = svg_labels(&Picture::new(&blank(arrangement.rules())).filled(&full).svg());
        assert_eq!(labels.iter().filter(|label| *label == "7").count(), geometry.cell_count(), "{arrangement}");
        let text = Picture::new(&blank(arrangement.rules())).text(false);
        assert_eq!(text.matches('·').count(), geometry.cell_count(), "{arrangement}");
    }
}

#[test]
fn a_users_words_stay_text_and_many_rules_are_counted() {
    let machine = ninefold::Machine::new(vec![0], vec![0], vec![], vec![]).unwrap();
    let svg = |count: u8| {
        let named = |at: u8| {
            let segments = vec![vec![Cell::new(at / 4, at % 4)]];
            Constraint::Automaton { segments, machine: machine.clone(), name: "<b>&".into() }
        };
        Picture::new(&blank(Rules::classic(4).unwrap().with_constraints((0..count).map(named)).unwrap())).svg()
    };
    assert!(svg(1).contains("&lt;b&gt;&amp;") && !svg(1).contains("<b>"));
    assert_eq!(svg_labels(&svg(13)), ["too many to spell out: 13 state machines"]);
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn every_kind_shows_on_every_board(bytes in proptest::collection::vec(any::<u8>(), 1500)) {
        for (board, &kind) in itertools::iproduct!(BOARDS, KINDS.iter().chain(&GENERAL_KINDS)) {
            let rules = general_board_with(&mut Unstructured::new(&bytes), board, &[kind]).unwrap().rules().clone();
            // Marks may allow every digit, and then say nothing.
            let says_something = |rule: &Constraint| !matches!(rule.name(), "marks" | "candidates");
            let picture = Picture::new(&blank(rules.clone()));
            let bare = general_board_with(&mut Unstructured::new(&bytes), board, &[]).unwrap();
            svg_labels(&picture.svg());
            if rules.constraints().iter().any(says_something) {
                let bare = Picture::new(&blank(bare.rules().clone()));
                prop_assert!(picture.svg() != bare.svg() && picture.text(false) != bare.text(false), "{} on {}", kind, board);
            }
        }
    }
}
