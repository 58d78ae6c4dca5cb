//! Where in a text a fix is safe. `KEEP` stands for a sentence whose typo must stay, and `FIX` for one whose must go.

use crate::project::Project;

const KEEP: &str = "we will recieve the message";
const FIX: &str = "It holds the adress of the server.";

/// Each text has a workspace of its own, and is tried with both kinds of line end.
#[track_caller]
fn assert_fixes(cases: &[(&str, &str)]) {
    let mut faults = Vec::new();
    for (name, pattern) in cases {
        let text = pattern.replace("KEEP", KEEP).replace("FIX", FIX);
        for text in [text.replace('\n', "\r\n"), text] {
            let project = Project::new(&[(name, &text)]);
            project.spelt("check --fix");
            if project.read(name) != text.replace("adress", "address") {
                faults.push(format!("{name}: {:?}", project.read(name)));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_sentence_that_must_stay_is_otherwise_fixed() {
    let project = Project::new(&[("a.md", KEEP), ("a.rs", &format!("// {KEEP}\n"))]);
    project.spelt("check --fix").exits(0).says("fixed 2 findings");
}

#[test]
fn markdown() {
    assert_fixes(&[
        ("a.md", "# Title\n    KEEP\n\nFIX\n"),
        ("a.md", "1. FIX\n\n   ~~~\n   KEEP\n   ~~~\n"),
        ("a.md", "FIX\n\nRun this:\n      KEEP\n"),
        ("a.md", "FIX Then `now\nKEEP` is shown.\n"),
        ("a.md", "---\nsummary: KEEP\n---\n\nFIX\n"),
        ("a.md", "FIX See [KEEP].\n"),
        ("a.md", "[FIX](b.md) See [[KEEP]].\n"),
        ("a.md", "FIX\n\n<pre>\n\nKEEP\n\n</pre>\n"),
        ("a.md", "FIX It prints <samp>KEEP</samp> at once.\n"),
        ("a.md", "<details>\n\nFIX\n\n</details>\n\n<Tab>\n\nKEEP\n\n</Tab>\n"),
        ("a.md", "FIX\n\n{% highlight text %}\n\nKEEP\n\n{% endhighlight %}\n"),
        ("a.md", "FIX\n\n{{< code >}}\nKEEP\n{{< /code >}}\n"),
        ("a.md", ":::note\n\nFIX\n\n:::\n\n:::{code-cell}\n\nKEEP\n\n:::\n"),
        ("a.mdx", "export const note = `\n\nKEEP\n\n`;\n\nFIX\n"),
        ("a.mdx", "FIX\n\n{list.map(() => (\n\nKEEP\n\n))}\n"),
    ]);
}

#[test]
fn restructured_text() {
    assert_fixes(&[
        ("a.rst", "FIX Like this::\n\n   KEEP\n"),
        ("a.rst", "- FIX Like this::\n\n    KEEP\n"),
        ("a.rst", ".. note::\n\n   FIX\n\n.. anything:: here\n\n   KEEP\n"),
        ("a.rst", "FIX\n\n>>> f()\nKEEP\n"),
        ("a.rst", "FIX See `KEEP`_.\n"),
        ("a.rst", "FIX\n\n.. glossary::\n\n   KEEP\n      A term.\n"),
        ("a.rst", "KEEP\n===========================\n\nFIX\n"),
    ]);
}

#[test]
fn other_markup() {
    assert_fixes(&[
        ("a.adoc", "FIX\n\n....\nfirst\n\nKEEP\n....\n"),
        ("a.adoc", "[literal]\n.Title\nKEEP\n\nFIX\n"),
        ("a.org", "FIX\n\n#+BEGIN_EXAMPLE\n\nKEEP\n#+END_EXAMPLE\n"),
        ("a.tex", "FIX\n\n\\begin{alltt}\n\nKEEP\n\n\\end{alltt}\n"),
        ("a.txt", "FIX\n\n    KEEP\n"),
        ("a.html", "<p>FIX</p><select><option>KEEP</option></select>\n"),
        ("a.html", "<textarea><p>KEEP</p></textarea><p>FIX</p>\n"),
        ("a.html", "<li>FIX</li><p i18n>KEEP</p>\n"),
        ("a.html", "<p>FIX</p>{% blocktranslate %}<p>KEEP</p>{% endblocktranslate %}\n"),
        ("a.vue", "<template><p>FIX</p><Trans><p>KEEP</p></Trans></template>\n"),
        ("a.xml", "<string>KEEP</string>\n"),
    ]);
}

#[test]
fn data_that_looks_like_a_comment() {
    assert_fixes(&[
        ("a.py", "def f():\n    \"\"\"FIX\"\"\"\n    if x:\n        \"\"\"KEEP\"\"\"\n"),
        ("a.py", "# FIX\nx = \\\n    \"\"\"KEEP\"\"\"\n"),
        ("a.py", "# FIX\ndef f():\n    \"\"\"KEEP\"\"\".split()\n"),
        ("a.yaml", "# FIX\na: |\n  # KEEP\n"),
        ("a.yaml", "a: 'it''s\n  # KEEP\n  b'\n# FIX\n"),
        ("a.pl", "use strict;\n# FIX\nprint <DATA>;\n__DATA__\n# KEEP\n"),
        ("a.pl", "use strict;\nmy $a = q{\n# KEEP\n};\n# FIX\n"),
        ("a.t", "  $ cat a\n  # KEEP\n"),
        ("a.rb", "a = %w[\n# KEEP\n]\n# FIX\n"),
        ("a.sh", "cat <<-'END'\n# KEEP\nEND\n# FIX\n"),
        ("Makefile", "define TEXT\n# KEEP\nendef\n# FIX\n"),
        ("Makefile", "# FIX\nA = b \\\n# KEEP\n"),
        ("a.properties", "# FIX\na = b \\\n# KEEP\n"),
        ("a.js", "const a = `${b(`\n// KEEP\n`)}`;\n// FIX\n"),
        ("a.jsx", "function A() {\n  return <p>\n    // KEEP\n  </p>;\n}\n// FIX\n"),
        ("a.cpp", "auto a = R\"x(\n// KEEP\n)x\";\n// FIX\n"),
        ("a.php", "<?php\n// FIX\n?>\n// KEEP\n"),
        ("a.sql", "-- FIX\nSELECT $a$\n-- KEEP\n$a$;\n"),
    ]);
}

#[test]
fn comments_that_tools_read() {
    assert_fixes(&[
        ("a.go", "// FIX\nfunc Example() {\n\t// Unordered output:\n\t// one\n\t//\n\t// KEEP\n}\n"),
        ("a.go", "// FIX\nvar a = 1 // want `KEEP`\n"),
        ("a.go", "package a\n\n// // KEEP\nimport \"C\"\n\n// FIX\n"),
        ("a.c", "// FIX\n\n// CHECK-NEXT: KEEP\n"),
        ("a.c", "// FIX\n\n// MY-OWN-TOOL: KEEP\n"),
        ("a.c", "// FIX\nint a; // expected-error {{KEEP}}\n"),
        ("a.rs", "// FIX\nfn f() {} //~^ ERROR KEEP\n"),
        ("a.rs", "/// FIX\n///\n/// ```\n/// // KEEP\n/// ```\nfn f() {}\n"),
        ("a.js", "/* global KEEP */\n// FIX\n"),
        ("a.js", "/**\n * @param {string} host FIX\n * @example\n * KEEP\n */\n"),
        ("a.rb", "# FIX\nf # => KEEP\n"),
        ("a.py", "def f():\n    \"\"\"FIX\n\n    >>> f()\n    KEEP\n    \"\"\"\n"),
        ("a.py", "# FIX\ndef p_rule(p):\n    \"\"\"KEEP\"\"\"\n"),
        ("a.py", "\"\"\"KEEP\"\"\"\n# FIX\nparse(__doc__)\n"),
    ]);
}

#[test]
fn tables_whose_columns_line_up() {
    assert_fixes(&[
        ("a.md", "| A | B |\n|---|---|\n| FIX | no |\n\n| A    | B |\n|------|---|\n| KEEP | c |\n"),
        ("a.rst", "FIX\n\n=========================== ==\nKEEP no\n=========================== ==\n"),
        ("a.c", "/* FIX\n *\n * KEEP   first\n */\n"),
    ]);
}

#[test]
fn other_peoples_words() {
    assert_fixes(&[
        ("a.md", "FIX\n\n> KEEP\n"),
        ("a.md", "FIX She wrote \"and\nKEEP today\" to us.\n"),
        ("a.txt", "FIX He said “KEEP” and left.\n"),
        ("a.c", "/* Copyright 2020.\n *\n * KEEP\n */\n\n/* FIX */\n"),
        ("a.txt", "-----BEGIN PGP SIGNED MESSAGE-----\n\nKEEP\n"),
    ]);
}

#[test]
fn words_that_are_listed_or_talked_about() {
    assert_fixes(&[
        ("a.txt", "FIX\n\nsend\nrecieve\nthe\nreply\n"),
        ("a.md", "FIX\n\nsend, recieve, reply\n"),
        ("a.md", "FIX People often write recieve instead of receive.\n"),
        ("a.md", "FIX It had the typo recieve in a message.\n"),
        ("a.md", "FIX The method is called recieve for now.\n"),
    ]);
}

#[test]
fn words_that_are_meant() {
    let dragons = "The drakon flew over the hill. He fed a drakon at noon. Her drakon was asleep. No drakon came back.";
    assert_fixes(&[
        ("a.md", "FIX The colour of the panel is changeable and configureable by the user.\n"),
        ("a.md", "FIX This makes it a stringly typed interface for the user.\n"),
        ("a.md", &format!("FIX {dragons}\n")),
        ("a.md", "Ceci est un exemple de page pour votre projet, et les ressources sont dans le dossier.\n"),
    ]);
}

#[test]
fn a_slip_in_an_ending_is_left_where_another_ending_suits_the_sentence() {
    let text = "The light is red or green dependendy on whether the job failed. Add the dependendy to the project.\n";
    let project = Project::new(&[("a.md", text)]);
    project.spelt("check --fix").exits(1);
    assert_eq!(project.read("a.md"), text.replace("the dependendy", "the dependency"));
}
