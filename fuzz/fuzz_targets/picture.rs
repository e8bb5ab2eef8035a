//! Pictures: nothing panics, and every puzzle comes with the reading that it was made from. Damage to a file rarely
//! gets past its decoder, so input that starts with `#` says how to spoil a sound picture instead.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ninefold::ReadOptions;

fuzz_target!(|data: &[u8]| {
    let file = match data {
        #[cfg(feature = "pictures")]
        [b'#', damage @ ..] => spoiled(damage),
        _ => data.to_vec(),
    };
    let Ok(reader) = ReadOptions::new().ignore_unread(true).read("input", std::io::Cursor::new(file)) else { return };
    for record in reader.flatten() {
        let Some(reading) = record.picture_reading() else { continue };
        assert!(record.doubtful().iter().all(|cell| cell.row().max(cell.column()) < reading.size()));
        if let Ok(puzzle) = record.puzzle() {
            assert_eq!(puzzle.givens(), reading);
            assert!(record.doubtful().is_empty());
        }
    }
});

/// Six bytes make a step: what to do, a rectangle, and a grey.
#[cfg(feature = "pictures")]
fn spoiled(damage: &[u8]) -> Vec<u8> {
    use image::{GrayImage, ImageFormat, Luma, imageops};
    let mut picture = image::load_from_memory(include_bytes!("../seeds/picture/plain.png")).unwrap().into_luma8();
    for &[action, left, top, width, height, grey] in damage.as_chunks().0.iter().take(16) {
        let [left, top, width, height] = [left, top, width, height].map(u32::from);
        let (width, height) = (width + 1, height + 1);
        let piece = imageops::crop_imm(&picture, left, top, width, height).to_image();
        match action % 8 {
            0 if !piece.is_empty() => picture = piece,
            1 => picture = imageops::resize(&picture, 2 * width, 2 * height, imageops::FilterType::Nearest),
            2 => picture = imageops::rotate90(&picture),
            3 => imageops::invert(&mut picture),
            4 => imageops::replace(&mut picture, &piece, grey.into(), action.into()),
            _ => {
                let paint = GrayImage::from_pixel(width, height, Luma([grey]));
                imageops::replace(&mut picture, &paint, left.into(), top.into());
            }
        }
    }
    let mut file = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}
