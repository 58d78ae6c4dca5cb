//! Markdown and MDX, by a CommonMark parser.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use super::html::Elements;
use super::line::{self, Line};
use super::{EMPHASIS, Prose, is_among, prefix};

/// The labels of containers and block quotes whose text is prose.
const ADMONITIONS: &str = "note tip info warning caution danger important hint details";

struct Reader<'a> {
    prose: &'a mut Prose,
    text: &'a str,
    /// For each open tag, whether it hides its text.
    open: Vec<bool>,
    hiding: usize,
    passage: Option<Range<usize>>,
    in_cell: bool,
    elements: Elements<'a>,
    hidden: Vec<Range<usize>>,
}

pub fn read(prose: &mut Prose, text: &str, is_mdx: bool) {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_MATH
        | Options::ENABLE_GFM
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let (open, elements, hidden) = (Vec::new(), Elements::default(), Vec::new());
    let mut reader = Reader { prose, text, open, hiding: 0, passage: None, in_cell: false, elements, hidden };
    let mut script_end = 0;
    for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
        if is_mdx
            && range.start >= script_end
            && matches!(event, Event::Text(_) | Event::Html(_) | Event::InlineHtml(_))
        {
            while let Some(script) = script(text, range.start.max(script_end)..range.end) {
                script_end = script.end;
                reader.hidden.push(script);
            }
        }
        reader.event(event, range);
    }
    let Reader { elements, mut hidden, .. } = reader;
    hidden.extend(elements.hidden(text.len()));
    hidden.extend(containers(text));
    prose.hide_all(hidden);
}

impl Reader<'_> {
    fn event(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(&tag, range),
            Event::End(tag) => {
                if !is_inline(tag) {
                    self.close();
                }
                self.in_cell &= tag != TagEnd::TableCell;
                self.hiding -= usize::from(self.open.pop() == Some(true));
            }
            _ if self.hiding > 0 => {}
            Event::Text(_) => {
                self.prose.show(range.start, &self.text[range.clone()]);
                self.extend(range);
            }
            Event::SoftBreak | Event::HardBreak => {
                let indent = prefix(&self.text[range.end..], |c| " \t>".contains(c));
                self.prose.fill(range.start..range.end + indent.len(), b'\n');
            }
            Event::InlineHtml(_) => {
                self.elements.read(self.text, range.clone());
                self.prose.fill(range.clone(), EMPHASIS);
                self.extend(range);
            }
            Event::Code(_) | Event::InlineMath(_) | Event::DisplayMath(_) | Event::FootnoteReference(_) => {
                self.prose.hide(range.clone());
                self.extend(range);
            }
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag, range: Range<usize>) {
        if is_inline(tag.to_end()) {
            self.extend(range.clone());
        } else {
            self.close();
        }
        self.in_cell |= *tag == Tag::TableCell;
        let is_prose = match tag {
            Tag::Paragraph | Tag::Heading { .. } | Tag::List(_) | Tag::Item | Tag::FootnoteDefinition(_) => true,
            Tag::TableHead | Tag::TableRow | Tag::TableCell => true,
            // An alert is the author's own words.
            Tag::BlockQuote(alert) => alert.is_some() || is_admonition(&self.text[range]),
            Tag::Table(_) => !is_aligned(&self.text[range]),
            Tag::Emphasis | Tag::Strong => {
                let marks = if *tag == Tag::Strong { 2 } else { 1 };
                self.prose.fill(range.start..range.start + marks, EMPHASIS);
                self.prose.fill(range.end - marks..range.end, EMPHASIS);
                true
            }
            Tag::Link { link_type: LinkType::Inline, .. } => {
                self.prose.fill(range, EMPHASIS);
                true
            }
            Tag::HtmlBlock => {
                // The parser sees no fence here, so from now on it may take code for text.
                if self.text[range.clone()].matches("```").count() % 2 == 1 {
                    self.hidden.push(range.start..self.text.len());
                }
                self.elements.read(self.text, range);
                false
            }
            _ => false,
        };
        self.open.push(!is_prose);
        self.hiding += usize::from(!is_prose);
    }

    fn extend(&mut self, range: Range<usize>) {
        let passage = self.passage.get_or_insert(range.clone());
        passage.end = passage.end.max(range.end);
    }

    /// Ends the passage, and hides the lines that are a paragraph to the parser but not to a person.
    fn close(&mut self) {
        let Some(passage) = self.passage.take() else { return };
        self.prose.close(passage.clone());
        if self.in_cell {
            return;
        }
        let column = self.text[..passage.start].bytes().rev().take(200).take_while(|&byte| byte != b'\n').count();
        let lines = line::split(&self.text[passage.clone()], passage.start);
        let starts_example = |line: &Line| {
            line.is_prompt() && !line.text.starts_with("> ")
                || line.indent >= column + 4
                || line.text.starts_with("```")
        };
        self.hidden.extend(lines.iter().find(|line| starts_example(line)).map(|line| line.start..passage.end));
        let is_row = |line: &&Line| line.text.contains("   ") || line.text.contains('\t') || line.text.contains(" | ");
        self.hidden.extend(lines.iter().filter(is_row).map(Line::range));
    }
}

fn is_inline(tag: TagEnd) -> bool {
    matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image)
}

/// Whether a block quote starts with a label such as `**Note:**`.
fn is_admonition(quote: &str) -> bool {
    let start = &quote[..quote.floor_char_boundary(40)];
    let text = start.trim_start_matches(|c: char| !c.is_ascii_alphanumeric() && c != '\n');
    let label = prefix(text, char::is_alphabetic);
    is_among(label, ADMONITIONS) && text[label.len()..].starts_with([':', '*'])
}

/// Whether a table is padded, or the bars of many rows line up with the row above.
fn is_aligned(table: &str) -> bool {
    let bars = |row: &str| row.trim().chars().enumerate().filter(|(_, c)| *c == '|').map(|(at, _)| at).collect();
    let rows: Vec<Vec<usize>> = table.lines().map(bars).collect();
    table.contains("  |") || rows.windows(2).skip(1).filter(|pair| pair[0] == pair[1]).count() * 4 >= rows.len()
}

/// The first JavaScript that starts in a range of MDX: an `import`, an `export`, or an expression in braces.
fn script(text: &str, range: Range<usize>) -> Option<Range<usize>> {
    let piece = text.get(range.clone())?;
    let is_statement = (piece.starts_with("import ") || piece.starts_with("export "))
        && (range.start == 0 || text[..range.start].ends_with('\n'));
    let start = range.start + if is_statement { 0 } else { piece.find('{')? };
    let (mut depth, mut in_template) = (0, false);
    for (at, byte) in text.bytes().enumerate().skip(start) {
        in_template ^= byte == b'`';
        if !in_template {
            depth += i32::from(b"{([".contains(&byte)) - i32::from(b"})]".contains(&byte));
            let ends_paragraph = || byte == b'\n' && text[at + 1..].trim_start_matches(' ').starts_with('\n');
            if depth == 0 && (!is_statement || ends_paragraph()) {
                return Some(start..at + 1);
            }
        }
    }
    Some(start..text.len())
}

/// The containers of MyST, Pandoc and others, such as `:::{code-cell}`, that are not known to hold prose.
fn containers(text: &str) -> Vec<Range<usize>> {
    let (mut open, mut hidden) = (Vec::new(), Vec::new());
    for line in line::split(text, 0).iter().filter(|line| line.text.starts_with(":::")) {
        let name = prefix(line.text.trim_start_matches([':', ' ', '{', '.']), char::is_alphanumeric);
        hidden.push(line.range());
        if !name.is_empty() {
            open.push((!is_among(name, ADMONITIONS)).then_some(line.start));
        } else if let Some(Some(start)) = open.pop() {
            hidden.push(start..line.end());
        }
    }
    hidden
}
