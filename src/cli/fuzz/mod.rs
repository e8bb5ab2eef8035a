//! `ninefold fuzz`

mod args;
mod family;
mod inputs;
mod junit;
mod process;
mod replay;
mod report;
mod runner;
mod says;

use super::shared::engines::CROSS_CHECKED;
use super::shared::file::{WholeFile, is_same_file};
use super::shared::progress::Progress;
use super::shared::status::{Done, Failure, Status};
use super::shared::terminal::{plural, remark};
pub use args::Args;
use inputs::Inputs;
use ninefold::fuzz::{Fuzzer, Options};
use runner::Runner;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// The exit status of a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

pub fn run(args: &Args) -> Done {
    args.check()?;
    let interrupted = Arc::new(AtomicBool::new(false));
    let status = fuzz(args, &interrupted);
    if interrupted.load(Ordering::Relaxed) {
        std::process::exit(INTERRUPTED);
    }
    status
}

fn fuzz(args: &Args, interrupted: &Arc<AtomicBool>) -> Done {
    let inputs = Inputs::read(args)?;
    let verifier = args.engines.verifier(CROSS_CHECKED).cancel(Arc::clone(interrupted));
    let mut options = Options::default();
    (options.claim, options.spelling, options.rules) = (args.claims, args.spelling, inputs.rules(args)?);
    (options.boards, options.seed, options.skip) = (args.boards, args.seed, args.skip.clone());
    options.verifier = verifier.clone();
    let size = options.rules.size();
    let mut fuzzer = Fuzzer::new(options).map_err(report::failure)?;
    let read = inputs.add_to(&mut fuzzer)?;
    if read != Status::Fine && fuzzer.boards_left() == 0 {
        return Ok(read);
    }

    // There is one handler to a process, and this must be it: the one that guards drafts would exit at once and leave
    // the program running. Here a signal unwinds the run, and that removes the drafts too.
    let flag = Arc::clone(interrupted);
    ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed)).map_err(Failure::new)?;
    if args.save.as_ref().zip(args.junit.as_ref()).is_some_and(|(save, junit)| is_same_file(save, junit)) {
        return Err(Failure::new("--save and --junit name the same file"));
    }
    let create = |path: Option<&Path>| path.map(|path| WholeFile::create(path, &inputs.files)).transpose();
    let (save, junit) = (create(args.save.as_deref())?, create(args.junit.as_deref())?);

    let start = Instant::now();
    let driven = drive(args, &mut fuzzer, interrupted);
    let is_cut_short = interrupted.load(Ordering::Relaxed);
    if !is_cut_short {
        driven?;
    }
    let (failures, totals) = (fuzzer.failures(), fuzzer.totals());
    let replays: Vec<String> = failures.iter().map(|failure| replay::command(args, size, failure)).collect();
    // A report of half a run would pass for that of a whole one.
    if !is_cut_short {
        write(save, || failures.iter().map(|failure| format!("{}\n", failure.saved)).collect())?;
        write(junit, || junit::report(args, &failures, &replays, totals, start.elapsed()))?;
    }
    report::failures(args, &failures, &replays)?;
    report::summary(args, &failures, totals, start.elapsed(), is_cut_short)?;
    args.engines.report(&verifier);
    Ok(read.max(Status::findings_if(!failures.is_empty())))
}

/// Runs the program on every board that the fuzzer asks for.
fn drive(args: &Args, fuzzer: &mut Fuzzer, interrupted: &AtomicBool) -> Result<(), Failure> {
    let mut runner = Runner::new(args, interrupted);
    let mut progress = Progress::new(Some(fuzzer.boards_left()));
    let mut is_shrinking = false;
    while let Some(trial) = fuzzer.next_trial().map_err(|error| report::explain(args, error))? {
        let reply = runner.ask(&trial, fuzzer)?;
        fuzzer.tell(reply);
        if !is_shrinking && fuzzer.totals().shrinking > 0 {
            is_shrinking = true;
            drop(progress);
            if io::stderr().is_terminal() {
                remark(format_args!("shrinking {}", plural(fuzzer.failures().len() as u64, "failure")));
            }
            progress = Progress::new(None);
        }
        progress.advance(1, fuzzer.totals().boards);
    }
    Ok(())
}

fn write(file: Option<WholeFile>, text: impl FnOnce() -> String) -> Result<(), Failure> {
    let Some(mut file) = file else { return Ok(()) };
    file.write_all(text().as_bytes())?;
    file.commit()
}
