//! `completions`

use clap_complete::Shell;

use crate::console::{self, Failure};

/// Print the script that lets a shell complete commands and flags
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  riddler completions bash\n\nLoad what it prints from your shell's start-up file, as with: source <(riddler completions bash)"
)]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(self, mut command: clap::Command) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "riddler", &mut script);
        console::print(&String::from_utf8_lossy(&script))
    }
}
