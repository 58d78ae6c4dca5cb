//! Edits leave the findings of a fresh check.
//!
//! The first byte chooses the format. Each 0xFF starts an edit: where, how much to remove, and what to type.
#![no_main]

use std::sync::{Arc, LazyLock};

use spelt::internals::check::{Checker, Counts, IncrementalChecker, Options, Unknowns};
use spelt::internals::model::Model;
use spelt::internals::text::Format;

static CHECKER: LazyLock<Checker> = LazyLock::new(|| Checker::new(Model::english(), Counts::default()));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, edits)) = input.split_first() else { return };
    let format = Format::all().nth(usize::from(choice) % Format::all().count()).unwrap();
    let options = Arc::new(Options { unknowns: Unknowns::AsHints, ..Options::default() });
    let (mut text, mut incremental) = (String::new(), IncrementalChecker::new(format));
    for edit in edits.split(|&byte| byte == 0xff).take(8) {
        let [place, removed, typed @ ..] = edit else { continue };
        let start = text.floor_char_boundary(text.len() * usize::from(*place) / 254);
        let end = text.floor_char_boundary(start + usize::from(*removed % 32));
        text.replace_range(start..end, &String::from_utf8_lossy(typed));
        let mut findings = incremental.update(&CHECKER, Arc::new(text.clone()), &options);
        spelt::internals::check::fix::confirm(CHECKER.model(), format, &text, &mut findings);
        assert_eq!(findings, CHECKER.check(&text, format, &options));
        incremental.explain(start..start);
    }
});
