//! What is not a puzzle file is named, and what is too large is refused early.

use super::*;
use std::io::{Read, repeat};

#[test]
fn foreign_files_are_named() {
    let noise = (0..4096u32).map(|index| (index.wrapping_mul(2_654_435_761) >> 13) as u8).collect_vec();
    let oversize = format!("{}\n", "0,33,".repeat(18)).repeat(36);
    let files: [(&[u8], &str); 9] = [
        (b"", "the input is empty"),
        (b"# only this\n", "nothing but comments"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:12\n", "Git LFS pointer"),
        (b"\x89PNG\r\n\x1a\n....", "the picture is damaged"),
        (b"%PDF-1.7\n", "PDF"),
        (b"PK\x05\x06\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0", "zip"),
        (b"<!DOCTYPE html><html>", "web page"),
        (&noise, "binary data"),
        (oversize.as_bytes(), "36x36 grid"),
    ];
    for (file, words) in files {
        let reading = read(file);
        assert!(
            reading.outline() == ["error"] && reading.complaints().contains(words),
            "{words}: {}",
            reading.complaints()
        );
    }
}

#[test]
fn endless_input_is_refused_at_a_limit() {
    let cases = [
        ("", b'1', "1 MiB"),
        ("", b'[', "64 levels"),
        ("[\"", b'1', "1 MiB"),
        ("<a b='", b'1', "1 MiB"),
        ("/*\n[", b' ', "1 MiB"),
    ];
    for (start, byte, words) in cases {
        let reading = drain(ReadOptions::new().read("input", start.as_bytes().chain(repeat(byte))).unwrap());
        assert!(reading.complaints().contains(words), "{start}: {}", reading.complaints());
    }
    assert!(read("<a>".repeat(100_000)).complaints().contains("64 levels"));
}

/// Repeats a text for ever.
struct Cycle(Cursor<String>);

impl Read for Cycle {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.set_position(self.0.position() % self.0.get_ref().len() as u64);
        self.0.read(buffer)
    }
}

#[test]
fn records_come_before_the_file_ends() {
    let layouts = [
        ("", format!("{P}\n")),
        ("id,puzzle\n", format!("1,{P}\n")),
        ("", grid(R, "0", "")),
        ("[", format!("\"{P}\",")),
        ("{\"name\":\"set\",\"data\":{\"puzzles\":[", format!("{{\"grid\":{}}},", nested(P, "0"))),
        ("<set>", format!("<game data='{P}'/>")),
    ];
    for (start, record) in layouts {
        let endless = start.as_bytes().chain(Cycle(Cursor::new(record.repeat(100))));
        let reader = ReadOptions::new().read("input", endless).unwrap();
        assert_eq!(reader.take(300).filter(|record| record.as_ref().unwrap().puzzle().is_ok()).count(), 300, "{start}");
    }
}

#[test]
fn a_rule_for_a_whole_large_file_is_not_lost() {
    let many = vec![format!("\"{P}\""); 13_000].join(",");
    for text in
        [format!(r#"{{"diagonals":true,"puzzles":[{many}]}}"#), format!(r#"{{"puzzles":[{many}],"diagonals":true}}"#)]
    {
        assert_eq!(read(text).records.iter().filter(|it| !it.puzzle().unwrap().rules().is_classic()).count(), 13_000);
    }
    let cut_short = read(format!(r#"{{"puzzles":[{many}],"diagonals":true,"#));
    assert!(cut_short.complaints().contains("move it above them"));
}
