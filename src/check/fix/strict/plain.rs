//! AsciiDoc, Org and LaTeX: plain paragraphs, once every line of any other construct is left out.

use super::line::{self, Line};
use super::paragraphs::{self, Style};
use super::{Prose, is_among, prefix};

const ADMONITIONS: &str = "[NOTE] [TIP] [IMPORTANT] [WARNING] [CAUTION]";

/// Reads the lines that `is_text` keeps. It sees every line, in order.
fn read<'a>(prose: &mut Prose, text: &'a str, mut is_text: impl FnMut(&Line<'a>) -> bool) {
    let mut lines = line::split(text, 0);
    lines.iter_mut().filter(|line| !is_text(line)).for_each(|line| line.text = "");
    paragraphs::read(prose, &lines, Style::Text);
}

pub fn asciidoc(prose: &mut Prose, text: &str) {
    let mut delimiter = None;
    // Attributes restyle the next block, even after blank lines. `Some(true)` once that block has begun.
    let mut restyled = None;
    read(prose, text, |line| {
        let text = line.text;
        let is_delimiter = (line.is_rule() && !text.contains(' ')) || text.get(1..).is_some_and(|rest| rest == "===");
        if let Some(open) = delimiter {
            delimiter = Some(open).filter(|&open| open != text);
        } else if text.starts_with("```") {
            (delimiter, restyled) = (Some("```"), None);
        } else if is_delimiter && !matches!(text, "'''" | "<<<" | "---" | "***") {
            (delimiter, restyled) = (Some(text), None);
        } else if text.starts_with('[') && text.ends_with(']') {
            restyled = (!is_among(text, ADMONITIONS) && !text.starts_with("[[") || restyled.is_some()).then_some(false);
        } else if line.is_blank() {
            restyled = restyled.filter(|begun| !begun);
        } else if restyled.is_some() || text.starts_with(':') || text.contains("::") || line.indent > 0 {
            restyled = Some(restyled == Some(true) || !text.starts_with('.'));
        } else {
            return !text.starts_with(['=', '.', '/']);
        }
        false
    });
}

pub fn org(prose: &mut Prose, text: &str) {
    let mut closer: Option<String> = None;
    read(prose, text, |line| {
        let first = prefix(line.text, |c| !c.is_whitespace()).to_ascii_lowercase();
        if closer.is_some() {
            closer.take_if(|closer| *closer == first);
            return false;
        }
        let is_drawer = first.len() > 2 && first.starts_with(':') && first.len() == line.text.len();
        closer = first.strip_prefix("#+begin").map(|name| format!("#+end{name}")).or(is_drawer.then(|| ":end:".into()));
        // Links name a headline by its text.
        !(first.starts_with([':', '#']) || (first.starts_with('*') && line.indent == 0))
    });
}

/// Environments are hidden with the blocks of templates.
pub fn latex(prose: &mut Prose, text: &str) {
    let mut depth = 0;
    let mut in_preamble = text.contains("\\documentclass");
    let is_package = ["\\ProvidesPackage", "\\ProvidesClass", "\\catcode"].iter().any(|mark| text.contains(mark));
    read(prose, text, |line| {
        let starts_outside = depth == 0;
        let count = |marks: [&str; 2]| marks.iter().map(|mark| line.text.matches(mark).count() as isize).sum::<isize>();
        depth += count(["{", "\\["]) - count(["}", "\\]"]);
        in_preamble &= !line.text.contains("\\begin{document}");
        let has_verbatim = ["%", "\\verb", "inline"].iter().any(|mark| line.text.contains(mark));
        starts_outside && depth == 0 && !(in_preamble || is_package || has_verbatim || line.text.starts_with('\\'))
    });
}
