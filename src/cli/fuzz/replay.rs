//! The command that shows a failure again, for a POSIX shell.

use super::super::shared::terminal::printable;
use super::args::{Args, USUAL_PATIENCE};
use itertools::Itertools;
use ninefold::fuzz::{Claim, Failure, Spelling};
use std::ffi::{OsStr, OsString};

pub fn command(args: &Args, size: usize, failure: &Failure) -> String {
    let mut words: Vec<OsString> = vec!["ninefold".into(), "fuzz".into()];
    let mut option = |name: &str, value: String, usual: &str| {
        if value != usual {
            words.extend([name.into(), value.into()]);
        }
    };
    option("--claims", args.claims.name().into(), Claim::Solve.name());
    args.says.iter().for_each(|saying| option("--says", saying.to_string(), ""));
    option("--as", args.spelling.name().into(), Spelling::Line.name());
    option("--patience", args.patience.as_secs_f64().to_string(), USUAL_PATIENCE);
    option("--size", size.to_string(), "9");
    // What does not fail by itself needs the boards that came before it.
    let needs_whole_run = failure.repeats == Some(false);
    if needs_whole_run {
        option("--seed", args.seed.to_string(), "0");
        option("--skip", args.skip.join(","), "");
    }
    option("-n", if needs_whole_run { args.boards } else { 0 }.to_string(), "");
    words.extend(args.stream.then(|| "--stream".into()));
    words.extend(args.given.rule_options.iter().cloned());
    if needs_whole_run {
        words.extend(args.given.inputs.iter().cloned());
    } else {
        // A bare line would be read under the options' rules, which need not be the board's own.
        words.push(if args.given.rule_options.is_empty() { &failure.argument } else { &failure.saved }.into());
    }
    words.push("--".into());
    line(words.iter().chain(&args.command))
}

/// The words on one line that a terminal shows as it is and a shell reads back as the same words.
pub fn line<'a>(words: impl Iterator<Item = &'a OsString>) -> String {
    words.map(|word| quote(word)).join(" ")
}

fn quote(word: &OsStr) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "_-./,:+".contains(letter);
    match word.to_str() {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.into(),
        Some(text) if printable(text) == text => format!("'{}'", text.replace('\'', r"'\''")),
        _ => through_printf(word.as_encoded_bytes()),
    }
}

/// Not every sh has `$'...'`. A command substitution drops line ends at the end, so those stand as they are.
fn through_printf(bytes: &[u8]) -> String {
    let line_ends = bytes.iter().rev().take_while(|&&byte| byte == b'\n').count();
    let escape = |&byte: &u8| match byte {
        b'\n' => r"\n".into(),
        b'\'' => r"'\''".into(),
        b'\\' => r"\\".into(),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!(r"\0{byte:03o}"),
    };
    let text: String = bytes[..bytes.len() - line_ends].iter().map(escape).collect();
    format!("\"$(printf %b '{text}'){}\"", "\n".repeat(line_ends))
}
