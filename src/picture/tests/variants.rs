//! No drawn rule is passed over, on a screen or in a photo.

use super::*;

const GREY: Colour = [205; 3];

type Drawing = fn(&mut Page);

fn cage(page: &mut Page) {
    let corners = [(2.1, 0.1), (3.9, 0.1), (3.9, 0.9), (2.1, 0.9), (2.1, 0.1)];
    for (from, to) in corners.into_iter().zip(corners.into_iter().skip(1)) {
        let at = |step: u8| {
            (from.0 + (to.0 - from.0) * f32::from(step) / 11.0, from.1 + (to.1 - from.1) * f32::from(step) / 11.0)
        };
        (0..6).for_each(|dash| page.line(at(2 * dash), at(2 * dash + 1), 0.02, BLACK));
    }
    page.symbol((2.22, 0.25), '7', Type { size: 0.27, ..Type::default() });
}

fn thermometer(page: &mut Page) {
    page.line((0.5, 4.5), (0.5, 4.5), 0.75, GREY);
    page.line((0.5, 4.5), (2.5, 4.5), 0.28, GREY);
}

fn sandwich(page: &mut Page) {
    page.symbol((2.5, -0.5), '8', Type::default());
    page.symbol((-0.5, 4.5), '5', Type::default());
}

fn little_killer_at(page: &mut Page, column: f32, digit: char) {
    page.symbol((column + 0.4, -0.6), digit, Type { size: 0.5, ..Type::default() });
    page.line((column + 0.65, -0.38), (column + 0.82, -0.2), 0.05, BLACK);
}

fn little_killer(page: &mut Page) {
    little_killer_at(page, 2.0, '9');
    little_killer_at(page, 5.0, '7');
}

fn arrows(page: &mut Page) {
    for (middle, wing) in iproduct!([1.5, 6.5], [-0.18, 0.18]) {
        page.line((middle + wing, -0.6), (middle, -0.3), 0.06, BLACK);
    }
}

fn square(page: &mut Page) {
    for y in (0..=14).map(|step| 4.15 + 0.05 * step as f32) {
        page.line((1.15, y), (1.85, y), 0.08, GREY);
    }
}

fn pale_cages(page: &mut Page) {
    for (left, top) in [(2.0, 0.0), (0.0, 4.0), (6.0, 3.0)] {
        let corners = [(0.35, 0.1), (1.9, 0.1), (1.9, 0.9), (0.1, 0.9), (0.1, 0.35)].map(|(x, y)| (left + x, top + y));
        corners.windows(2).for_each(|ends| page.line(ends[0], ends[1], 0.02, [150; 3]));
        page.symbol((left + 0.18, top + 0.18), '8', Type { size: 0.22, ..Type::default() });
    }
}

const DRAWINGS: [(&str, Drawing); 23] = [
    ("pale cages", pale_cages),
    ("a cage", cage),
    ("a thermometer", thermometer),
    ("a sandwich", sandwich),
    ("a little killer", little_killer),
    ("a diagonal", |page| page.line((0.0, 0.0), (9.0, 9.0), 0.04, [150, 180, 230])),
    ("a line", |page| page.line((6.5, 3.5), (7.5, 3.5), 0.12, [120, 220, 120])),
    ("a dot", |page| page.line((2.0, 4.5), (2.0, 4.5), 0.24, BLACK)),
    ("a letter", |page| page.symbol((7.5, 4.0), 'X', Type { size: 0.36, ..Type::default() })),
    ("a circle", |page| page.line((1.5, 4.5), (1.5, 4.5), 0.76, GREY)),
    ("shaded cells", |page| [37, 43, 63].into_iter().for_each(|index| page.fill(index, GREY))),
    ("a shaded diagonal", |page| (0..9).for_each(|step| page.fill(10 * step, GREY))),
    ("regions", |page| [1.0, 4.0, 7.0].into_iter().for_each(|x| page.line((x, x), (x + 2.0, x), 0.075, BLACK))),
    ("a lone clue", |page| page.symbol((9.5, 6.5), '7', Type::default())),
    ("a lone little killer", |page| little_killer_at(page, -1.0, '4')),
    ("arrows outside", arrows),
    ("a dot on a crossing", |page| page.line((2.0, 4.0), (2.0, 4.0), 0.28, BLACK)),
    ("a hairline", |page| page.line((0.0, 0.0), (9.0, 9.0), 0.025, [150, 210, 240])),
    ("a yellow line", |page| page.line((0.5, 4.5), (1.5, 5.5), 0.1, [255, 240, 60])),
    ("a pale line through a digit", |page| page.line((3.5, 4.5), (5.5, 4.5), 0.05, [200; 3])),
    ("a pale ring", |page| {
        [(0.82, [180; 3]), (0.76, WHITE)]
            .into_iter()
            .for_each(|(width, colour)| page.line((1.5, 4.5), (1.5, 4.5), width, colour))
    }),
    ("a square", square),
    ("shading between digits", |page| [7, 8, 16, 17].into_iter().for_each(|index| page.fill(index, GREY))),
];

#[test]
fn drawn_rules_withhold_the_verdict() {
    for (case, (name, drawing)) in DRAWINGS.into_iter().enumerate() {
        let page = Page::plain(PUZZLE, (3, 3), drawing);
        let readings = read(&page.picture);
        assert!(!readings[0].grid.as_ref().unwrap().unread.is_empty(), "{name}: {:?}", givens(&readings[0]));
        for round in 0..rounds() {
            let photo = photo(&page.picture, round % 4, 0.7, &mut Chance::new(case + 100 * round));
            assert!(outcome(&photo).is_err(), "a photo of {name}, round {round}");
        }
    }
}

#[test]
fn captions_and_keypads_are_no_clues() {
    let page = Page::plain(PUZZLE, (3, 3), |page| {
        for (at, symbol) in (0..).zip("Level 7    Score 12   04:17".chars()).filter(|&(_, symbol)| symbol != ' ') {
            page.symbol((0.2 + 0.3 * at as f32, -0.5), symbol, Type { size: 0.45, ..Type::default() });
        }
        for (at, symbol) in (0..).zip('1'..='9').filter(|&(_, symbol)| symbol != '2') {
            page.symbol((0.5 + at as f32, 9.6), symbol, Type::default());
        }
    });
    assert_read(&page.picture, PUZZLE, true, 0);
}

#[test]
fn overlapping_grids_are_not_taken_apart() {
    let mut page = Page::new((15, 15), 28.0, 0.5, WHITE);
    page.rule(ORIGIN, (3, 3), BLACK, true);
    page.rule((6.0, 6.0), (3, 3), BLACK, true);
    page.digits(ORIGIN, &PUZZLE[..54].chars().chain(['.'; 27]).collect::<String>(), Type::default());
    page.digits((6.0, 6.0), PUZZLE, Type::default());
    let readings = read(&page.picture);
    assert!(!readings.is_empty() && readings.iter().all(|reading| reading.grid.is_err()), "{readings:?}");
}
