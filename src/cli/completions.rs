//! `rf-gen completions`, which prints a script that completes our commands in a shell.

use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;

pub fn run(shell: Shell, mut command: clap::Command, out: &mut dyn Write) -> Result<()> {
    // The generator panics if a write fails, and a write to memory cannot.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "rf-gen", &mut script);
    Ok(out.write_all(&script)?)
}
