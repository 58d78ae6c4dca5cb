//! Shows a finding with its keys, and waits for one.

use std::io::{self, IsTerminal, Read};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal;

use crate::cli::console::{BOLD, printable, say};
use crate::cli::report::{Row, annotated};

#[derive(Clone, Copy)]
pub enum Answer {
    /// The suggestion with this index.
    Choose(usize),
    Skip,
    SkipAll,
    Dismiss,
    IgnoreInFile,
    Add {
        for_user: bool,
    },
    Quit,
}

impl Answer {
    fn key(self) -> char {
        match self {
            Self::Choose(index) => char::from(b'1' + index as u8),
            Self::Skip => 's',
            Self::SkipAll => 'S',
            Self::Dismiss => 'r',
            Self::IgnoreInFile => 'i',
            Self::Add { for_user: false } => 'a',
            Self::Add { for_user: true } => 'u',
            Self::Quit => 'q',
        }
    }

    fn label(self, row: &Row) -> String {
        let label = match self {
            Self::Choose(index) => &printable(&row.finding.suggestions[index]),
            Self::Skip => "skip",
            Self::SkipAll => "skip everywhere",
            Self::Dismiss => "right here",
            Self::IgnoreInFile => "ignore in this file",
            Self::Add { for_user: false } => "add to workspace",
            Self::Add { for_user: true } => "add for user",
            Self::Quit => "quit",
        };
        format!("[{BOLD}{}{BOLD:#}] {label}", self.key())
    }
}

/// `note` stands beside the word. A key that is not offered does nothing.
pub fn ask(row: &Row, note: &str, offered: &[Answer]) -> io::Result<Answer> {
    let line = |is_in_line: fn(&Answer) -> bool| {
        offered
            .iter()
            .filter(|answer| is_in_line(answer))
            .map(|answer| answer.label(row))
            .collect::<Vec<_>>()
            .join("  ")
    };
    // Three lines, so that each fits a terminal of 80 columns.
    let lines = [
        annotated(row, &printable(note)),
        line(|answer| matches!(answer, Answer::Choose(_))),
        line(|answer| matches!(answer, Answer::Dismiss | Answer::IgnoreInFile | Answer::Add { .. })),
        line(|answer| matches!(answer, Answer::Skip | Answer::SkipAll | Answer::Quit)),
    ];
    say(&(lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n") + "\n"));
    loop {
        let Some(key) = next_key()? else { return Ok(Answer::Quit) };
        if let Some(answer) = offered.iter().find(|answer| answer.key() == if key == ' ' { 's' } else { key }) {
            return Ok(*answer);
        }
    }
}

/// A key from the terminal, or a byte from a script. `None` when there are no more.
fn next_key() -> io::Result<Option<char>> {
    if !io::stdin().is_terminal() {
        return Ok(io::stdin().lock().bytes().next().transpose()?.map(char::from));
    }
    terminal::enable_raw_mode()?;
    let key = pressed_key();
    terminal::disable_raw_mode()?;
    key
}

fn pressed_key() -> io::Result<Option<char>> {
    loop {
        let Event::Key(key) = event::read()? else { continue };
        match key.code {
            _ if key.kind != KeyEventKind::Press => {}
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => return Ok(None),
            KeyCode::Esc => return Ok(None),
            KeyCode::Enter => return Ok(Some('s')),
            KeyCode::Char(letter) if (key.modifiers - KeyModifiers::SHIFT).is_empty() => return Ok(Some(letter)),
            _ => {}
        }
    }
}
