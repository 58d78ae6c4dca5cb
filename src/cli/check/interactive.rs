//! Asks about each finding, one key at a time.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Read};
use std::ops::Range;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal;

use super::examine::Checked;
use super::targets::Target;
use crate::check::fix::edit::{self, Edit};
use crate::check::{Kind, fold};
use crate::cli::console::{BOLD, printable, say};
use crate::cli::report::{Row, annotated, rows};
use crate::text::{Place, identifier_around};
use crate::workspace::{Document, Problem, WordList, add_words};

#[derive(Default)]
pub struct Session {
    /// Words that were added to a list, and words that are not to be asked about again.
    added: HashSet<String>,
    ignored: HashSet<String>,
    quit: bool,
}

enum Answer {
    Choose(usize),
    Skip,
    SkipAll,
    Add { for_user: bool },
    Quit,
}

impl Session {
    pub fn has_quit(&self) -> bool {
        self.quit
    }

    /// Asks about the findings that `edits` leave, adds the chosen edits, and drops the findings of added words.
    pub fn walk_through(
        &mut self,
        target: &Target,
        checked: &mut Checked,
        edits: &mut Vec<Edit>,
    ) -> Result<(), Problem> {
        let result = self.ask_each(target, checked, edits);
        let text = &checked.document.text;
        checked.findings.retain(|finding| !self.added.contains(&fold(&text[finding.range.clone()])));
        result
    }

    fn ask_each(&mut self, target: &Target, checked: &Checked, edits: &mut Vec<Edit>) -> Result<(), Problem> {
        let (settings, document) = (&target.workspace.settings, &checked.document);
        let severity = settings.severity(Some(&target.named.real));
        for row in rows(&target.shown, severity, &document.text, &checked.findings, 1) {
            let word = fold(row.word());
            if edit::touches(edits, &row.finding.range) || self.added.contains(&word) || self.ignored.contains(&word) {
                continue;
            }
            let places = places(document, &row);
            let answer = ask(&row, places.len());
            self.quit = matches!(answer, Ok(Answer::Quit) | Err(_));
            match answer.map_err(|error| Problem::general(format!("cannot read a key: {error}")))? {
                Answer::Choose(index) => {
                    let text = &row.finding.suggestions[index];
                    places.into_iter().for_each(|range| edit::insert(edits, Edit { range, text: text.clone() }));
                }
                Answer::Skip => {}
                Answer::SkipAll => _ = self.ignored.insert(word),
                Answer::Add { for_user } => {
                    let list = settings.root().filter(|_| !for_user).map_or(WordList::User, WordList::Workspace);
                    add_words(list, &[row.word().to_owned()])?;
                    self.added.insert(word);
                }
                Answer::Quit => break,
            }
        }
        Ok(())
    }
}

/// Where a fix goes: an identifier must change throughout the file, or the code would break.
fn places(document: &Document, row: &Row) -> Vec<Range<usize>> {
    let (text, part) = (&document.text, row.finding.range.clone());
    if row.finding.place != Place::Code {
        return vec![part];
    }
    let whole = identifier_around(document.format, text, part.clone());
    let same = text.match_indices(&text[whole.clone()]).filter_map(|(start, _)| {
        let other = start + part.start - whole.start..start + part.end - whole.start;
        (identifier_around(document.format, text, other.clone()) == (start..start + whole.len())).then_some(other)
    });
    same.collect()
}

fn ask(row: &Row, places: usize) -> io::Result<Answer> {
    let suggestions = &row.finding.suggestions[..row.finding.suggestions.len().min(9)];
    let can_add =
        matches!(row.finding.kind, Kind::Misspelling | Kind::Unknown) && !row.word().contains(char::is_whitespace);
    let label = match (row.finding.place, places) {
        (Place::Code, 1) => "a fix changes no other file".into(),
        (Place::Code, _) => format!("a fix changes all {places} uses in this file, and no other file"),
        _ => String::new(),
    };
    let mut menu: Vec<_> =
        suggestions.iter().zip('1'..).map(|(suggestion, key)| (key, printable(suggestion))).collect();
    let choices = menu.len();
    menu.extend([('s', "skip".into()), ('S', "skip everywhere".into())]);
    menu.extend([('a', "add to workspace".into()), ('u', "add for user".into())].into_iter().filter(|_| can_add));
    menu.push(('q', "quit".into()));
    let menu: Vec<_> = menu.iter().map(|(key, label)| format!("[{BOLD}{key}{BOLD:#}] {label}")).collect();
    let (fixes, others) = menu.split_at(choices);
    let lines = [annotated(row, &label), fixes.join("  "), others.join("  ")];
    say(&(lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n") + "\n"));
    loop {
        return Ok(match next_key()? {
            Some(key @ '1'..='9') if key as usize - ('1' as usize) < choices => {
                Answer::Choose(key as usize - '1' as usize)
            }
            Some('s' | ' ') => Answer::Skip,
            Some('S') => Answer::SkipAll,
            Some(key @ ('a' | 'u')) if can_add => Answer::Add { for_user: key == 'u' },
            Some('q') | None => Answer::Quit,
            Some(_) => continue,
        });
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
