//! One grid, drawn in every way, and with every kind of ink that must not be misread.

use super::{PUZZLE, SOLUTION, cells, corner, digits, file, grid, lines, readings, records, rules, text, titled};
use itertools::{Itertools, iproduct};
use ninefold::{Cage, Cell, Constraint, NamedRule, ReadOptions};

fn only(page: &str) -> String {
    readings(file::of_pages(&[page])).into_iter().exactly_one().unwrap_or_else(|all| format!("{:?}", all.collect_vec()))
}

fn each_cell(draw: impl Fn(f64, f64) -> String) -> String {
    cells().map(|(x, y)| draw(x, y) + "\n").collect()
}

fn each_box(draw: impl Fn(usize, usize) -> String) -> String {
    iproduct!([100, 190, 280], [100, 190, 280]).map(|(x, y)| draw(x, y) + "\n").collect()
}

#[test]
fn a_grid_reads_the_same_however_its_lines_are_drawn() {
    let boxes = each_box(|x, y| format!("2 w {x} {y} 90 90 re S"));
    let pieces = |at: f64, width: f64| {
        (0..90).map(|piece| format!("{0} {at} 3 {width} re {at} {0} {width} 3 re f", 100 + 3 * piece)).join(" ")
    };
    let ways = [
        ("strokes", lines()),
        ("thin rectangles", rules(|at, width| format!("100 {at} 270 {width} re f {at} 100 {width} 270 re f"))),
        ("many pieces", rules(pieces)),
        ("a rectangle a cell", each_cell(|x, y| format!("1 g 0.5 w {x} {y} 30 30 re B")) + &boxes),
        ("cells apart", each_cell(|x, y| format!("0.5 w {} {} 28 28 re S", x + 1.0, y + 1.0))),
        (
            "white cells on black",
            "99 99 272 272 re f 1 g\n".to_owned() + &each_cell(|x, y| format!("{} {} 29 29 re f", x + 0.5, y + 0.5)),
        ),
        ("rings", each_cell(|x, y| format!("{x} {y} 30 30 re {} {} 29 29 re f*", x + 0.5, y + 0.5))),
        (
            "one figure with holes",
            "99 99 272 272 re\n".to_owned() + &each_cell(|x, y| format!("{} {} 29 29 re", x + 0.5, y + 0.5)) + "f*",
        ),
        ("dotted cells", format!("q [1 2] 0 d {} Q {boxes}", each_cell(|x, y| format!("0.5 w {x} {y} 30 30 re S")))),
        ("grey cells", format!("0.7 G {} 0 G {boxes}", each_cell(|x, y| format!("2 w {x} {y} 30 30 re S")))),
        (
            "tinted boxes",
            each_box(|x, y| format!("{} g {x} {y} 90 90 re f", if (x + y) % 20 == 0 { 0.9 } else { 1.0 })) + &lines(),
        ),
        ("a title's box on top", lines() + "100 370 270 30 re S"),
        ("a double frame and a border", lines() + "97 97 276 276 re S 20 20 560 560 re S"),
    ];
    for (way, lines) in ways {
        assert_eq!(only(&format!("q {lines} Q {}", digits(PUZZLE))), PUZZLE, "{way}");
    }
    assert_eq!(only(&format!("0 0 600 600 re f 1 g 1 G {}", grid(PUZZLE))), PUZZLE, "white on black");
}

#[test]
fn a_grid_reads_the_same_however_its_digits_are_set() {
    let row = |(row, digits): (usize, &[u8])| {
        let digits = String::from_utf8_lossy(digits).replace('.', " ");
        format!("BT /F 18 Tf 19.992 Tc 5.004 Tw 110 {} Td ({digits}) Tj ET\n", corner(row, 0).1 + 9.0)
    };
    let dots =
        cells().zip(PUZZLE.chars()).map(|((x, y), sign)| text(x + 10.0, y + 9.0, 18.0, &sign.to_string())).join("");
    let ways = [
        ("a run a row", PUZZLE.as_bytes().chunks(9).enumerate().map(row).collect()),
        ("overprinted", format!("{0} 1 0 0 1 0.3 0 cm {0}", digits(PUZZLE))),
        ("filled and stroked", format!("2 Tr {}", digits(PUZZLE))),
        ("dots for blanks", dots),
        ("zeros for blanks", digits(&PUZZLE.replace('.', "0"))),
    ];
    for (way, digits) in ways {
        assert_eq!(only(&(lines() + &digits)), PUZZLE, "{way}");
    }
}

#[test]
fn a_turned_page_or_grid_is_read_upright() {
    for turn in ["0 1 -1 0 600 0", "-1 0 0 -1 600 600", "0 -1 1 0 0 600"] {
        assert_eq!(only(&format!("{turn} cm {}", titled("No. 4", PUZZLE))), PUZZLE, "{turn}");
    }
    for degrees in [90, 180, 270] {
        let file = file::of_streams(
            &[file::stream("", grid(PUZZLE).as_bytes())],
            &format!("/Rotate {degrees}"),
            b"null".to_vec(),
        );
        assert_eq!(readings(file), [PUZZLE], "{degrees}");
    }
    let page = format!("{} -0.5 0 0 -0.5 620 620 cm {}", grid(PUZZLE), grid(SOLUTION));
    let stated = records(file::of_pages(&[page]))
        .iter()
        .map(|record| record.stated_solution().unwrap().unwrap().to_string())
        .collect_vec();
    assert_eq!(stated, [SOLUTION]);
}

#[test]
fn what_a_reader_cannot_see_is_not_read() {
    let six = text(110.0, 349.0, 18.0, "6");
    let hidden = [
        ("white on white", format!("1 g {six}")),
        ("invisible", format!("3 Tr {six}")),
        ("transparent", format!("/Clear gs {six}")),
        ("clipped away", format!("200 200 10 10 re W n {six}")),
        ("clipped by a shape", format!("100 100 m 370 100 l 370 370 l 360 370 l h W n {six}")),
        ("covered", format!("{six} 1 g 103 343 24 24 re f")),
        ("covered in halves", format!("{six} 1 g 103 343 12 24 re f 115 343 12 24 re f")),
        ("a white line", "1 G 105 345 m 125 365 l S".into()),
    ];
    for (way, ink) in hidden {
        assert_eq!(only(&format!("{} q {ink} Q", grid(PUZZLE))), PUZZLE, "{way}");
    }
    let covered = format!("{} 1 g 90 90 290 290 re f 0 g {}", grid(SOLUTION), grid(PUZZLE));
    assert_eq!(only(&covered), PUZZLE);
    let patched = format!("{} 1 g 133 343 24 24 re f 0 g {}", grid(PUZZLE), text(140.0, 349.0, 18.0, "9"));
    assert_eq!(only(&patched), PUZZLE.replacen('3', "9", 1), "a misprint stays one");
}

#[test]
fn other_ink_withholds_the_verdict() {
    let marks = [
        ("100 100 m 370 370 l S", "a line at"),
        ("0.7 G 8 w 115 235 m 205 235 l S", "a line at r5c1"),
        ("0.8 g 130 220 30 30 re f", "shading at r5c2"),
        ("0.8 g 136 226 18 18 re f", "a shape at r5c2"),
        ("157 235 m 157 239 163 239 163 235 c 163 231 157 231 157 235 c f", "r5c"),
        ("158 227 4 16 re f", "thick lines"),
        (&text(132.0, 242.0, 7.0, "12"), "small digits at r5c2"),
        (&text(143.0, 232.0, 7.0, "5"), "small digits at r5c2"),
        (&text(157.0, 232.0, 8.0, "X"), "r5c"),
        (&format!("0 0 1 rg {}", text(110.0, 349.0, 18.0, "6")), "digits in a second colour at r1c1"),
        (&(text(140.0, 378.0, 12.0, "15") + &text(80.0, 231.0, 12.0, "7")), "numbers or signs around the grid"),
        (&text(138.0, 378.0, 12.0, "15"), "numbers or signs around the grid"),
        (&text(100.0, 70.0, 10.0, "too many to spell out: 17 choices"), "17 choices"),
        ("2 w 130 220 m 130 250 l S", "thick lines that mark out neither boxes nor regions"),
        (&text(100.0, 500.0, 12.0, "Anti-knight Sudoku"), "speaks of anti-knight Sudoku"),
        (&text(100.0, 70.0, 10.0, "Neighbouring digits must differ by at least 5."), "must differ by at least 5"),
    ];
    for (ink, words) in marks {
        let reading = only(&format!("q {ink} Q {}", grid(PUZZLE)));
        assert!(reading.starts_with("page 1: not read: ") && reading.contains(words), "{ink}: {reading}");
    }
}

#[test]
fn a_grid_that_cannot_be_read_whole_is_refused() {
    let pages = [
        (format!("1 0 0 1 0 -130 cm {}", grid(PUZZLE)), "runs off its page"),
        (format!("0 129 600 400 re W n {}", grid(PUZZLE)), "8 rows and 9 columns"),
        (format!("90 175 205 200 re W n {}", grid(PUZZLE)), "cut off"),
        (format!("{} 1 g 133 343 24 13 re f", grid(PUZZLE)), "r1c2 is partly covered"),
        (format!("{} 0.95 g {}", grid(PUZZLE), text(110.0, 349.0, 18.0, "6")), "very faint"),
        (grid(PUZZLE) + &text(140.0, 349.0, 18.0, "7"), "r1c2 holds"),
        (lines(), "the grid is empty"),
        (digits(PUZZLE), "no whole grid of lines"),
    ];
    for (page, words) in pages {
        let reading = only(&page);
        assert!(reading.starts_with("page 1: ") && reading.contains(words), "{words}: {reading}");
    }
}

#[test]
fn digits_are_told_by_shape_where_the_font_has_no_characters_or_wrong_ones() {
    let recoded = |first: u8, shift: u8| {
        let code =
            |digit: char| digit.to_digit(10).map_or('.', |digit| char::from(first + (digit as u8 - 1 + shift) % 9));
        digits(&String::from_iter(PUZZLE.chars().map(code)))
    };
    for digits in [recoded(b'a', 0).replace("/F", "/H"), recoded(b'1', 8).replace("/F", "/G")] {
        let record = records(file::of_pages(&[lines() + &digits])).remove(0);
        assert_eq!(record.puzzle().unwrap().to_string(), PUZZLE);
        assert_eq!(record.picture_reading().unwrap().to_string(), PUZZLE);
    }
    let ring = "110 355 m 110 365 120 365 120 355 c 120 345 110 345 110 355 c \
                112 355 m 112 362 118 362 118 355 c 118 348 112 348 112 355 c f*";
    for mark in ["108 347 m 122 347 l 115 363 l f", ring] {
        let record = records(file::of_pages(&[lines() + &recoded(b'a', 0).replace("/F", "/H") + mark])).remove(0);
        assert!(record.puzzle().unwrap_err().reason().starts_with("the picture is in doubt"));
        assert_eq!(record.doubtful(), [Cell::new(0, 0)]);
    }
}

#[test]
fn a_dashed_outline_with_a_small_sum_is_a_cage() {
    let (outline, sum) = ("q [2 2] 0 d 0.5 w 103 223 54 24 re S Q ", text(104.0, 241.0, 7.0, "9"));
    let record = records(file::of_pages(&[grid(PUZZLE) + outline + &sum])).remove(0);
    let cage = Constraint::Cage(Cage::new(9, [Cell::new(4, 0), Cell::new(4, 1)]));
    assert_eq!(record.puzzle().unwrap().rules().constraints(), [cage]);
    let inward = records(file::of_pages(&[grid(PUZZLE) + outline + &text(107.0, 237.0, 9.0, "9")])).remove(0);
    assert_eq!(inward.puzzle(), record.puzzle());
    assert!(only(&(grid(PUZZLE) + outline)).contains("a cage with no sum"));
    assert!(only(&(grid(PUZZLE) + outline + &text(104.0, 241.0, 7.0, "9+"))).contains("small print"));
    let open = "[2 2] 0 d 0.5 w 157 223 m 103 223 l 103 247 l 157 247 l S ";
    assert!(only(&(grid(PUZZLE) + open + &sum)).contains("not read: a line at r5c1 r5c2"));
}

#[test]
fn grids_come_in_reading_order_with_their_page_and_title() {
    let placed = |(x, y, number): (i32, i32, i32), below: bool| {
        let title = text(100.0, if below { 80.0 } else { 380.0 }, 16.0, &format!("No. {number}"));
        format!("q 0.6 0 0 0.6 {x} {y} cm {title} {} Q\n", grid(PUZZLE))
    };
    for below in [false, true] {
        let page = [(250, 50, 4), (0, 250, 1), (0, 50, 3), (250, 250, 2)].map(|place| placed(place, below)).concat();
        let found = records(file::of_pages(&[text(100.0, 300.0, 30.0, "A cover"), page]));
        let expected = (1..=4).map(|number| (Some(2), Some(format!("No. {number}"))));
        assert_eq!(found.iter().map(|record| (record.page(), record.id())).collect_vec(), expected.collect_vec());
    }
}

#[test]
fn a_rule_on_an_earlier_page_withholds_any_verdict_but_unique() {
    let (cover, sparse) = (text(100.0, 300.0, 30.0, "Anti-Knight Sudoku"), PUZZLE.replace('9', "."));
    let read = readings(file::of_pages(&[cover, grid(PUZZLE), grid(&sparse.replace('8', "."))]));
    assert_eq!(read[0], PUZZLE);
    assert!(read[1].starts_with("page 3: not read: an earlier page speaks of anti-knight Sudoku"), "{}", read[1]);
}

#[test]
fn the_usual_sign_of_a_rule_asks_for_that_rule() {
    let shaded = |is_shaded: fn(usize, usize) -> bool| {
        let places = iproduct!(0..9, 0..9).filter(|&(row, column)| is_shaded(row, column));
        places.map(|(row, column)| corner(row, column)).map(|(x, y)| format!("0.8 g {x} {y} 30 30 re f\n")).join("")
    };
    let signs = [
        (shaded(|row, column| row == column || row + column == 8), NamedRule::Diagonals),
        ("0.6 G 100 100 m 370 370 l 370 100 m 100 370 l S".into(), NamedRule::Diagonals),
        (shaded(|row, column| row % 4 > 0 && column % 4 > 0), NamedRule::Windoku),
    ];
    for (ink, rule) in signs {
        let page = format!("q {ink} Q {}", grid(PUZZLE));
        assert!(only(&page).contains("not read: what is drawn in the grid speaks of"), "{}", only(&page));
        let file = std::io::Cursor::new(file::of_pages(&[page]));
        let record = ReadOptions::new().rule(rule).read("a.pdf", file).unwrap().next().unwrap().unwrap();
        assert_eq!(record.puzzle().unwrap().to_string(), PUZZLE);
    }
    assert!(only(&format!("q {} Q {}", shaded(|row, column| row == column), grid(PUZZLE))).contains("shading at"));
}

#[test]
fn a_tilted_grid_is_never_passed_over() {
    for (cosine, sine) in [(0.9998, 0.02), (0.966, 0.259)] {
        let page = format!("{cosine} {sine} -{sine} {cosine} 100 0 cm {}", grid(PUZZLE));
        let read = readings(file::of_pages(&[page, grid(PUZZLE)]));
        assert!(read.len() == 2 && (read[0] == PUZZLE || read[0].starts_with("page 1: ")), "{sine}: {read:?}");
    }
}

#[test]
fn a_picture_on_a_sideways_page_is_turned_with_it() {
    // Black lines on white, 12 pixels to a cell.
    let pixels = Vec::from_iter(iproduct!(0..109, 0..109).map(|(y, x)| if x % 12 * (y % 12) == 0 { 0 } else { 255 }));
    let picture = file::stream("/Subtype/Image/Width 109/Height 109/ColorSpace/DeviceGray/BitsPerComponent 8", &pixels);
    let page = format!("q 300 0 0 300 85 85 cm /X Do Q {}", grid(PUZZLE));
    for keys in ["", "/Rotate 90", "/Rotate 180"] {
        let read = readings(file::of_streams(&[file::stream("", page.as_bytes())], keys, picture.clone()));
        assert!(read[0].contains("a picture behind the grid"), "{keys}: {read:?}");
    }
}

#[test]
fn a_curve_that_runs_far_off_the_page_is_painted_only_where_it_shows() {
    let far = "9".repeat(30) + ".0";
    let page = format!("{} 200 200 m {far} {far} -{far} {far} 210 210 c S", digits(PUZZLE));
    assert!(only(&page).contains("no whole grid of lines"));
}

/// Rows of text in a font whose signs are all as wide.
fn typed(rows: &[String]) -> String {
    let signs =
        (0..).zip(rows).flat_map(|(row, signs)| (0..).zip(signs.chars()).map(move |(at, sign)| (row, at, sign)));
    let at = |(row, at, sign): (u8, u8, char)| {
        text(20.0 + 6.5 * f64::from(at), 500.0 - 13.0 * f64::from(row), 10.0, &sign.to_string())
    };
    signs.map(at).collect()
}

#[test]
fn a_typed_grid_is_read_if_nothing_else_stands_in_it() {
    let bordered = |line: &str| {
        let text = crate::format::drawn(line, ".", " ", ["| ", " | ", " |"], "+-------+-------+-------+");
        text.lines().map(String::from).collect_vec()
    };
    for rows in [crate::format::rows(PUZZLE, "0", ""), crate::format::rows(PUZZLE, ".", " "), bordered(PUZZLE)] {
        assert_eq!(only(&typed(&rows)), PUZZLE, "{rows:?}");
    }
    for sign in ["|", "<"] {
        let mut rows = crate::format::rows(PUZZLE, ".", " ");
        rows[4].replace_range(1..2, sign);
        assert!(only(&typed(&rows)).starts_with("page 1: "), "{sign}");
    }
    let crossed = typed(&crate::format::rows(PUZZLE, ".", " ")) + "10 520 m 150 380 l S";
    assert!(only(&crossed).starts_with("page 1: "));
    let answers = [
        typed(&crate::format::rows(SOLUTION, ".", "")),
        typed(&bordered(SOLUTION)),
        typed(&[format!("1. {SOLUTION}")]),
        digits(SOLUTION) + &each_box(|x, y| format!("{x} {y} 90 90 re S")),
    ];
    for (way, page) in answers.into_iter().enumerate() {
        let record = records(file::of_pages(&[grid(PUZZLE), page])).into_iter().exactly_one().unwrap();
        assert_eq!(record.stated_solution().unwrap().unwrap().to_string(), SOLUTION, "{way}");
    }
}

#[test]
fn squared_paper_and_lists_to_tick_off_are_no_puzzles() {
    let squared = iproduct!(0..14, 0..20).map(|(x, y)| format!("{} {} 15 15 re S", 50 + 15 * x, 50 + 15 * y)).join(" ");
    let numbers = cells().zip(1..).map(|((x, y), number)| text(x + 5.0, y + 9.0, 14.0, &number.to_string())).join("");
    let listed = grid(PUZZLE) + &text(170.0, 85.0, 10.0, "1  2  3  4  5  6  7  8  9");
    assert_eq!(readings(file::of_pages(&[squared, lines() + &numbers, listed])), [PUZZLE]);
}

#[test]
fn a_title_may_stand_at_the_margin() {
    for (x, y) in [(20.0, 380.0), (40.0, 358.0)] {
        let record = records(file::of_pages(&[text(x, y, 12.0, "Puzzle 7") + &grid(PUZZLE)])).remove(0);
        assert_eq!((record.id().as_deref(), record.puzzle().is_ok()), (Some("Puzzle 7"), true));
    }
}
