//! Reading grids from photos and screenshots: what is printed, or a doubt.
//!
//! `find` traces each grid's lines, `sheet` straightens the grid, and `reading` says what it holds. For that, `ink`
//! sorts each cell's marks, `digits` reads the figures, and `style` sets a player's aside. All other ink must be explained
//! by `notes`, `stains`, `cages`, `boxes`, `shading`, `borders` and `outside`, or it withholds the verdict.
//!
//! Nothing here knows the rules of Sudoku, so nothing can mend a misprint. The arithmetic is `+ - * /` and square roots
//! alone, which every processor and WebAssembly round alike.

mod borders;
mod boxes;
mod cages;
mod decode;
mod digits;
mod find;
mod findings;
mod glyph;
mod ink;
mod network;
mod notes;
mod outside;
mod patch;
mod plane;
mod pyramid;
mod reading;
mod shading;
mod sheet;
mod stains;
mod style;
#[cfg(test)]
mod tests;

pub(crate) use decode::{MOST_BYTES, decode};
pub(crate) use reading::{Reading, Seen};

use image::RgbImage;

/// Every grid in the picture, row by row. Tables and crosswords are left out.
pub(crate) fn read(picture: &RgbImage) -> Vec<Reading> {
    let pyramid = pyramid::Pyramid::new(picture);
    let Some(found) = find::lattices(&pyramid) else {
        let bounds = [0.0, 0.0, picture.width() as f32, picture.height() as f32];
        let grid = Err("the picture has too many lines to follow; crop it to the puzzle".into());
        return vec![Reading { bounds, is_cut_off: false, is_full: false, grid }];
    };
    reading::in_order(found.iter().filter_map(|lattice| reading::read(&pyramid, lattice)).collect())
}

/// The digit from 0 to 9 that one upright, cleanly drawn glyph shows, on a background that surrounds it.
/// `None` if it is anything else, or in doubt.
#[cfg(any(test, feature = "pdf"))]
pub(crate) fn digit(picture: &image::GrayImage) -> Option<u8> {
    let guess = network::guess(&glyph::Glyph::alone(picture)?, network::Alphabet::All);
    guess.symbol.filter(|_| guess.is_sure())?.to_digit(10).map(|digit| digit as u8)
}
