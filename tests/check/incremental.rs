//! An open document gets the findings of a fresh check, whatever edits led to it.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use spelt::internals::check::fix::confirm;
use spelt::internals::check::{IncrementalChecker, Options, Unknowns};
use spelt::internals::model::Dialect;

use crate::accuracy::{TEXTS, planted};
use crate::{checker_of, format_of, seeded};

const TYPED: [&str; 18] = [
    "",
    "e",
    " ",
    "\n",
    "\n\n",
    " the the ",
    " recieve ",
    "é",
    "```\n",
    "\"\"\"",
    "/*",
    "*/",
    "\"",
    "`",
    "'s",
    "# ",
    " spelt:off ",
    " color ",
];

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn edits_leave_the_findings_of_a_fresh_check(
        (name, marked) in select(&TEXTS[..]),
        edits in prop::collection::vec((any::<Index>(), prop_oneof![4 => 0..8_usize, 1 => 0..2000_usize], select(&TYPED[..])), 1..12),
    ) {
        let (checker, format) = (checker_of(&TEXTS), format_of(name));
        let options = Arc::new(Options { unknowns: Unknowns::AsHints, dialects: vec![Dialect::British], ..Options::default() });
        let (mut text, mut incremental) = (planted(marked).0.repeat(3), IncrementalChecker::new(format));
        for (place, removed, typed) in edits {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + removed), typed);
            let mut findings = incremental.update(&checker, Arc::new(text.clone()), &options);
            confirm(checker.model(), format, &text, &mut findings);
            prop_assert!(findings.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start));
            prop_assert_eq!(findings, checker.check(&text, format, &options));
        }
    }
}

#[test]
fn a_long_text_is_read_rightly_whatever_lies_open_at_its_middle() {
    let (checker, options) = (checker_of(&[]), Arc::<Options>::default());
    let half = "We recieve the reply from the server.\n\nreply = recieve(the, the)\n\n".repeat(1100);
    let texts = [
        ("notes.md", format!("{half}{half}")),
        ("notes.md", format!("{half}{half}").replace('\n', "\r\n")),
        ("notes.md", format!("```python\n{half}{}```\n\n{half}", &half[..half.len() / 10])),
        ("queue.py", format!("'''\n{half}{}'''\n\n{half}", &half[..half.len() / 10])),
    ];
    for (name, text) in texts {
        let mut findings = IncrementalChecker::new(format_of(name)).update(&checker, Arc::new(text.clone()), &options);
        confirm(checker.model(), format_of(name), &text, &mut findings);
        assert!(findings.len() > 1000 && findings == checker.check(&text, format_of(name), &options), "{name}");
    }
}

#[test]
fn an_explanation_adds_up_to_the_ranking() {
    let text = "I wich you luck.";
    let mut incremental = IncrementalChecker::new(format_of("notes.md"));
    let findings = incremental.update(&checker_of(&[]), Arc::new(text.to_owned()), &Arc::default());
    let explanation = incremental.explain(findings[0].range.clone()).unwrap();
    assert_eq!(explanation.passed_because, None);
    assert_eq!(explanation.candidates.iter().map(|one| one.word.clone()).collect::<Vec<_>>(), findings[0].suggestions);
    let [best, next] = [0, 1].map(|at| &explanation.candidates[at]);
    let lead = (best.context + best.slip + best.workspace) - (next.context + next.slip + next.workspace);
    assert!((lead - (best.probability / next.probability).log10()).abs() < 0.01);
}
