//! Hides what a template engine or a site generator takes out of a page before its markup is read.

use std::ops::Range;

use foldhash::HashMap;

use super::{Prose, end_of, is_among, prefix};

const TAGS: [(&str, &str); 4] = [("{{", "}}"), ("{%", "%}"), ("<%", "%>"), ("\\begin{", "}")];
/// Blocks that print their text as it is. Others may look it up, highlight it or keep it in a variable.
const PLAIN_BLOCKS: &str = "if ifversion unless for each with block note tip warning hint \
    document abstract itemize enumerate description";

pub fn hide(prose: &mut Prose, text: &str) {
    let mut open: HashMap<&str, Vec<usize>> = HashMap::default();
    let (mut hidden, mut done): (Vec<Range<usize>>, _) = (Vec::new(), 0);
    for start in memchr::memchr3_iter(b'{', b'<', b'\\', text.as_bytes()) {
        let mut tags = TAGS.iter().chain(&[("\\end{", "}")]);
        let Some((opener, closer)) = tags.find(|(opener, _)| start >= done && text[start..].starts_with(opener)) else {
            continue;
        };
        done = end_of(text, start + opener.len(), closer).unwrap_or(text.len());
        hidden.push(start..done);
        let inside = text[start + opener.len()..done].trim_start_matches(['-', '~', '<', '%', '#', ' ']);
        let closed =
            if *opener == "\\end{" { Some(inside) } else { inside.strip_prefix("end").or(inside.strip_prefix('/')) };
        let name = prefix(closed.unwrap_or(inside).trim_start(), |c| c.is_alphanumeric() || "_-".contains(c));
        if is_among(name, PLAIN_BLOCKS) {
            continue;
        }
        let starts = open.entry(name).or_default();
        match closed {
            Some(_) => hidden.extend(starts.pop().map(|start| start..done)),
            None => starts.push(start),
        }
    }
    prose.hide_all(hidden);
}
