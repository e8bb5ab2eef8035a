//! One process of the program under test: its pipes, with a cap on what it prints and a limit on every wait.

use super::family::Family;
use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

/// More standard output than this for one board is a flood.
const MOST_OUTPUT: usize = 4 << 20;
/// Only the end of standard error is kept, where a traceback would be.
const MOST_ERRORS: usize = 256 << 10;
/// How often to look for Ctrl-C, and for an exit that a child's open pipe would hide.
const GLANCE: Duration = Duration::from_millis(20);
/// A process that has closed its pipes is about to exit.
const MOMENT: Duration = Duration::from_micros(100);
/// How long after an exit its pipes may take to empty.
const LAST_WORDS: Duration = Duration::from_secs(1);

enum Piece {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// What ended a wait.
pub enum Event {
    /// More has come on standard output, and it ends with a line end.
    Line,
    Exit(ExitStatus),
    Flood,
    Timeout,
}

/// Dropping it ends the process and all that it started.
pub struct Process<'a> {
    child: Child,
    stdin: Option<Arc<ChildStdin>>,
    pieces: Receiver<Piece>,
    output: Vec<u8>,
    errors: Vec<u8>,
    has_exited: bool,
    family: &'a Family,
    interrupted: &'a AtomicBool,
}

impl<'a> Process<'a> {
    pub fn start(mut command: Command, family: &'a Family, interrupted: &'a AtomicBool) -> io::Result<Self> {
        family.prepare(&mut command);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (stdin, stdout, stderr) = (child.stdin.take().map(Arc::new), child.stdout.take(), child.stderr.take());
        let (sender, pieces) = mpsc::sync_channel(16);
        let (output, errors) = (Vec::new(), Vec::new());
        let process = Self { child, stdin, pieces, output, errors, has_exited: false, family, interrupted };
        #[cfg(unix)]
        rustix::io::ioctl_fionbio(process.stdin.as_ref().expect("it is piped"), true)?;
        forward(stdout.expect("it is piped"), Piece::Output, sender.clone())?;
        forward(stderr.expect("it is piped"), Piece::Errors, sender)?;
        Ok(process)
    }

    /// Never blocks. False if the process does not take the line, which is its own affair.
    pub fn send(&mut self, line: &str) -> bool {
        let Some(stdin) = self.stdin.clone() else { return false };
        let line = format!("{line}\n");
        let write = move || (&*stdin).write_all(line.as_bytes()).is_ok();
        if cfg!(unix) { write() } else { std::thread::Builder::new().spawn(write).is_ok() }
    }

    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    pub fn wait(&mut self, deadline: Instant) -> io::Result<Event> {
        let mut pause = MOMENT;
        loop {
            if self.interrupted.load(Ordering::Relaxed) {
                return Err(io::ErrorKind::Interrupted.into());
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match self.pieces.recv_timeout(left.min(GLANCE)) {
                Ok(piece) => {
                    let ends_a_line = matches!(&piece, Piece::Output(bytes) if bytes.ends_with(b"\n"));
                    self.keep(piece);
                    if self.output.len() > MOST_OUTPUT {
                        return Ok(Event::Flood);
                    } else if ends_a_line && !left.is_zero() {
                        return Ok(Event::Line);
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    std::thread::sleep(pause);
                    pause = GLANCE.min(pause * 2);
                }
            }
            if let Some(status) = self.child.try_wait()? {
                return Ok(self.after_exit(status));
            }
            if left.is_zero() {
                return Ok(Event::Timeout);
            }
        }
    }

    fn after_exit(&mut self, status: ExitStatus) -> Event {
        self.family.end(&mut self.child);
        self.has_exited = true;
        let deadline = Instant::now() + LAST_WORDS;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(piece) = self.pieces.recv_timeout(left)
        {
            self.keep(piece);
            if self.output.len() > MOST_OUTPUT {
                return Event::Flood;
            }
        }
        Event::Exit(status)
    }

    fn keep(&mut self, piece: Piece) {
        match piece {
            Piece::Output(bytes) => self.output.extend(bytes),
            Piece::Errors(bytes) => self.errors.extend(bytes),
        }
        if self.errors.len() > 2 * MOST_ERRORS {
            self.errors.drain(..MOST_ERRORS);
        }
    }

    /// Standard output and standard error since the last [`Process::forget`].
    pub fn printed(&self) -> (String, String) {
        (String::from_utf8_lossy(&self.output).into(), String::from_utf8_lossy(&self.errors).into())
    }

    /// Drops all that has been printed, and says whether some standard output had not been waited for.
    pub fn forget(&mut self) -> bool {
        self.output.clear();
        self.errors.clear();
        self.pieces.try_iter().take(64).filter(|piece| matches!(piece, Piece::Output(_))).count() > 0
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        if !self.has_exited {
            self.family.end(&mut self.child);
        }
    }
}

/// Reads a pipe on a thread of its own, which ends with the pipe or with its receiver.
fn forward(mut pipe: impl Read + Send + 'static, wrap: fn(Vec<u8>) -> Piece, to: SyncSender<Piece>) -> io::Result<()> {
    let read = move || {
        let mut buffer = [0; 16 << 10];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && to.send(wrap(buffer[..length].to_vec())).is_ok()
        {}
    };
    std::thread::Builder::new().spawn(read).map(drop)
}
