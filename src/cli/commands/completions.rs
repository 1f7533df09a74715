use anyhow::Result;
use clap::Args;
use clap_complete::Shell;

use crate::ui::output::print;

#[derive(Args)]
#[command(
    after_help = "Example:\n  hex completions bash > ~/.local/share/bash-completion/completions/hex"
)]
pub(in crate::cli) struct Completions {
    /// The shell to write for
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self, mut program: clap::Command) -> Result<()> {
        // Written to memory first, since the generator panics if stdout is closed.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "hex", &mut script);
        print(&String::from_utf8_lossy(&script))
    }
}
