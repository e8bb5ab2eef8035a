//! Gives the program a board, and finds out what came of it.

use super::super::shared::status::Failure;
use super::args::{Args, before_board};
use super::family::Family;
use super::process::{Event, Process};
use super::says::interpret;
use ninefold::fuzz::{Fuzzer, Reply, Trial};
use std::process::{Command, ExitStatus};
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// How long to listen for more lines after a stream's first answer, and after each answer of a chatty one.
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LATER_PAUSE: Duration = Duration::from_millis(5);

const HOLDS_BACK: &str = "the program answers only once its input is closed, so it cannot go with --stream\n\
    Make it flush its output after each answer, as python3 -u does, or leave out --stream.";

static FAMILY: LazyLock<Family> = LazyLock::new(Family::new);

/// What is known of how a program answers under `--stream`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    Unknown,
    OneLine,
    /// It prints more lines than answers, so a line is an answer only if it reads as one.
    Chatty,
}

pub struct Runner<'a> {
    args: &'a Args,
    interrupted: &'a AtomicBool,
    /// Under `--stream`, the process that answered last.
    kept: Option<Process<'a>>,
    manner: Manner,
    /// The least time that a new process has taken to answer.
    startup: Option<Duration>,
}

impl<'a> Runner<'a> {
    pub fn new(args: &'a Args, interrupted: &'a AtomicBool) -> Self {
        Self { args, interrupted, kept: None, manner: Manner::Unknown, startup: None }
    }

    pub fn ask(&mut self, trial: &Trial, fuzzer: &Fuzzer) -> Result<Reply, Failure> {
        if let Some(mut process) = self.kept.take().filter(|_| !trial.is_fresh) {
            if process.forget() {
                self.manner = Manner::Chatty;
            }
            process.send(&trial.text);
            if let Some(reply) = self.listen(process, trial, fuzzer, true)? {
                return Ok(reply);
            }
        }
        let (start, mut process) = (Instant::now(), self.start(&trial.text)?);
        if !self.args.takes_board_as_argument() {
            process.send(&trial.text);
        }
        let reply = if self.args.stream {
            self.listen(process, trial, fuzzer, false)?.expect("only a used process is passed over")
        } else {
            self.finish(&mut process, start + self.patience(trial))?
        };
        self.startup = Some(start.elapsed().min(self.startup.unwrap_or(Duration::MAX)));
        Ok(reply)
    }

    fn start(&self, board: &str) -> Result<Process<'a>, Failure> {
        let mut command = Command::new(&self.args.command[0]);
        for argument in &self.args.command[1..] {
            command.arg(before_board(argument).map_or_else(|| argument.clone(), |it| format!("{it}{board}").into()));
        }
        let program = self.args.command[0].display();
        Process::start(command, &FAMILY, self.interrupted)
            .map_err(|error| Failure::new(format!("cannot start {program}: {error}")))
    }

    /// Long enough for most answers, and short enough to be waited out often.
    fn brief(&self) -> Duration {
        let patience = self.args.patience;
        self.startup.map_or(patience, |startup| patience.min(patience / 10 + 2 * startup))
    }

    fn patience(&self, trial: &Trial) -> Duration {
        if trial.is_brief { self.brief() } else { self.args.patience }
    }

    /// Closes the input and waits for the exit.
    fn finish(&self, process: &mut Process<'_>, deadline: Instant) -> Result<Reply, Failure> {
        process.close_input();
        loop {
            match process.wait(deadline)? {
                Event::Line => {}
                Event::Exit(status) => return Ok(self.ended(process, status)),
                Event::Flood => return Ok(Reply::flood(process.printed().0)),
                Event::Timeout => return Ok(Reply::hang()),
            }
        }
    }

    /// Waits for the answer of a stream. `None` if a used process turns out to have quit before this board.
    fn listen(
        &mut self,
        mut process: Process<'a>,
        trial: &Trial,
        fuzzer: &Fuzzer,
        is_used: bool,
    ) -> Result<Option<Reply>, Failure> {
        let start = Instant::now();
        let (mut deadline, mut has_answered) = (start + self.brief(), false);
        loop {
            match process.wait(deadline)? {
                Event::Line if has_answered => self.manner = Manner::Chatty,
                Event::Line if self.manner == Manner::OneLine => break,
                Event::Line if fuzzer.is_whole(&self.answer(&process)) => {
                    let pause = if self.manner == Manner::Unknown { FIRST_PAUSE } else { LATER_PAUSE };
                    (deadline, has_answered) = (Instant::now() + pause, true);
                }
                Event::Line => {}
                Event::Flood => return Ok(Some(Reply::flood(process.printed().0))),
                Event::Exit(status) => {
                    let reply = self.ended(&process, status);
                    let had_quit = is_used && !reply.is_crash() && process.printed().0.is_empty();
                    return Ok((!had_quit).then_some(reply));
                }
                Event::Timeout if has_answered => break,
                Event::Timeout => return self.after_silence(process, start + self.patience(trial), fuzzer).map(Some),
            }
        }
        let (output, _) = process.printed();
        let is_chatty = self.manner == Manner::Chatty || output.trim_end_matches(['\r', '\n']).contains('\n');
        let reply = self.answer(&process);
        if is_chatty && self.manner == Manner::OneLine && !fuzzer.is_whole(&reply) {
            self.manner = Manner::Chatty;
            return self.listen(process, trial, fuzzer, is_used);
        }
        self.manner = if is_chatty { Manner::Chatty } else { Manner::OneLine };
        self.kept = Some(process);
        Ok(Some(reply))
    }

    /// A program that passes over a line, or answers on standard error, has not hung: it exits when its input ends.
    fn after_silence(&self, mut process: Process<'_>, deadline: Instant, fuzzer: &Fuzzer) -> Result<Reply, Failure> {
        let was_silent = process.printed().0.is_empty();
        // With nothing known of it, it has had all its time, and gets a little more only to show why.
        let is_first = self.startup.is_none();
        let reply = self.finish(&mut process, if is_first { deadline + self.args.patience / 10 } else { deadline })?;
        if is_first && was_silent && fuzzer.is_whole(&self.answer(&process)) {
            return Err(Failure::new(HOLDS_BACK));
        }
        Ok(reply)
    }

    fn answer(&self, process: &Process<'_>) -> Reply {
        let (output, _) = process.printed();
        interpret(&self.args.says, Reply::exited(0, output.clone(), String::new()), &output, "")
    }

    fn ended(&self, process: &Process<'_>, status: ExitStatus) -> Reply {
        let (output, errors) = process.printed();
        match status.code() {
            Some(code) => {
                interpret(&self.args.says, Reply::exited(code, output.clone(), errors.clone()), &output, &errors)
            }
            // It reads `signal: 11 (SIGSEGV)`, and may go on about a core dump.
            None => Reply::killed(status.to_string().split(['(', ')']).nth(1).unwrap_or("a signal"), output, errors),
        }
    }
}
