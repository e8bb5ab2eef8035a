//! The report that CI systems read.

use super::super::shared::terminal::printable;
use super::args::Args;
use super::{replay, report};
use itertools::Itertools;
use ninefold::fuzz::{Failure, Totals};
use std::time::Duration;

/// A failed test case for each distinct failure, or else one that passed.
pub fn report(args: &Args, failures: &[Failure], replays: &[String], totals: Totals, time: Duration) -> String {
    let failed = |(failure, replay): (&Failure, &String)| {
        let (name, reason) = (failure.failure, escape(&failure.reason));
        let (board, details) = (escape(&failure.puzzle), escape(&report::details(failure, replay)));
        format!(
            "    <testcase classname=\"ninefold.fuzz\" name=\"{name}: {board}\">\n      \
             <failure type=\"{name}\" message=\"{reason}\">{details}</failure>\n    </testcase>\n"
        )
    };
    let mut cases: String = failures.iter().zip(replays).map(failed).collect();
    if failures.is_empty() {
        cases = format!("    <testcase classname=\"ninefold.fuzz\" name=\"{} boards\"/>\n", totals.boards);
    }
    let (tests, failed, seconds) = (failures.len().max(1), failures.len(), time.as_secs_f64());
    let counts = format!("tests=\"{tests}\" failures=\"{failed}\" errors=\"0\" time=\"{seconds:.3}\"");
    let command = escape(&replay::line(args.command.iter()));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  \
         <testsuite name=\"ninefold fuzz: {command}\" {counts}>\n{cases}  </testsuite>\n</testsuites>\n"
    )
}

/// XML has no way at all to hold control characters, nor the last two characters of the basic plane.
fn escape(text: &str) -> String {
    let text = text.lines().map(printable).join("\n").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
