//! The comments of formats that are read by the line: YAML, make files and settings.

use super::{Comment, Kind};
use crate::check::fix::strict::line::{self, Line};
use crate::check::fix::strict::prefix;

fn comment(line: &Line, at: usize) -> Comment {
    Comment { kind: Kind::Line, start: line.start + at, body: line.start + at + 1..line.end() }
}

/// Comments that start at the margin. An indented one may be part of a recipe or a value.
pub fn at_margin(text: &str) -> Vec<Comment> {
    let (mut comments, mut defines) = (Vec::new(), 0_usize);
    for line in line::split(text, 0) {
        if line.text.starts_with(['#', ';']) {
            comments.extend((line.indent == 0 && defines == 0).then(|| comment(&line, 0)));
        } else if line.text.contains("<<") || line.text.contains("\"\"\"") {
            break;
        } else if line.text.split_whitespace().take(3).any(|word| word == "define") {
            defines += 1;
        } else if line.text.starts_with("endef") {
            defines = defines.saturating_sub(1);
        }
    }
    comments
}

#[derive(Default)]
struct Yaml {
    /// The quote that an earlier line left open.
    quote: Option<u8>,
    /// How deep in `[` and `{`.
    flow: usize,
    /// Lines with at least this indent are a block scalar.
    scalar_indent: Option<usize>,
}

pub fn yaml(text: &str) -> Vec<Comment> {
    let (mut comments, mut yaml) = (Vec::new(), Yaml::default());
    for line in line::split(text, 0).iter().filter(|line| !line.is_blank()) {
        yaml.scalar_indent.take_if(|indent| line.indent < *indent);
        if yaml.scalar_indent.is_none() {
            let Some(end) = yaml.value_end(line) else { break };
            comments.extend((end < line.text.len()).then(|| comment(line, end)));
        }
    }
    comments
}

impl Yaml {
    /// Where the line's comment starts, or else its end. `None` if the line makes no sense.
    fn value_end(&mut self, line: &Line) -> Option<usize> {
        let bytes = line.text.as_bytes();
        let (mut at, mut starts_value) = (0, true);
        while let Some(&byte) = bytes.get(at) {
            let ends_token = bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace);
            match (self.quote, byte) {
                (Some(b'"'), b'\\') => at += 1,
                (Some(b'\''), b'\'') if bytes.get(at + 1) == Some(&b'\'') => at += 1,
                (Some(quote), _) if quote == byte => {
                    (self.quote, starts_value) = (None, false);
                    bytes[at + 1..]
                        .trim_ascii_start()
                        .first()
                        .is_none_or(|next| b":,]}#".contains(next))
                        .then_some(())?;
                }
                (Some(_), _) | (None, b' ' | b'\t') => {}
                (None, b'#') if at == 0 || bytes[at - 1].is_ascii_whitespace() => return Some(at),
                (None, b'"' | b'\'') if starts_value => self.quote = Some(byte),
                (None, b'|' | b'>') if starts_value && self.flow == 0 => {
                    // With no key or dash before it, its text need not be indented further.
                    let is_alone = !line.text[..at].contains(": ") && !line.text.starts_with("- ");
                    self.scalar_indent = Some(if is_alone { 0 } else { line.indent + 1 });
                    return Some(bytes.len());
                }
                (None, b'[' | b'{') if starts_value => self.flow += 1,
                (None, b']' | b'}') if self.flow > 0 => self.flow -= 1,
                (None, b',' | b':') if self.flow > 0 => starts_value = true,
                (None, b':') if ends_token => starts_value = true,
                (None, b'-' | b'?') if starts_value && (ends_token || line.text.starts_with("---")) => {}
                (None, b'!' | b'&') if starts_value => at += prefix(&line.text[at..], |c| c != ' ').len(),
                (None, _) => starts_value = false,
            }
            at += 1;
        }
        Some(bytes.len())
    }
}
