//! Picture files, through the reader and the command. The unit tests of `picture` draw and distort many more.

use crate::format::{R, read, read_with};
use crate::support::{data, ninefold, run};
use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, Luma, LumaA, codecs::jpeg::JpegEncoder, imageops};
use ninefold::{Cell, ReadOptions, Reader};
use std::io::Cursor;

const PUZZLE: &[u8] = include_bytes!("../data/pictures/puzzle.png");
const ANSWER: &[u8] = include_bytes!("../data/pictures/answer.png");

fn pixels(file: &[u8]) -> GrayImage {
    image::load_from_memory(file).unwrap().into_luma8()
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// The puzzle with a rectangle painted on it.
fn painted(left: i64, top: i64, width: u32, height: u32) -> Vec<u8> {
    let mut picture = pixels(PUZZLE);
    imageops::replace(&mut picture, &GrayImage::from_pixel(width, height, Luma([0])), left, top);
    saved(picture, ImageFormat::Png)
}

#[test]
fn every_format_is_read() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif] {
        let reading = read(saved(DynamicImage::from(pixels(PUZZLE)).into_rgb8(), format));
        assert_eq!(reading.outline(), [R], "{format:?}: {}", reading.complaints());
    }
}

#[test]
fn a_picture_is_read_as_a_viewer_shows_it() {
    let mut mirrored = Vec::new();
    let mut encoder = JpegEncoder::new(&mut mirrored);
    encoder.set_exif_metadata(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x02\0\0\0\0\0\0".to_vec()).unwrap();
    encoder.encode_image(&imageops::flip_horizontal(&pixels(PUZZLE))).unwrap();
    assert_eq!(read(mirrored).outline(), [R]);

    let plain = pixels(PUZZLE);
    for ink in [0, 255] {
        let clear = image::ImageBuffer::from_fn(272, 272, |x, y| LumaA([ink, 255 - plain.get_pixel(x, y)[0]]));
        assert_eq!(read(saved(clear, ImageFormat::Png)).outline(), [R], "ink {ink}");
    }
}

#[test]
fn a_verdict_shows_the_grid_as_it_was_read() {
    let (status, out, _) = run(ninefold(["verify", "tests/data/pictures/puzzle.png"]));
    assert_eq!(status, 1);
    assert!(out.starts_with("multiple") && out.contains(&format!("read from the picture as {R}")), "{out}");
}

#[test]
fn no_option_gives_a_doubtful_picture_a_verdict() {
    let reading = read_with(&ReadOptions::new().ignore_unread(true), painted(44, 16, 16, 17));
    assert_eq!(reading.outline(), ["!"]);
    assert!(reading.records[0].doubtful().contains(&Cell::new(0, 1)), "{}", reading.complaints());
    assert_eq!(reading.records[0].picture_reading().unwrap().get(Cell::new(0, 0)), Some(9));
}

#[test]
fn ink_that_is_not_explained_is_an_unread_rule() {
    let dotted = painted(34, 132, 9, 9);
    assert!(read(&dotted).complaints().contains("marks on the borders of r5c1 r5c2"));
    assert_eq!(read_with(&ReadOptions::new().ignore_unread(true), dotted).outline(), [R]);
}

#[test]
fn an_answer_and_a_cut_off_neighbour_are_left_out_with_a_note() {
    let mut page = GrayImage::from_pixel(700, 272, Luma([255]));
    for (left, file) in [(0, ANSWER), (272, PUZZLE), (544, PUZZLE)] {
        imageops::replace(&mut page, &pixels(file), left, 0);
    }
    let reading = read(saved(page, ImageFormat::Png));
    assert_eq!(reading.outline(), [R], "{}", reading.complaints());
    assert_eq!(reading.remarks.iter().filter(|remark| remark.contains("left out")).count(), 2);
}

#[test]
fn what_cannot_be_read_is_named() {
    let files = [
        (
            &b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;"[..],
            "64 megapixels",
        ),
        (&PUZZLE[..PUZZLE.len() / 2], "damaged or cut short"),
        (b"\0\0\0\x18ftypheic", "save it as PNG or JPEG"),
        (&saved(GrayImage::new(50, 50), ImageFormat::Png), "no grid"),
    ];
    for (file, words) in files {
        let complaints = read(file).complaints();
        assert!(complaints.contains(words), "{words}: {complaints}");
    }
}

/// The reference pictures that get no verdict, or in which more is taken for a grid than is one.
const ASKED: &[&str] = &[
    "alexdej-images-1",
    "alexdej-nyt-candidates",
    "alexdej-paper-part-filled-pencil-with",
    "alexdej-sudoku-app-in-progress",
    "alexdej-sudoku-coach-wrong",
    "gnome-screenshot-dark",
    "gnome-strategy1",
    "thesuncat-02-ingame",
    "thesuncat-03-ingame",
    "wicht-image1031",
    "wicht-image1036",
    "wicht-image1039",
    "wicht-image1049",
    "wicht-image199",
    "wicht-image202",
    "wicht-image203",
    "wicht-image204",
    "wicht-image209",
    "wicht-image34",
];

#[test]
#[ignore = "needs the reference data"]
fn no_reference_picture_is_misread() {
    let mut asked = Vec::new();
    for folder in ["photos", "screens", "refuse"] {
        let entries = std::fs::read_dir(data(&format!("pictures/{folder}"))).unwrap();
        let files = entries.map(|entry| entry.unwrap().path()).filter(|path| ImageFormat::from_path(path).is_ok());
        let (mut exact, mut all) = (0, 0);
        for path in files {
            let records = Vec::from_iter(Reader::open(&path).unwrap().flatten());
            let puzzles = Vec::from_iter(records.iter().filter_map(|it| Some(it.puzzle().ok()?.givens().to_string())));
            let expected = std::fs::read_to_string(path.with_extension("expected")).unwrap_or_default();
            let expected = Vec::from_iter(expected.lines().filter(|_| folder != "refuse"));
            assert!(puzzles.iter().all(|puzzle| expected.contains(&puzzle.as_str())), "{path:?}: {puzzles:?}");
            let is_exact = puzzles == expected && (records.len() == puzzles.len() || expected.is_empty());
            asked.extend((!is_exact).then(|| path.file_stem().unwrap().to_string_lossy().into_owned()));
            (exact, all) = (exact + usize::from(is_exact), all + 1);
        }
        assert!(all > 0);
        println!("{folder}: {exact} of {all}");
    }
    asked.sort();
    assert_eq!(asked, ASKED);
}
