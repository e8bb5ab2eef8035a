//! `ninefold completions` and `ninefold man`

use super::Cli;
use super::shared::file::{WholeFile, cannot_write};
use super::shared::status::{Done, Status};
use super::shared::terminal::print;
use clap::CommandFactory;
use std::path::PathBuf;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ninefold completions bash > ~/.local/share/bash-completion/completions/ninefold")]
pub struct CompletionsArgs {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

pub fn completions(args: &CompletionsArgs) -> Done {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "ninefold", &mut script);
    print(script)?;
    Ok(Status::Fine)
}

/// Print the man page, or write one for every command
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ninefold man | man -l -\n  ninefold man -o ~/.local/share/man/man1")]
pub struct ManArgs {
    /// Write ninefold.1, ninefold-verify.1 and the rest into this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn man(args: &ManArgs) -> Done {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let Some(folder) = &args.output else {
        let mut page = Vec::new();
        clap_mangen::Man::new(root).render(&mut page)?;
        print(page)?;
        return Ok(Status::Fine);
    };
    std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
    for command in root.get_subcommands().chain([&root]) {
        let page = clap_mangen::Man::new(command.clone());
        let mut file = WholeFile::create(&folder.join(page.get_filename()), &[])?;
        page.render(&mut file)?;
        file.commit()?;
    }
    Ok(Status::Fine)
}
