//! The keys of configuration files.

use std::ops::Range;

use crate::text::reader::Reader;
use crate::text::scan::{DIGIT, NAME, Scan, is};

/// How much of a value shows what it is, in bytes.
const VALUE_HEAD: usize = 24;

/// Reads a key, given the text after its `=` or `:`. It is declared here unless it names something else.
pub fn read(reader: &mut Reader, key: Range<usize>, value: &[u8]) {
    let name = reader.bytes[key.clone()].trim_ascii();
    let is_name = name.iter().all(|&byte| is(byte, NAME) || matches!(byte, b'-' | b'.' | b'"' | b'\''));
    reader.identifiers(key, is_name && !is_requirement(value));
}

/// Whether the value asks for a version of a package, so that its key is somebody else's name.
pub fn is_requirement(value: &[u8]) -> bool {
    let head = &value[..value.len().min(VALUE_HEAD)];
    let start = head.skip_while(0, |byte| matches!(byte, b' ' | b'\t' | b'"' | b'\'' | b'{'));
    let is_quoted = start > 0 && b"\"'".contains(&head[start - 1]);
    match head.at(start) {
        b'^' | b'~' | b'>' | b'<' | b'=' => {
            is(head.at(head.skip_while(start, |byte| b"^~><= ".contains(&byte))), DIGIT)
        }
        b'*' => is_quoted,
        first if is(first, DIGIT) => is_quoted || head.at(head.skip(head.skip(start, DIGIT) + 1, DIGIT)) == b'.',
        b'v' | b'w' | b'p' | b'g' | b'l' | b'f' | b'n' | b'c' => {
            let marks = ["version", "workspace", "path =", "git =", "latest", "file:", "npm:", "github:", "catalog:"];
            marks.iter().any(|mark| head.has(start, mark))
        }
        _ => false,
    }
}
