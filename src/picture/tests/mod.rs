//! Drawn and distorted puzzles are read as drawn, or get no verdict. `NINEFOLD_ROUNDS=50` draws 50 times as many.

mod camera;
mod damage;
mod games;
mod press;
mod variants;

use super::{Reading, digit, read};
use camera::{Chance, photo};
use image::{DynamicImage, RgbImage, imageops};
use itertools::iproduct;
use press::{BLACK, Colour, Page, Type, WHITE, fonts};

const PUZZLE: &str = "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";
const ENTRIES: &str = "..4........5...................................1...............8.................";
const ORIGIN: (f32, f32) = (0.0, 0.0);
const BLUE: Colour = [40, 90, 200];

/// The givens, if the picture gets a verdict, and otherwise why it does not.
fn outcome(picture: &RgbImage) -> Result<String, String> {
    match &read(picture)[..] {
        [reading] => givens(reading),
        readings => Err(format!("{} grids", readings.len())),
    }
}

fn givens(reading: &Reading) -> Result<String, String> {
    let seen = reading.grid.as_ref()?;
    match &seen.doubt {
        None if seen.unread.is_empty() => Ok(seen.symbols.iter().map(|symbol| symbol.unwrap_or('.')).collect()),
        doubt => Err(format!("{doubt:?} {:?} {:?}", seen.doubtful, seen.unread)),
    }
}

fn rounds() -> usize {
    std::env::var("NINEFOLD_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

/// Digits at random. They clash all over, so a reader that leant on the rules would change them.
fn misprinted(chance: &mut Chance) -> String {
    (0..81).map(|_| if chance.below(3) == 0 { char::from(b'1' + chance.below(9) as u8) } else { '.' }).collect()
}

/// The first round must be read. Later ones, and harsh ones, may ask instead.
fn assert_read(picture: &RgbImage, puzzle: &str, must_be_read: bool, case: usize) {
    match outcome(picture) {
        Ok(read) => assert_eq!(read, puzzle, "case {case}"),
        Err(why) if must_be_read => panic!("case {case}: {why}"),
        Err(why) => println!("case {case} asks: {why}"),
    }
}

#[test]
fn screenshots_are_read_with_their_misprints() {
    // Paper, lines, digits and highlight.
    let themes: [[Colour; 4]; 3] = [
        [WHITE, [120, 130, 150], BLACK, [220, 230, 245]],
        [[18, 18, 22], [90, 90, 100], [230, 230, 230], [45, 50, 70]],
        [[30, 120, 200], WHITE, WHITE, [20, 90, 150]],
    ];
    for case in 0..8 * rounds() {
        let chance = &mut Chance::new(case);
        let (puzzle, [paper, lines, colour, highlight]) = (misprinted(chance), themes[case % 3]);
        let mut page = Page::new((9, 9), chance.between(32.0, 70.0), chance.between(0.1, 1.0), paper);
        let chosen = chance.below(81);
        let is_lit = |index: &usize| case % 2 == 0 && (index / 9 == chosen / 9 || index % 9 == chosen % 9);
        (0..81).filter(is_lit).for_each(|index| page.fill(index, highlight));
        page.rule(ORIGIN, (3, 3), lines, case % 5 < 3);
        page.digits(ORIGIN, &puzzle, Type { font: fonts()[case % 8], size: chance.between(0.5, 0.85), colour });
        assert_read(&page.picture, &puzzle, case < 8, case);
    }
}

fn printed(puzzle: &str, font: usize, cell: f32, chance: &mut Chance) -> Page {
    let mut page = Page::new((9, 9), cell, 1.0, WHITE);
    page.rule(ORIGIN, (3, 3), BLACK, true);
    page.digits(ORIGIN, puzzle, Type { font: fonts()[font], size: chance.between(0.6, 0.85), colour: BLACK });
    page
}

#[test]
fn photos_are_read_in_any_turn_with_their_misprints() {
    for case in 0..4 * rounds() {
        let chance = &mut Chance::new(case);
        let puzzle = misprinted(chance);
        let page = printed(&puzzle, case % 7, 44.0, chance);
        assert_read(&photo(&page.picture, case % 4, 0.8, chance), &puzzle, case < 4, case);
    }
}

#[test]
fn bad_photos_are_never_misread() {
    for case in 0..6 * rounds() {
        let chance = &mut Chance::new(case);
        let puzzle = misprinted(chance);
        let mut page = printed(&puzzle, case % 8, chance.between(16.0, 36.0), chance);
        let mut place = || (chance.between(0.0, 9.0), chance.between(0.0, 9.0));
        let (from, to) = (place(), place());
        match case % 3 {
            0 => page.line((0.0, from.1), (9.0, to.1), 0.06, [150; 3]),
            1 => page.line(from, from, 1.0 + to.0 / 5.0, if case % 2 == 0 { WHITE } else { [200, 150, 130] }),
            _ => {}
        }
        assert_read(&photo(&page.picture, case % 4, chance.between(0.5, 2.0), chance), &puzzle, false, case);
    }
}

#[test]
fn other_sizes_are_read_with_their_boxes() {
    let large =
        String::from_iter((0..256).map(|at| if at % 7 < 2 { char::from(b"123456789ABCDEFG"[at % 16]) } else { '.' }));
    for (puzzle, boxes) in
        [("...4....2..34.12", (2, 2)), ("62.5.3......5...3..6..2....3463.6...", (3, 2)), (&large, (4, 4))]
    {
        let readings = read(&Page::plain(puzzle, boxes, |_| {}).picture);
        assert_eq!(givens(&readings[0]).as_deref(), Ok(puzzle));
        assert_eq!(readings[0].grid.as_ref().unwrap().boxes, Some(boxes));
    }
}

#[test]
fn a_piece_of_a_grid_is_no_smaller_grid() {
    let whole = Page::plain(PUZZLE, (3, 3), |_| {}).picture;
    for (across, down) in [(9, 7), (6, 6), (8, 8)] {
        let piece = imageops::crop_imm(&whole, 0, 0, 50 + 40 * across, 50 + 40 * down).to_image();
        assert!(outcome(&piece).is_err(), "{across} by {down}");
    }
}

#[test]
fn the_grids_of_a_page_come_in_order() {
    let mut page = Page::new((19, 19), 26.0, 0.5, WHITE);
    let chance = &mut Chance::new(0);
    let puzzles = [(0.0, 0.2), (10.0, 0.0), (0.0, 10.0)].map(|corner| {
        let puzzle = misprinted(chance);
        page.rule(corner, (3, 3), BLACK, true);
        page.digits(corner, &puzzle, Type::default());
        Ok(puzzle)
    });
    assert_eq!(Vec::from_iter(read(&page.picture).iter().map(givens)), puzzles);
}

#[test]
fn a_keypad_beside_the_grid_is_no_second_grid() {
    let mut page = Page::new((9, 14), 40.0, 0.5, WHITE);
    page.rule(ORIGIN, (3, 3), BLACK, true);
    page.digits(ORIGIN, PUZZLE, Type::default());
    page.rule((3.0, 10.5), (1, 3), BLACK, true);
    // Each key shows where its pencil mark goes.
    for (key, digit) in iproduct!(0..9u8, 0..9u8) {
        let at = |key: u8, third: u8| f32::from(key) + (f32::from(third) + 0.5) / 3.0;
        let place = (3.0 + at(key % 3, digit % 3), 10.5 + at(key / 3, digit / 3));
        page.symbol(place, char::from(b'1' + digit), Type { size: 0.24, ..Type::default() });
    }
    assert_read(&page.picture, PUZZLE, true, 0);
}

#[test]
fn a_lone_glyph_is_its_digit_or_nothing() {
    for (font, symbol) in iproduct!(fonts(), "1234567890AXe+".chars()) {
        let mut page = Page::new((1, 1), 60.0, 0.2, WHITE);
        page.symbol((0.5, 0.5), symbol, Type { font, ..Type::default() });
        let expected = symbol.to_digit(10);
        assert_eq!(digit(&DynamicImage::from(page.picture).into_luma8()).map(u32::from), expected, "{symbol}");
    }
}

#[test]
fn pictures_of_nothing_hold_no_grid() {
    let chance = &mut Chance::new(0);
    for (width, height) in [(0, 0), (1, 1), (2000, 1), (32, 900), (200, 200)] {
        let noise = RgbImage::from_fn(width, height, |_, _| [chance.below(256) as u8; 3].into());
        assert!(read(&noise).is_empty());
        assert_eq!(digit(&DynamicImage::from(noise).into_luma8()), None);
    }
}
