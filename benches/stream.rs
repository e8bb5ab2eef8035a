//! Boards a second of `ninefold fuzz --stream`, against a program that answers at once.
//!
//! That program is this one, started with `--answer`. It says whether the givens clash, so every answer is judged.

use std::io::{self, BufRead, Write};
use std::process::Command;
use std::time::Instant;

const BOARDS: u32 = 100_000;
const TARGET: f64 = 10_000.0;

fn is_valid(board: &[u8]) -> bool {
    let mut held = [0_u16; 27];
    let fits = |(cell, &symbol): (usize, &u8)| {
        let b'1'..=b'9' = symbol else { return symbol == b'.' };
        let (units, bit) = ([cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3], 1 << (symbol - b'0'));
        let is_new = units.iter().all(|&unit| held[unit] & bit == 0);
        units.iter().for_each(|&unit| held[unit] |= bit);
        is_new
    };
    board.len() == 81 && board.iter().enumerate().all(fits)
}

fn answer() -> io::Result<()> {
    let mut out = io::stdout().lock();
    for board in io::stdin().lock().split(b'\n') {
        out.write_all(if is_valid(&board?) { b"valid\n" } else { b"invalid\n" })?;
    }
    Ok(())
}

fn main() -> io::Result<()> {
    if std::env::args().any(|argument| argument == "--answer") {
        return answer();
    }
    let mut fuzz = Command::new(env!("CARGO_BIN_EXE_ninefold"));
    fuzz.args(["fuzz", "--stream", "--claims", "valid", "-n", &BOARDS.to_string(), "--"]);
    fuzz.arg(std::env::current_exe()?).arg("--answer");
    for _ in 0..3 {
        let start = Instant::now();
        assert!(fuzz.status()?.success(), "the program is sound, and must pass");
        let rate = f64::from(BOARDS) / start.elapsed().as_secs_f64();
        println!("{rate:.0} boards a second, {:.1} times the target of {TARGET}", rate / TARGET);
    }
    Ok(())
}
