//! Tells apart the formats that share an extension, by how their lines start.

use super::scan::{BLANK, LETTER, NEWLINE, Scan, is};

/// How much of a file is looked at, in bytes: enough to pass a licence.
const HEAD: usize = 4096;

/// An extension, and formats that also have it. Each comes with the starts of lines that show it, between bars.
const SHARED: [(&str, &[(&str, &str)]); 10] = [
    (
        ".m",
        &[
            ("c", "#import|#include|#if |#ifdef|#ifndef|#define|#pragma|@interface|@implementation|@import|//|/*"),
            ("ocaml", "(*"),
            ("matlab", "%|function|classdef"),
        ],
    ),
    (".ts", &[("qt-linguist", "<?xml|<!DOCTYPE TS|<TS ")]),
    (".xml", &[("android-resources", "<resources"), ("xliff", "<xliff")]),
    (".ftl", &[("html", "<#|[#|<@|<html|<!DOCTYPE|<div")]),
    (".v", &[("ocaml", "Require |From |Theorem |Lemma |Definition "), ("go", "fn |pub fn ")]),
    (".pl", &[("perl", "#|use |my |sub |package |=pod|=head"), ("prolog", ":-|%|/*")]),
    (
        ".cls",
        &[("latex", "%|\\"), ("vb", "VERSION |Attribute VB_|Option Explicit"), ("java", "public |global |@|/*|//")],
    ),
    (".pp", &[("pascal", "{|(*|unit |program |Unit |Program ")]),
    (".pro", &[("prolog", ":-|%")]),
    (".d", &[("d", "module |import |void |int |class |struct |extern ")]),
];

/// The name of the format that the text shows, if its extension is shared.
pub fn format_name(file_name: &[u8], text: &[u8]) -> Option<&'static str> {
    let (_, formats) = SHARED.iter().find(|(extension, _)| file_name.ends_with(extension.as_bytes()))?;
    let lines = text[..text.len().min(HEAD)].split(|&byte| is(byte, NEWLINE));
    // XML shows its kind by its root, and a script may hold XML in a string further down.
    let is_xml = file_name.ends_with(b".xml");
    let most_lines = if is_xml || file_name.ends_with(b".ts") { 1 } else { usize::MAX };
    lines.skip_while(|line| is_xml && !(line.at(0) == b'<' && is(line.at(1), LETTER))).take(most_lines).find_map(
        |line| {
            let first = line.skip(0, BLANK);
            let shown = formats.iter().find(|(_, starts)| starts.split('|').any(|start| line.has(first, start)));
            shown.map(|(name, _)| *name)
        },
    )
}
