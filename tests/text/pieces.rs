//! Pieces of words, and letters that are no words.

use spelt::internals::text::keep_dividers;

use crate::{read, spellings, text_words};

#[track_caller]
fn reads(cases: &[(&str, &str, &str)]) {
    let found: Vec<_> = cases.iter().map(|&(file, text, _)| (text, text_words(file, text))).collect();
    let wrong: Vec<_> = found.iter().zip(cases).filter(|(found, case)| found.1 != case.2).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_word_that_is_broken_at_a_line_end_is_left_alone() {
    reads(&[
        ("a.txt", "the applica-\ntion form", "the form"),
        ("a.txt", "THE APPLICA-\r\nTION FORM", "THE FORM"),
        ("a.md", "> the applica‐\n> tion form", "the form"),
        ("a.c", "/* the applica-\n * tion form */", "the form"),
        ("a.c", "/* the applica-  *\n * tion form */", "the form"),
        ("a.tex", "the applica%\n  tion form", "the form"),
        ("a.rs", "// the **Rel**iable **form**'s", "the form"),
        ("a.py", "# the applica-\n# tion form", "the form"),
        ("a.c", "f(\"the applica-\\ntion form\");", "the form"),
        ("a.txt", "the north-\nAmerican form", "the north American form"),
    ]);
}

#[test]
fn a_word_that_is_split_between_strings_is_left_alone() {
    reads(&[
        ("a.c", "s = \"the connec\"\n    \"tions made\";", "the made"),
        ("a.java", "s = \"the connec\" +\n    \"tions made\";", "the made"),
        ("a.php", "$s = 'the connec'\n . 'tions made';", "the made"),
        ("a.c", "s = \"the connec\\\ntions made\";", "the made"),
        ("a.js", "s = \"one librar\" + (many ? a : b);", "one"),
        ("a.py", "s = [\"one\",\n  \"two\"]", "one two"),
        ("a.js", "s = 'one' || 'two'", "one two"),
        ("a.sh", "f \"one\" \\\n \"two\"", "one two"),
    ]);
}

#[test]
fn markup_inside_a_word_does_not_make_two() {
    reads(&[
        ("a.c", "f(\"Te&mplate or te&mplate, te~mplate, _Open\");", "Template or Open"),
        ("a.tex", "dif{}ferent hy\\-phen \\textbf{R}eliable", "different hyphen Reliable"),
        ("a.rst", "the **Re**\\ structured and ``Foo``\\ ified text", "the and text"),
        ("a.txt", "the ﬁrst oﬃce is deﬁ ned", "the first office is"),
        ("a.1", "it can\\*(Aqt", "it can't"),
        ("a.md", "it don`t and it´s `code`s", "it don't and it's"),
    ]);
}

#[test]
fn a_stem_or_an_ending_is_left_alone() {
    reads(&[
        ("a.py", "f(f\"one librar{end}, categor%s, %sabled, {x}ctivated\")", "one"),
        ("a.js", "f(`one librar${end}`)", "one"),
        ("a.java", "f(\"one line%n\");", "one line"),
        ("a.md", "one categor(ies), propert(y/ies), entry/ies, colo(u)r, file(s)", "one file"),
        ("a.md", "[c]ontinue, (a)bort, q(uit), sub[stitute] or (un)install", "or un install"),
        ("a.txt", "use -v(erbose) or -Vvalue, <ref>s, the n-th or (n+1)th", "use or ref the or n"),
        ("a.md", "the <div>s and [link](url)s", "the and link"),
    ]);
    assert_eq!(spellings("a.md", "`-Vvalue` and `--dry-run`", |_| true), "and dry run");
}

#[test]
fn a_late_apostrophe_is_part_of_its_word() {
    reads(&[("a.md", "it doesnt' fit", "it doesnt' fit"), ("a.md", "say 'it doesnt' now", "say it doesnt now")]);
}

#[test]
fn variables_and_units_are_no_words() {
    reads(&[
        ("a.c", "// stop when i becomes zero", "stop when becomes zero"),
        ("a.c", "// add t before it\nint t;", "add before it"),
        ("a.c", "// add t before it\nint u;", "add t before it"),
        ("a.md", "swap a and b if t > u", "swap and if"),
        ("a.md", "then i was told a a story", "then i was told a a story"),
        ("a.md", "after 5 s or 3 a day", "after or a day"),
        ("a.java", "/** Finds. @param key key to find */", "Finds key to find"),
        ("a.rb", "# @param [String] key key to find", "key to find"),
    ]);
}

#[test]
fn dialect_and_journals_are_left_alone() {
    reads(&[
        ("a.txt", "He was goin' home 'cause o' the rain, an’ so", "He was home the rain so"),
        ("a.txt", "The 'main' and 'not in' words", "The main and not in words"),
        ("a.txt", "Stone, Numer. Math. 12 and SIAM J. Numer. Anal. too", "Stone and SIAM too"),
        ("a.txt", "Stop. Definitely. We go", "Stop Definitely We go"),
    ]);
}

#[test]
fn a_sentence_may_run_into_the_next() {
    reads(&[
        ("a.txt", "until the end.Receive replies", "until the end Receive replies"),
        ("a.txt", "until the end.Receive.", "until the end Receive"),
        ("a.txt", "in Paris.Receive the reply", "in Paris Receive the reply"),
        ("a.go", "// until the end.Receive the reply", "until the end Receive the reply"),
        ("a.go", "// calls fmt.Errorf with it", "calls with it"),
    ]);
    assert_eq!(spellings("a.txt", "the end.Receive it", |word| word.quoted), "end Receive");
}

#[test]
fn a_replacement_keeps_the_markup_inside_a_word() {
    let cases = [
        ("a.c", "\"Te&mplte\"", "Template", "\"Te&mplate\""),
        ("a.md", "**Unn**usual", "Unusual", "**Un**usual"),
        ("a.md", "**Un**usal", "Unusual", "**Un**usual"),
        ("a.html", "<b>R</b>elaible", "Reliable", "<b>R</b>eliable"),
        ("a.html", "intr&shy;nal", "internal", "inter&shy;nal"),
        ("a.tex", "dif{}fernt", "different", "dif{}ferent"),
        ("a.tex", "{B}aysian", "Bayesian", "{B}ayesian"),
        ("a.txt", "hy\u{ad}phne", "hyphen", "hy\u{ad}phen"),
        ("a.txt", "plian", "plain", "plain"),
    ];
    for (file, text, replacement, expected) in cases {
        let range = read(file, text)[0].0.range();
        let mut fixed = text.to_owned();
        fixed.replace_range(range.clone(), &keep_dividers(text, range, replacement));
        assert_eq!(fixed, expected);
    }
}

#[test]
fn names_are_not_cut_at_their_marks() {
    let all = |file, text| spellings(file, text, |_| true);
    assert_eq!(all("a.md", "```\nuse App\\Execution;\n```"), "use App Execution");
    assert_eq!(all("a.md", "one `%%message%%` or `%kernel.debug%`"), "one or");
    assert_eq!(all("a.md", "one `%status;` or `%region.attributes`"), "one or");
    assert_eq!(all("a.md", "see :citet:`Stone.Reed.2016` and __ne__"), "see and");
    assert_eq!(all("a.c", "SYSCALL_DEFINEx(a);"), "SYSCALL DEFINE");
}
