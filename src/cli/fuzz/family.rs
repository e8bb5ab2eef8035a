//! Ending a program together with every process that it started.

pub use platform::Family;

#[cfg(unix)]
mod platform {
    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    /// Each program leads a process group. On Linux, what leaves the group falls to us once its parent is gone.
    pub struct Family {
        /// Children that we had from the start, such as the reader of a shell's `>(...)`.
        strangers: Vec<Pid>,
    }

    impl Family {
        pub fn new() -> Self {
            #[cfg(target_os = "linux")]
            let _ = process::set_child_subreaper(Some(process::getpid()));
            Self { strangers: children() }
        }

        pub fn prepare(&self, command: &mut Command) {
            command.process_group(0);
        }

        pub fn end(&self, child: &mut Child) {
            let _ = process::kill_process_group(Pid::from_child(child), Signal::KILL);
            let _ = child.kill();
            let _ = child.wait();
            // Each generation of orphans becomes ours as the one before it dies.
            loop {
                let mut orphans = children();
                orphans
                    .retain(|pid| !self.strangers.contains(pid) && process::kill_process(*pid, Signal::KILL).is_ok());
                if orphans.is_empty() {
                    return;
                }
                orphans.into_iter().for_each(|pid| _ = process::waitpid(Some(pid), WaitOptions::empty()));
            }
        }
    }

    /// Our own child processes, where `/proc` lists them.
    fn children() -> Vec<Pid> {
        let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if process::waitid(WaitId::All, only_look).is_err() {
            return Vec::new();
        }
        let child = |entry: std::fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let stat = std::fs::read(entry.path().join("stat")).ok()?;
            // The program's name, in brackets, is followed by its state and its parent.
            let parent: u32 = String::from_utf8_lossy(&stat).rsplit(')').next()?.split(' ').nth(2)?.parse().ok()?;
            (parent == std::process::id()).then_some(pid)
        };
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}

#[cfg(not(unix))]
mod platform {
    use std::process::{Child, Command, Stdio};

    pub struct Family;

    impl Family {
        pub fn new() -> Self {
            Self
        }

        pub fn prepare(&self, _: &mut Command) {}

        pub fn end(&self, child: &mut Child) {
            if matches!(child.try_wait(), Ok(None)) {
                let mut tree = Command::new("taskkill");
                tree.args(["/F", "/T", "/PID", &child.id().to_string()]);
                let _ = tree.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
            }
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}
