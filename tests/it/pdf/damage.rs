//! Files that are damaged, locked or built to exhaust their reader.

use super::file::{self, stream};
use super::{PUZZLE, grid, lines, readings, records};
use flate2::{Compression, write::ZlibEncoder};
use ninefold::ReadOptions;
use std::io::{Cursor, Write};

fn deflated(data: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(data).unwrap();
    encoder.finish().unwrap()
}

fn refusal(file: Vec<u8>) -> String {
    ReadOptions::new().read("a.pdf", Cursor::new(file)).unwrap().next().unwrap().unwrap_err().to_string()
}

#[test]
fn a_damaged_page_is_invalid_and_hides_no_other() {
    let (content, packed) = (grid(PUZZLE), deflated(grid(PUZZLE).as_bytes()));
    let form = stream("/Subtype/Form/BBox[0 0 600 600]", b"/X Do /X Do");
    let pages = [
        (stream("/Filter/FlateDecode", &packed[..packed.len() - 30]), "cannot be unpacked"),
        (b"null".to_vec(), "content is missing"),
        (stream("", content.replacen("ET", "ET 1 l", 20).as_bytes()), "break off"),
        (stream("", content.replacen("/F", "/Lost", 1).as_bytes()), "a font is missing"),
        (stream("", format!("{content} /Lost Do").as_bytes()), "a drawing on the page is missing"),
        (stream("", b"/X Do"), "contain themselves"),
        (stream("", "q ".repeat(1000).as_bytes()), "deep"),
        (stream("", format!("BT /F 9 Tf ({}) Tj ET", "1".repeat(400_000)).as_bytes()), "2 million drawing steps"),
    ];
    for (page, words) in pages {
        let read = readings(file::of_streams(&[page, stream("/Filter/FlateDecode", &packed)], "", form.clone()));
        assert!(read[0].starts_with("page 1: ") && read[0].contains(words), "{words}: {read:?}");
        assert_eq!(read[1..], [PUZZLE], "{words}");
    }
}

#[test]
fn a_file_that_is_cut_short_never_passes_for_whole() {
    let whole = file::of_pages(&[grid(PUZZLE), grid(PUZZLE)]);
    for length in (10..whole.len() - 6).step_by(whole.len() / 12) {
        let read = ReadOptions::new().read("a.pdf", Cursor::new(whole[..length].to_vec())).unwrap();
        let puzzles = Vec::from_iter(read.map(|record| record.ok()?.puzzle().ok().map(ToString::to_string)));
        assert!(
            puzzles.contains(&None) && puzzles.iter().flatten().all(|puzzle| puzzle == PUZZLE),
            "{length}: {puzzles:?}"
        );
    }
}

#[test]
fn a_locked_file_is_an_invalid_record() {
    let key = format!("<{}>", "5a".repeat(32));
    let lock = format!("/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>/ID[<01><01>]/Root");
    let file = String::from_utf8(file::of_pages(&[grid(PUZZLE)])).unwrap().replace("/Root", &lock);
    assert_eq!(readings(file.into_bytes()), ["page 1: the PDF is locked; save a copy that needs no password"]);
}

#[test]
fn a_file_over_a_limit_is_refused_before_it_is_unpacked() {
    let runs = [129, 0].repeat(600_000);
    for keys in ["", "/Type/ObjStm/N 1/First 4"] {
        let bombs = [
            stream(&format!("{keys}/Filter/RunLengthDecode"), &runs),
            stream(&format!("{keys}/Filter[/Fl/Fl]"), &deflated(&runs)),
        ];
        for bomb in bombs {
            assert!(refusal(file::of_streams(&[stream("", b"")], "", bomb)).ends_with("more than the limit of 64 MiB"));
        }
    }
    let pages = format!("<</Type/Pages/Kids[{}]>>", "<</Type/Page>>".repeat(5001));
    let file = file::of_objects(&[b"<</Type/Catalog/Pages 2 0 R>>".to_vec(), pages.into_bytes()]);
    assert_eq!(refusal(file), "a.pdf: the PDF has 5001 pages, and the limit is 5000; split it");
}

#[test]
fn a_picture_that_shows_no_grid_is_never_passed_over_in_silence() {
    let picture = |side: u32| {
        let keys = format!("/Subtype/Image/Width {side}/Height {side}/ColorSpace/DeviceGray/BitsPerComponent 8");
        stream(&keys, &[250; 64 * 64])
    };
    let scan = stream("", b"600 0 0 600 0 0 cm /X Do");
    let pages = [scan, stream("", grid(PUZZLE).as_bytes())];
    assert_eq!(
        readings(file::of_streams(&pages, "", picture(64))),
        ["page 1: the page is a scan or a picture, in which no grid was found", PUZZLE]
    );
    assert!(readings(file::of_streams(&pages, "", picture(60_000)))[0].contains("limit of 50 megapixels"));
    assert!(refusal(file::of_pages(&[""])).ends_with("no puzzle found: no page of this PDF shows a grid"));
    assert_eq!(records(file::of_pages(&[lines()]))[0].page(), Some(1));
}
