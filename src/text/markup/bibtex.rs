//! BibTeX: titles and notes are LaTeX, and the other fields are names, keys and numbers.

use super::{Line, Markup, Page, comment, latex};
use crate::text::reader::Reader;
use crate::text::scan::{BLANK, Scan, WHITE};

pub static BIBTEX: Markup = Markup::prose(line, &latex::SYNTAX).comments("%", "");

const PROSE_FIELDS: &str = "title subtitle titleaddon shorttitle booktitle booksubtitle maintitle chapter abstract \
    note addendum annote annotation description keywords";

fn line(reader: &mut Reader, page: &mut Page, mut line: Line) {
    let all = reader.until(page.end);
    if all[line.text] == b'%' {
        return comment::run(reader, page, line, "%");
    }
    let mut at = line.text;
    while let Some(sign) = all[..line.end].find(at, b"=") {
        let name = all[at..sign].trim_ascii_end().rsplit(|byte| b" \t,{(".contains(byte)).next().unwrap_or_default();
        let open = reader.look(sign, page.end, |bytes| Ok(bytes.skip(sign + 1, WHITE))).unwrap_or(sign);
        if !b"{\"".contains(&all.at(open)) {
            at = all.skip(sign + 1, BLANK);
            continue;
        }
        // A value that is not closed is half typed, and ends with its line.
        let close = reader.look(open, page.end, |bytes| value_end(bytes, open)).unwrap_or_else(|| all.line_end(open));
        if name.to_ascii_lowercase().is_in(PROSE_FIELDS) {
            let span = page.span(close);
            reader.passage(open + 1..close, span.place, span.syntax);
        }
        if close >= line.next {
            line = page.resume(reader, close);
        }
        at = close;
    }
}

/// The brace or the quote that closes the one at `open`. The next entry shows that there is none.
fn value_end(bytes: &[u8], open: usize) -> Result<usize, usize> {
    let mut depth = 0;
    for at in open + 1..bytes.len() {
        match bytes[at] {
            b'"' if depth == 0 && bytes[open] == b'"' && bytes[at - 1] != b'\\' => return Ok(at),
            b'}' if depth == 0 => return Ok(at),
            b'}' => depth -= 1,
            b'{' => depth += 1,
            b'@' if b"\r\n".contains(&bytes[at - 1]) => return Err(at),
            _ => {}
        }
    }
    Err(bytes.len())
}
