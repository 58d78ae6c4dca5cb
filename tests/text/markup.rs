//! Documents in each markup language.

use expect_test::expect;

use crate::check;

#[test]
fn markdown_blocks() {
    let text = r#"---
title: A titel here
slug: some_slug
---
# Heading words
words below it
> quoted text that
> wraps around

| cell | cell |
|------|------|
| one  | one  |

1. item text

   more of the item

Then code:

    let indented = 1; // a remark

```python
def helper():  # a commment
    return "text"
```

$$
abc + xyz
$$
"#;
    check(
        "a.md",
        text,
        expect![[r#"
            <title!>
            " A titel here
            <slug!> <some+slug>
            Heading words
            words below it
            quoted text that wraps around
            cell
            cell
            one
            one
            item text
            more of the item
            Then code
            <let> <indented>
            # a° remark°
            <helper!>
            # a° commment°
            " text°
        "#]],
    );
}

#[test]
fn markdown_inlines() {
    let text = r#"Some **bold** and _slanted_ text, **Un**believable `inline_code`s, $abc + xyz$ for $5 or $6.
A [link text](http://exmaple.org/pth "Its titel") and [more][lbl], [short cut] or ![alt text](img.png).
A note[^nte] :tada: with <kbd>Ctrl</kbd> and <span class="clss">tags</span> &amp; it&rsquo;s x < y.

[lbl]: ./targt.md
[^nte]: The footnote text.
"#;
    check(
        "a.md",
        text,
        expect![[r#"
            Some bold and slanted text, Unbelievable° <inline+code> for … or
            A link text
            Its titel
            and more, short° cut°, or, alt text
            A note° … with <Ctrl> and tags … it's
            The footnote text
        "#]],
    );
}

#[test]
fn mdx() {
    let text = r#"import Chart from './chrt'

Some text {props.count} here. {/* a remark */}

<Chart title="Sales figuers" kind="brs" />
"#;
    check(
        "a.mdx",
        text,
        expect![[r#"
            <Chart>
            Some text <props> <count> here
            # a remark
            <Chart>
            Sales figuers
        "#]],
    );
}

#[test]
fn restructured_text() {
    let text = r".. _some-labl:

A title
=======

See :ref:`the guide <gde>`, :doc:`intr`, :func:`some_func`, ``a
literal``, `a site <http://x.org>`__ and |subst| or :math:`abc`.

.. note:: Inline start
   and its body.

.. code-block:: python
   :linenos:

   value = 1  # a remark

.. image:: pictre.png
   :alt: A picture

:param name: name of the thing

An example::

   make instll

Back to text.
";
    check(
        "a.rst",
        text,
        expect![[r#"
            <some> <labl>
            A° title°
            See the guide <some+func> <literal> a site and … or
            Inline start and its body
            <value!>
            # a° remark°
            <pictre> <png> <alt>
            A picture
            <param> <name>
            name of the thing
            An example
            <make> <instll>
            Back to text
        "#]],
    );
}

#[test]
fn latex() {
    let text = r#"\documentclass[twocolumn]{artcl}
\section{The titel}\label{sec:ttl}
Some \emph{stressed} text~\citep[p.~3]{knth} with $abc$ and \(xyz\), % a remark
a fa\c{c}ade, G{\"o}del, Stra\ss{}e, \'Ecole, hy\-phen and \verb|raw_code| or \href{http://x.org}{a link}.
\begin{equation*} abc \end{equation*}
\begin{tabular}{lrc} cell & cell \\ cell \end{tabular}
\begin{minted}{python}
value = 1 # inner remark
\end{minted}
"#;
    check(
        "a.tex",
        text,
        expect![[r#"
        The titel
        Some stressed text … with … and
        # a remark
        a façade°, Gödel°, Straße°, École°, hyphen° and <raw+code> or a link
        cell
        cell
        cell
        <value!>
        # inner° remark°
    "#]],
    );
}

#[test]
fn typst() {
    let text = r#"#import "@preview/pkgg:0.1.0": thing
#set text(font: "Some Font")
= The titel <lbl>
Some *bold* text with $abc$, @refr and #emph[inner words]. // a remark
#figure(image("pic.png"), caption: [A captoin])
"#;
    check(
        "a.typ",
        text,
        expect![[r#"
        <thing> <set> <text> <font>
        " Some Font
        The titel
        Some bold text with … and <emph> inner words
        # a remark
        <figure> <image> <pic+png> <caption>
        A captoin
    "#]],
    );
}

#[test]
fn asciidoc() {
    let text = r"= The titel
:toc: left

// a remark
Some *bold* `code_here` and {attr}, <<sctn,a section>>, link:pge.html[a page] or stem:[abc].

[source,ruby]
----
value = 1 # inner remark
----
";
    check(
        "a.adoc",
        text,
        expect![[r#"
        The titel
        left°
        # a remark
        Some bold <code+here> and <attr> a section … a page, or <value!>
        # inner° remark°
    "#]],
    );
}

#[test]
fn org() {
    let text = r"#+TITLE: The titel
#+OPTIONS: toc:nil
* TODO A heading :wrk:
:PROPERTIES:
:CUSTOM_ID: abcd
:END:
Some /slanted/ text, =verb_code=, [[https://x.org][a link]] and [[trgt]] in /usr/bin.
#+begin_src sh
ls -la # inner remark
#+end_src
";
    check(
        "a.org",
        text,
        expect![[r#"
            The titel
            TODO A heading
            Some slanted text <verb+code> a link and … in
            # inner° remark°
        "#]],
    );
}

#[test]
fn html() {
    let text = r##"<!DOCTYPE html>
<meta name="description" content="A summry">
<style>.main-box { color: #fabfab } /* style remark */</style>
<h1 class="hdr">Title</h1><p>Title and <em>stressed</em>
text, <b>B</b>old, na&iuml;ve &Eacute;cole, <code>some_code</code> {{ user.name }}.</p>
<img src="pic.png" alt="A pictrue"><!-- a remark -->
<a href="#">Home</a> <a href="#">Home</a>
<script>let count = "some text"</script>
"##;
    check(
        "a.html",
        text,
        expect![[r#"
        A summry
        <main+box!> <color>
        # style remark
        Title
        Title and stressed text, Bold°, naïve École <some+code> <user> <name>
        A pictrue
        # a remark
        Home, Home
        <count!>
        " some text
    "#]],
    );
}

#[test]
fn xml() {
    let text = r#"<?xml version="1.0"?><svg><path d="M10 zzq"/><title>A drawng</title><![CDATA[raw text]]></svg>"#;
    check(
        "a.svg",
        text,
        expect![[r#"
        " A drawng
        " raw text
    "#]],
    );
}

#[test]
fn commit_message() {
    let text = r"fix(prsr): Handle the emtpy case

The body of it.

    cargo tst --all

Co-authored-by: Some Persn <a@b.org>
# Please entr the message
# ------------------------ >8 ------------------------
diff with wrds
";
    check(
        "COMMIT_EDITMSG",
        text,
        expect![[r#"
        <fix> <prsr>
        Handle the emtpy case
        The body of it
        <cargo> <tst>
    "#]],
    );
}

#[test]
fn manual_pages() {
    let text = r#".TH TOOL 1
.SH DESCRIPTION
The \fBtool\fR reads \fB\-\-frce\fR and doesn\(aqt
.B stdn
wait. \" a remark
"#;
    check(
        "a.1",
        text,
        expect![[r#"
            DESCRIPTION
            The tool° reads … and doesn't° <stdn> wait
            # a remark
        "#]],
    );
    let text = r"=head1 The titel

Some B<bold> text and C<some_code> here.
";
    check(
        "a.pod",
        text,
        expect![[r#"
        The titel
        Some bold text and <some+code> here
    "#]],
    );
}

#[test]
fn yaml() {
    let text = r#"# a remark
name: Plain valeu # trailing remark
quoted: "with # inside\nnext"
text: >
  A folded block whose first line is long enough to
  wrap around.
steps:
  - uses: actns/checkout@v4
  - run: cargo tst --all # inner remark
"#;
    check(
        "a.yml",
        text,
        expect![[r##"
            # a remark
            <name!>
            " Plain valeu
            # trailing remark
            <quoted!>
            " with … inside
            " next
            <text!>
            " A folded block whose first line is long enough to wrap around
            <steps!> <uses!> <run!> <cargo> <tst>
            # inner remark
        "##]],
    );
}

#[test]
fn data_files() {
    let text = r"; a remark
[section]
greeting = Hello wrold
Name[de] = Hallo Welt
";
    check(
        "a.ini",
        text,
        expect![[r##"
            # a remark
            <section!> <greeting!>
            " Hello wrold
            <Name>
        "##]],
    );
    let text = r#"#: src/main.c:1
msgid "Open the flie"
msgstr "Datei öffnen"
"#;
    check(
        "a.po",
        text,
        expect![[r#"
        " Open the flie
    "#]],
    );
    let text = r#"name,name
"one, two",thre
"#;
    check(
        "a.csv",
        text,
        expect![[r#"
        " name
        " name
        " one, two
        " thre
    "#]],
    );
    let text = r"--- a/old.c
+++ b/new.c
@@ -1 +1 @@
-// remvoed text
+// addded text
";
    check(
        "a.patch",
        text,
        expect![[r#"
            # addded° text°
        "#]],
    );
}

#[test]
fn unknown_formats_are_never_safe_to_fix() {
    let text = r#"This line reads like a sentence.
set optn = "some text" # a remark
"#;
    check(
        "a.xyz",
        text,
        expect![[r#"
        This° line° reads° like° a° sentence°
        <set> <optn>
        " some° text°
        # a° remark°
    "#]],
    );
}
