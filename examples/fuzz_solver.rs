//! Fuzzes a function in process. This one checks rows and columns, and forgets the boxes.

use ninefold::fuzz::{Claim, Error, Fuzzer, Options, Reply};

fn is_valid(board: &[u8]) -> bool {
    let share_a_line = |one: usize, other: usize| one / 9 == other / 9 || one % 9 == other % 9;
    let repeats = |cell: usize| (0..cell).any(|earlier| board[earlier] == board[cell] && share_a_line(earlier, cell));
    let is_cell = |symbol: &u8| matches!(symbol, b'.' | b'1'..=b'9');
    board.len() == 81 && board.iter().all(is_cell) && !(0..81).any(|cell| board[cell] != b'.' && repeats(cell))
}

fn main() -> Result<(), Error> {
    let mut options = Options::default();
    options.claim = Claim::Valid;
    let mut fuzzer = Fuzzer::new(options)?;
    while let Some(trial) = fuzzer.next_trial()? {
        fuzzer.tell(Reply::answer(is_valid(trial.text.as_bytes()).to_string()));
    }
    for failure in fuzzer.failures() {
        println!("{}: {}\n  {}", failure.failure, failure.reason, failure.puzzle);
    }
    Ok(())
}
