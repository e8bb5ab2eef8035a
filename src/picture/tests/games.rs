//! A player's digits are skipped or asked about, and never taken for givens.

use super::*;

#[test]
fn blue_entries_and_pencil_marks_are_no_givens() {
    for case in 0..2 * rounds() {
        let chance = &mut Chance::new(case);
        let mut page = Page::new((9, 9), chance.between(45.0, 80.0), 0.3, WHITE);
        page.rule(ORIGIN, (3, 3), BLACK, true);
        page.digits(ORIGIN, PUZZLE, Type::default());
        page.digits(ORIGIN, ENTRIES, Type { colour: BLUE, ..Type::default() });
        let pencil = Type { size: chance.between(0.22, 0.3), colour: [100; 3], ..Type::default() };
        let blanks = (0..81u8).zip(PUZZLE.chars().zip(ENTRIES.chars())).filter(|(_, both)| *both == ('.', '.'));
        for ((index, _), key) in iproduct!(blanks, 0..9u8).filter(|_| chance.below(4) == 0) {
            let at = |cell: u8, third: u8| f32::from(cell) + 0.21 + 0.29 * f32::from(third);
            // As on a phone, or as on a calculator.
            let row = if case % 2 == 0 { key / 3 } else { 2 - key / 3 };
            page.symbol((at(index % 9, key % 3), at(index / 9, row)), char::from(b'1' + key), pencil);
        }
        assert_read(&page.picture, PUZZLE, case < 2, case);
    }
}

#[test]
fn the_entry_in_the_chosen_cell_is_known_by_the_others() {
    let page = Page::plain(PUZZLE, (3, 3), |page| {
        page.fill(2, [190, 220, 250]);
        page.digits(ORIGIN, ENTRIES, Type { colour: BLUE, ..Type::default() });
    });
    assert_read(&page.picture, PUZZLE, true, 0);
}

#[test]
fn entries_in_any_other_style_are_asked_about() {
    let usual = Type::default();
    let styles = [
        Type { font: dejavu::sans::bold(), ..usual },
        Type { colour: [120; 3], ..usual },
        Type { colour: [200, 30, 30], ..usual },
        Type { size: 0.5, ..usual },
    ];
    let styled = styles.map(|style| Page::plain(PUZZLE, (3, 3), |page| page.digits(ORIGIN, ENTRIES, style)));
    let tinted = Page::plain(PUZZLE, (3, 3), |page| {
        PUZZLE.match_indices(char::is_numeric).for_each(|(index, _)| page.fill(index, [225; 3]));
        page.digits(ORIGIN, ENTRIES, usual);
    });
    for (case, page) in styled.iter().chain([&tinted]).enumerate() {
        let why = outcome(&page.picture).unwrap_err();
        assert!(why.contains("more than one style"), "case {case}: {why}");
        assert!(outcome(&photo(&page.picture, 0, 0.7, &mut Chance::new(case))).is_err(), "a photo of case {case}");
    }
}

#[test]
fn entries_in_another_face_or_a_dark_blue_are_no_givens() {
    let serif = Type { font: dejavu::serif::regular(), ..Type::default() };
    let page = Page::plain(PUZZLE, (3, 3), |page| page.digits(ORIGIN, ENTRIES, serif));
    assert!(outcome(&page.picture).is_err());
    let page = Page::plain(PUZZLE, (3, 3), |page| {
        page.digits(ORIGIN, ENTRIES, Type { colour: [20, 25, 55], ..Type::default() })
    });
    assert!(outcome(&photo(&page.picture, 0, 0.7, &mut Chance::new(0))).is_err());
}

#[test]
fn penned_digits_are_no_givens_but_a_second_ink_is_asked_about() {
    let entered = |sizes: [f32; 3]| {
        let page = Page::plain(PUZZLE, (3, 3), |page| {
            for ((place, digit), size) in
                [((2.5, 0.5), '4'), ((2.55, 1.5), '5'), ((1.45, 5.5), '7')].into_iter().zip(sizes)
            {
                page.symbol(place, digit, Type { size, colour: BLUE, ..Type::default() });
            }
        });
        outcome(&photo(&page.picture, 0, 0.7, &mut Chance::new(0)))
    };
    assert_eq!(entered([0.9, 0.95, 1.03]).as_deref(), Ok(PUZZLE));
    assert!(entered([0.7; 3]).is_err());
}
