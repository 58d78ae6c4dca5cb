//! Shell completions and the man page, both made from the arguments' own descriptions.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;
use clap_mangen::Man;

use super::Cli;

pub fn completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    // The generator panics if its output fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "spelt", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

/// One page, with a section for each command.
pub fn man_page() -> anyhow::Result<ExitCode> {
    let mut spelt = Cli::command().disable_help_subcommand(true);
    spelt.build();
    let mut out = io::stdout().lock();
    let page = Man::new(spelt.clone());
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    page.render_synopsis_section(&mut out)?;
    page.render_options_section(&mut out)?;
    for command in spelt.get_subcommands() {
        writeln!(out, ".SH \"SPELT {}\"", command.get_name().to_uppercase())?;
        let (part, mut sections) = (Man::new(command.clone()), Vec::new());
        part.render_synopsis_section(&mut sections)?;
        part.render_description_section(&mut sections)?;
        part.render_options_section(&mut sections)?;
        for line in String::from_utf8(sections)?.lines() {
            writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
    }
    writeln!(out, ".SH \"EXIT STATUS\"\n0 if there are no findings, 1 if there are, and 2 after an error.")?;
    writeln!(out, ".SH FILES\n.TP\nspelt.toml\nSettings, at the workspace root and in ~/.config/spelt.")?;
    writeln!(
        out,
        ".TP\n\\&.spelt\\-words.txt\nAccepted words, one a line. The user's own are in ~/.config/spelt/words.txt."
    )?;
    Ok(ExitCode::SUCCESS)
}
