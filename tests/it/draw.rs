//! Pictures and booklets.

use crate::support::{puzzle, seeded};
use ninefold::internal::Tone;
use ninefold::{Booklet, Cage, Cell, Constraint, Digits, Grid, Picture, Puzzle, Rules};
use proptest::prelude::*;
use quick_xml::{Reader, events::Event};
use snapbox::{assert_data_eq, str};

const SMALL: &str = "1..4..1..3..4..3";

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

fn under(rules: Rules) -> Puzzle {
    Puzzle::with_rules(SMALL.parse().unwrap(), rules).unwrap()
}

/// The text of every `<text>` element. Fails unless the document is well formed.
pub fn svg_labels(svg: &str) -> Vec<String> {
    let (mut reader, mut labels, mut depth) = (Reader::from_str(svg), Vec::new(), 0);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::Text(text) => labels.push(text.to_string()),
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(depth, 0);
    labels
}

#[test]
fn every_tone_shows_without_colour() {
    let [a, b, c, d] = cells("r1c1 r1c2 r3c2 r4c4")[..] else { unreachable!() };
    let picture = Picture::new(&puzzle(SMALL))
        .mark([a], Tone::Focus)
        .mark([b], Tone::Alternate)
        .mark([c], Tone::Placed)
        .mark([d], Tone::Wrong);
    assert_data_eq!(
        picture.text(false),
        str![[r#"
    1  2   3  4
  ┌──────┬──────┐
1 │[1](·)│ ·  4 │
2 │ ·  · │ 1  · │
  ├──────┼──────┤
3 │ · <3>│ ·  · │
4 │ 4  · │ · !3!│
  └──────┴──────┘

"#]]
    );
    assert!(picture.text(true).contains("\x1b[1;31m3\x1b[0m"));
}

#[test]
fn candidates_widen_their_column() {
    let cell = Cell::new(1, 0);
    let picture = Picture::new(&puzzle(SMALL))
        .candidates(&[Digits::from_iter([2, 3]); 16])
        .mark_candidates([(cell, 3)], Tone::Wrong)
        .mark_candidates([(cell, 4)], Tone::Placed);
    assert_data_eq!(
        picture.text(false),
        str![[r#"
    1      2    3   4
  ┌───────────┬────────┐
1 │ 1      23 │ 23  4  │
2 │ 2-3+4  23 │ 1   23 │
  ├───────────┼────────┤
3 │ 23     3  │ 23  23 │
4 │ 4      23 │ 23  3  │
  └───────────┴────────┘

"#]]
    );
}

#[test]
fn jigsaw_borders_follow_the_regions() {
    let rules =
        Rules::jigsaw("aaabacbbccdbcddd".as_bytes()).unwrap().with_constraints([Constraint::MainDiagonal {}]).unwrap();
    assert_data_eq!(
        Picture::new(&under(rules)).text(false),
        str![[r#"
    1   2   3   4
  ┌───────────┬───┐
1 │ 1   ·   · │ 4 │
  │   ┌───┬───┘   │
2 │ · │ ╲ │ 1   · │
  ├───┘   ├───┐   │
3 │ ·   3 │ ╲ │ · │
  │   ┌───┘   └───┤
4 │ 4 │ ·   ·   3 │
  └───┴───────────┘
the main diagonal holds every digit

"#]]
    );
}

#[test]
fn cages_show_their_sums_and_where_they_cross_a_box() {
    let cages = [(10, "r1c1 r1c2 r1c3 r2c2"), (3, "r3c1 r4c2"), (7, "r2c4 r3c4")];
    let rules = Rules::classic(4)
        .unwrap()
        .with_constraints(cages.map(|(sum, names)| Cage::new(sum, cells(names))).map(Constraint::Cage));
    let picture = Picture::new(&under(rules.unwrap()));
    assert_data_eq!(
        picture.text(false),
        str![[r#"
    1    2    3    4
  ┏10━━━━━━━┳━━━━┯━━━━┓
1 ┃ 1    ·  ╏ ·  │ 4  ┃
  ┠────┐    ┠────┼7───┨
2 ┃ ·  │ ·  ┃ 1  │ ·  ┃
  ┣3━━━┿━━━━╋━━━━┿╍╍╍╍┫
3 ┃ ·  │ 3  ┃ ·  │ ·  ┃
  ┠────┼────┨    └────┨
4 ┃ 4  │ ·  ┃ ·    3  ┃
  ┗━━━━┷━━━━┻━━━━━━━━━┛
cage of 3: r3c1 r4c2

"#]]
    );
    assert_eq!(svg_labels(&picture.svg())[..4], ["10", "7", "3a", "3a"]);
}

#[test]
fn a_cage_around_a_hole_has_two_outlines() {
    let ring = Cage::new(40, cells("r1c1 r1c2 r1c3 r2c1 r2c3 r3c1 r3c2 r3c3"));
    let rules = Rules::classic(9).unwrap().with_constraints([Constraint::Cage(ring)]).unwrap();
    let svg = Picture::new(&Puzzle::with_rules(Grid::from_cells(&[0; 81]).unwrap(), rules).unwrap()).svg();
    assert!(svg.contains("\"M291 9V291H9V9zM91 91V209H209V91z\""), "{svg}");
}

#[test]
fn a_booklet_keeps_titles_as_text_and_puts_solutions_at_the_back() {
    let solution: Grid = "1234341223414123".parse().unwrap();
    let mut booklet = Booklet::new("<i>Mine</i>").per_page(2);
    for _ in 0..4 {
        booklet.add("<script>", &puzzle(SMALL), Ok(&solution));
    }
    booklet.add("", &puzzle(SMALL), Err("two <b>solutions"));
    let html = booklet.html();
    assert!(["<i>", "<script", "<b>solutions"].iter().all(|tag| !html.contains(tag)));
    assert!(html.contains("4. &lt;script&gt;") && html.contains("two &lt;b&gt;solutions"));
    let boards: Vec<usize> = html.split("<section").skip(1).map(|sheet| sheet.matches("<svg").count()).collect();
    assert_eq!(boards, [2, 2, 1, 4]);
    assert_eq!(html.matches("solution p. 4").count(), 5);
}

#[test]
fn open_cells_list_their_digits_only_where_at_least_half_the_cells_are_marked() {
    let digits_drawn = |marked: usize| {
        let marks = (0..16).map(|cell| Digits::all(if cell < marked { 2 } else { 4 }));
        let empty = Grid::from_cells(&[0; 16]).unwrap();
        let rules = puzzle(SMALL)
            .rules()
            .clone()
            .with_constraints([Constraint::Marks { digits: Vec::from_iter(marks) }])
            .unwrap();
        svg_labels(&Picture::new(&Puzzle::with_rules(empty, rules).unwrap()).svg()).len()
    };
    assert_eq!([1, 7, 8, 16].map(digits_drawn), [2, 7 * 2, 8 * 2 + 8 * 4, 16 * 2]);
}

fn any_jigsaw_killer() -> impl Strategy<Value = Puzzle> {
    (4..=25_usize).prop_flat_map(|size| {
        let order = Just((0..size * size).collect::<Vec<_>>()).prop_shuffle();
        (order, prop::collection::vec(0..=size as u8, size * size)).prop_map(move |(order, digits)| {
            let cell = |&index: &usize| Cell::new((index / size) as u8, (index % size) as u8);
            let cages = order.chunks(3).take(size).map(|cells| Cage::new(cells[0] as u32, cells.iter().map(cell)));
            let rules = Rules::jigsaw(&order.iter().map(|index| index % size).collect::<Vec<_>>()).unwrap();
            Puzzle::with_rules(
                Grid::from_cells(&digits).unwrap(),
                rules.with_constraints(cages.into_iter().map(Constraint::Cage)).unwrap(),
            )
            .unwrap()
        })
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_board_draws_square_whatever_is_marked(
        puzzle in any_jigsaw_killer(),
        marks in prop::collection::vec(((0..30_u8, 0..30_u8).prop_map(|(r, c)| Cell::new(r, c)), 0..30_u8), 40),
    ) {
        let picture = Picture::new(&puzzle).mark(marks.iter().map(|mark| mark.0), Tone::Focus);
        let picture = picture.mark_candidates(marks.clone(), Tone::Wrong);
        let picture = marks.windows(2).fold(picture, |picture, ends| picture.link(ends[0], ends[1]));
        let text = picture.text(false);
        let board = text.lines().skip(1).take_while(|line| !line.starts_with(char::is_alphabetic));
        let widths: Vec<usize> = board.map(|line| line.chars().count()).collect();
        prop_assert!(widths.len() > puzzle.size() && widths.iter().all(|&width| width == widths[0]), "{text}");
        prop_assert!(!picture.svg().contains("NaN"));
        prop_assert!(svg_labels(&picture.svg()).len() >= puzzle.givens().clue_count());
    }
}
