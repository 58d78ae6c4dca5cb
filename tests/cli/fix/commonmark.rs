//! Generated Markdown has the same structure, code and link targets after `--fix`. tests/parsers has other formats.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::project::Project;

const SLIPS: [&str; 6] = [
    "We will recieve the message",
    "It holds the adress of the server",
    "Keep them in seperate folders",
    "It failed becuase the disk was full",
    "An error occured in the parser",
    "Set it in the enviroment of the shell",
];

/// Each `@` becomes a sentence with a typo.
const PIECES: [&str; 24] = [
    "@.",
    "@.",
    "@.",
    "",
    "",
    "# @",
    "===",
    "```",
    "````text",
    "~~~",
    "`@`",
    "`` @",
    "[@](a.md)",
    "[@]",
    "[@]: a.md",
    "[a](<@> \"@\")",
    "![@](a.png)",
    "<div>",
    "</div>",
    "<pre>",
    "</pre>",
    "<a title=\"@\">",
    "| @ | a |",
    "|-|-|",
];
const LEADS: [&str; 12] = ["", "", "", "", "", "  ", "    ", "\t", "> ", "- ", "1. ", "-     "];

fn page(random: &mut fastrand::Rng) -> String {
    let line = |_| {
        let line = [LEADS[random.usize(..LEADS.len())], PIECES[random.usize(..PIECES.len())], "\n"].concat();
        line.replace('@', SLIPS[random.usize(..SLIPS.len())])
    };
    (0..8).map(line).collect()
}

/// All that the parser sees, but for the letters of prose.
fn skeleton(text: &str) -> Vec<Event<'_>> {
    let mut in_code = false;
    let events = Parser::new_ext(text, Options::ENABLE_TABLES).filter(|event| {
        in_code =
            matches!(event, Event::Start(Tag::CodeBlock(_))) || (in_code && *event != Event::End(TagEnd::CodeBlock));
        in_code || !matches!(event, Event::Text(_))
    });
    events.collect()
}

#[test]
fn fixes_change_nothing_but_prose() {
    let mut random = fastrand::Rng::with_seed(1);
    let pages: Vec<_> = (0..300).map(|_| page(&mut random)).collect();
    // A workspace for each, or one page's code would hold back the fixes of all.
    let project = Project::loose(&[]);
    for (index, page) in pages.iter().enumerate() {
        project.write(&format!("{index}/spelt.toml"), "");
        project.write(&format!("{index}/page.md"), page);
    }
    project.spelt("check --fix").exits(1);
    let mut changed = 0;
    for (index, old) in pages.iter().enumerate() {
        let new = project.read(&format!("{index}/page.md"));
        assert_eq!(skeleton(old), skeleton(&new), "{old}");
        changed += usize::from(*old != new);
    }
    assert!(changed > pages.len() / 10, "only {changed} pages were fixed");
}
