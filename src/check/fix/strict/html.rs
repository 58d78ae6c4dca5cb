//! HTML, on its own and within Markdown.

use std::ops::Range;

use foldhash::HashMap;

use super::{EMPHASIS, Prose, end_of, is_among, prefix};

// spelt:off
/// Elements whose own text is prose; those that only style it; and those that only hold other elements.
const BLOCKS: &str = "p li dd h1 h2 h3 h4 h5 h6 td caption figcaption summary";
const PHRASES: &str = "a b i u em strong span small br";
const CONTAINERS: &str = "html body main article section header footer aside nav div ul ol dl table tbody tr figure \
    details form template center";
/// The tags of documentation comments whose text is prose.
const DOCUMENTATION: &str = "param typeparam returns remarks para value exception";
/// Their content is not markup, and if they are not closed they last to the end.
const RAW: &str = "script style textarea pre code xmp";
/// Any other attribute may make the text a key, a value or another language.
const PLAIN_ATTRIBUTES: &str = "id class href name title target rel style align width colspan rowspan role open xmlns";
/// A class with one of these styles its text as code or a quotation.
const CODE_CLASSES: [&str; 9] = ["code", "highlight", "literal", "mermaid", "math", "pre", "quot", "transl", "output"];
// spelt:on

/// Whether an element of this name, in a comment or plain text, holds prose.
pub fn holds_prose(name: &str) -> bool {
    [BLOCKS, PHRASES, CONTAINERS, DOCUMENTATION].iter().any(|names| is_among(name, names))
}

struct Tag<'a> {
    range: Range<usize>,
    /// Empty for a comment or a declaration.
    name: &'a str,
    closes: bool,
    attributes: &'a str,
}

/// The first tag that starts in the range. One that is not ended takes the rest of it.
fn next_tag(text: &str, range: Range<usize>) -> Option<Tag<'_>> {
    let text = &text[..range.end];
    let starts_tag = |&at: &usize| text[at + 1..].starts_with(|c: char| c.is_ascii_alphabetic() || "/!?%".contains(c));
    let start = text.get(range.start..)?.match_indices('<').map(|(at, _)| range.start + at).find(starts_tag)?;
    for (open, close) in [("<!--", "-->"), ("<![", "]]>"), ("<?", "?>"), ("<%", "%>")] {
        if text[start..].starts_with(open) {
            let end = end_of(text, start, close).unwrap_or(text.len());
            return Some(Tag { range: start..end, name: "", closes: false, attributes: "" });
        }
    }
    let closes = text[start..].starts_with("</");
    let from = start + 1 + usize::from(closes);
    let name = prefix(&text[from..], |c| c.is_alphanumeric() || "-:._".contains(c));
    let (from, mut quote) = (from + name.len(), None);
    let length = text[from..].bytes().position(|byte| {
        match (quote, byte) {
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'{') => quote = Some(b'}'),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    });
    let end = length.map_or(text.len(), |length| from + length);
    Some(Tag { range: start..text.len().min(end + 1), name, closes, attributes: &text[from..end] })
}

impl Tag<'_> {
    fn holds_prose(&self) -> bool {
        let is_plain = |attribute: &str| {
            let (name, value) = attribute.split_once('=').unwrap_or((attribute, ""));
            let value = value.trim_matches(['"', '\'']);
            match name {
                "lang" | "xml:lang" => value.starts_with("en"),
                "class" | "style" => !CODE_CLASSES.iter().any(|class| value.contains(class)),
                _ => name.is_empty() || is_among(name, PLAIN_ATTRIBUTES),
            }
        };
        let mut in_quotes = false;
        let mut attributes = self.attributes.split(|c: char| {
            in_quotes ^= c == '"';
            c.is_whitespace() && !in_quotes
        });
        // A name with a capital is a component.
        !self.name.contains(char::is_uppercase)
            && [BLOCKS, PHRASES, CONTAINERS].iter().any(|names| is_among(self.name, names))
            && attributes.all(is_plain)
    }
}

/// Pairs tags, to find the elements that are not known to hold prose.
#[derive(Default)]
pub struct Elements<'a> {
    /// The open elements of each name. Those that hide their text have their start.
    open: HashMap<&'a str, Vec<Option<usize>>>,
    hidden: Vec<Range<usize>>,
}

impl<'a> Elements<'a> {
    /// Reads the tags in a range.
    pub fn read(&mut self, text: &'a str, mut range: Range<usize>) {
        while let Some(tag) = next_tag(text, range.clone()) {
            range.start = tag.range.end;
            self.add(&tag);
        }
    }

    fn add(&mut self, tag: &Tag<'a>) {
        if tag.name.is_empty() || tag.attributes.ends_with('/') {
            return;
        }
        let open = self.open.entry(tag.name).or_default();
        if !tag.closes {
            open.push((!tag.holds_prose()).then_some(tag.range.start));
        } else if let Some(Some(start)) = open.pop() {
            self.hidden.push(start..tag.range.end);
        }
    }

    /// The elements to hide, in a text that ends at `end`.
    pub fn hidden(mut self, end: usize) -> Vec<Range<usize>> {
        for (name, starts) in self.open {
            // Another tag that is never closed is empty, as `<img>` is, or a placeholder.
            if is_among(name, RAW) || holds_prose(name) {
                self.hidden.extend(starts.into_iter().flatten().map(|start| start..end));
            }
        }
        self.hidden
    }
}

/// Shows the text between the start of a paragraph, item or heading and the next tag that is not part of a phrase.
pub fn read(prose: &mut Prose, text: &str) {
    let (mut elements, mut passage, mut at) = (Elements::default(), None, 0);
    while let Some(tag) = next_tag(text, at..text.len()) {
        elements.add(&tag);
        if passage.is_some() {
            prose.show(at, &text[at..tag.range.start]);
        }
        at = tag.range.end;
        if is_among(tag.name, PHRASES) {
            prose.fill(tag.range, EMPHASIS);
        } else if !is_among(tag.name, "code kbd samp var tt img") {
            if let Some(start) = passage.take() {
                prose.close(start..tag.range.start);
                // Razor and Angular start their statements with `@`, and Jinja with `#` or `%`.
                let mut words = text[start..tag.range.start].split_whitespace();
                if words.any(|word| word.starts_with(['@', '#', '%'])) {
                    prose.hide(start..tag.range.start);
                }
            }
            passage = (!tag.closes && is_among(tag.name, BLOCKS)).then_some(at);
            if !tag.closes && is_among(tag.name, "script style textarea") {
                let close = format!("</{}", tag.name);
                at = end_of(text, at, &close).map_or(text.len(), |end| end - close.len());
            }
        }
    }
    let mut hidden = elements.hidden(text.len());
    // Astro's script stands between rules at the top.
    hidden.extend(text.starts_with("---").then(|| 0..end_of(text, 3, "\n---").unwrap_or(text.len())));
    prose.hide_all(hidden);
}
