//! What hides a digit is asked about, and what merely lies on the paper is not.

use super::*;

#[test]
fn a_digit_as_bright_as_its_highlight_is_no_blank() {
    let page = Page::plain(PUZZLE, (3, 3), |page| {
        page.fill(37, [90, 150, 230]);
        page.symbol((1.5, 4.5), '4', Type { colour: [255, 95, 100], ..Type::default() });
    });
    assert!(outcome(&page.picture).unwrap_err().contains("r5c2"));
}

#[test]
fn a_faded_digit_is_no_blank() {
    let page =
        Page::plain(PUZZLE, (3, 3), |page| page.symbol((1.5, 4.5), '3', Type { colour: [244; 3], ..Type::default() }));
    let why = outcome(&page.picture).unwrap_err();
    assert!(why.contains("faint") && why.contains("r5c2"), "{why}");
}

#[test]
fn the_shadow_of_a_fold_is_no_shading() {
    let mut page = Page::plain(PUZZLE, (3, 3), |_| {});
    for (x, y, pixel) in page.picture.enumerate_pixels_mut() {
        // It runs along the middle row, and deepens towards the edge of the page.
        let [across, down] = [x, y].map(|pixels| pixels as f32 / 40.0 - 1.2);
        let depth = 0.25 * (across / 8.4).min(1.0).powi(10) * (-((down - 4.5) / 0.29).powi(4)).exp();
        pixel.0 = pixel.0.map(|level| (f32::from(level) * (1.0 - depth)) as u8);
    }
    assert_read(&photo(&page.picture, 0, 0.7, &mut Chance::new(0)), PUZZLE, true, 0);
}

#[test]
fn a_digit_under_a_blot_is_no_blank() {
    let (mut blotted, mut filled) = (Page::plain(PUZZLE, (3, 3), |_| {}), Page::plain(PUZZLE, (3, 3), |_| {}));
    blotted.line((4.5, 4.5), (4.5, 4.5), 0.8, BLACK);
    filled.fill(40, BLACK);
    for page in [blotted, filled] {
        let why = outcome(&page.picture).unwrap_err();
        assert!(why.contains("hidden") && why.contains("r5c5"), "{why}");
    }
}

#[test]
fn a_digit_under_glare_or_a_crumb_is_no_blank() {
    for (colour, width) in [(WHITE, 0.8), ([230, 170, 150], 0.8), ([250, 200, 180], 1.45)] {
        let mut page = Page::new((9, 9), 40.0, 1.0, [190; 3]);
        page.rule(ORIGIN, (3, 3), BLACK, true);
        page.digits(ORIGIN, PUZZLE, Type::default());
        page.line((4.5, 4.5), (4.5, 4.5), width, colour);
        let why = outcome(&photo(&page.picture, 0, 0.7, &mut Chance::new(0))).unwrap_err();
        assert!(why.contains("r5c5"), "{why}");
    }
}
