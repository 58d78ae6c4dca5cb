//! An editor's buffer, as plainly as can be: the reference for the server's ropes and positions.

use serde_json::{Value, json};

/// Every character boundary, with its line and its UTF-16 column. Nothing stands between CR and LF.
pub fn boundaries(text: &str) -> Vec<(usize, (u64, u64))> {
    let (mut all, mut line, mut column) = (Vec::new(), 0, 0);
    for (at, c) in text.char_indices() {
        if c == '\n' && text[..at].ends_with('\r') {
            continue;
        }
        all.push((at, (line, column)));
        (line, column) = if matches!(c, '\n' | '\r') { (line + 1, 0) } else { (line, column + c.len_utf16() as u64) };
    }
    all.push((text.len(), (line, column)));
    all
}

pub fn range(text: &str, start: usize, end: usize) -> Value {
    let all = boundaries(text);
    let [start, end] = [start, end].map(|offset| {
        let (_, (line, character)) = all.iter().find(|(at, _)| *at == offset).expect("a boundary");
        json!({ "line": line, "character": character })
    });
    json!({ "start": start, "end": end })
}

pub fn offsets(text: &str, range: &Value) -> std::ops::Range<usize> {
    let all = boundaries(text);
    let [start, end] = ["start", "end"].map(|side| {
        let position = (range[side]["line"].as_u64().unwrap(), range[side]["character"].as_u64().unwrap());
        all.iter().find(|(_, found)| *found == position).unwrap_or_else(|| panic!("{range} is not in the text")).0
    });
    start..end
}

pub fn edited(text: &str, edits: &Value) -> String {
    let edits = edits.as_array().unwrap().iter();
    let mut edits: Vec<_> =
        edits.map(|edit| (offsets(text, &edit["range"]), edit["newText"].as_str().unwrap())).collect();
    edits.sort_by_key(|(range, _)| range.start);
    assert!(edits.is_sorted_by(|(a, _), (b, _)| a.end <= b.start), "edits overlap");
    let mut text = text.to_owned();
    edits.into_iter().rev().for_each(|(range, new)| text.replace_range(range, new));
    text
}
