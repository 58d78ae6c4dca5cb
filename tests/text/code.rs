//! Source code: strings, their oddities, and declarations.

use expect_test::expect;

use crate::{check, spellings};

#[test]
fn escapes_and_placeholders() {
    let text = r#"f("One\nrecieve\ttwo %-8.3lld items, %zu%s, \033[1mbold, caf\xe9 isn\'t", 'x', '"', "next" "next");"#;
    check(
        "a.c",
        text,
        expect![[r#"
            " One
            " recieve
            " two … items … bold … isn't°
        "#]],
    );
}

#[test]
fn rust() {
    let text = r##"fn f<'life>(x: &'life u8) { g(r#"raw "quoted" text"#, '"', "has {name:>8} in"); /* one /* two */ three */ }"##;
    check(
        "a.rs",
        text,
        expect![[r#"
        " raw, quoted, text
        " has <name> in
        # one, two, three
    "#]],
    );
}

#[test]
fn python() {
    let text = r#"f(f"has {value!r} in", r"\b[Ww]ord\d+", r"some\theta text", b'bytes', "%(name)s here")"#;
    check(
        "a.py",
        text,
        expect![[r#"
        " has <value> in
        " some … text
        " bytes
        " here
    "#]],
    );
}

#[test]
fn javascript() {
    let text = r#"import x from "left-padd"
f(a / b / c, /[/"]regx/g, `has ${g(`inner text`)} in`, require("modl"))"#;
    check(
        "a.js",
        text,
        expect![[r#"
        " has
        " inner text
        " in
    "#]],
    );
}

#[test]
fn jsx() {
    let text = r#"const f = <T,>(x) => a < b && <div title="A titel" className="clss">
  It's plain text {list.map(x => <b>inner text</b>)} <br/>
</div>; // a remark"#;
    check(
        "a.tsx",
        text,
        expect![[r#"
        <div> <title>
        " A titel
        <class+Name>
        It's plain text
        <list> <map>
        inner text
        <div>
        # a remark
    "#]],
    );
}

#[test]
fn go() {
    let text = r#"import (
	"strconv"
)
var s = `raw
"text"` // a remark"#;
    check(
        "a.go",
        text,
        expect![[r#"
        " raw
        " text
        # a remark
    "#]],
    );
}

#[test]
fn cpp() {
    let text = r#"#include <unistd.h>
f(R"x(raw )" text)x", 1'000, "next");"#;
    check(
        "a.cpp",
        text,
        expect![[r#"
        " raw, text
        " next
    "#]],
    );
}

#[test]
fn csharp_kotlin_and_swift() {
    let text = r#"f(@"dir\name here", $"has {value} in");"#;
    check(
        "a.cs",
        text,
        expect![[r#"
            " dir … here
            " has <value> in
        "#]],
    );
    let text = r#"f("has ${g("inner")} and $name in")"#;
    check(
        "a.kt",
        text,
        expect![[r#"
        " has
        " inner
        " and <name> in
    "#]],
    );
    let text = r##"f("has \(g("inner")) in", #"raw "text""#)"##;
    check(
        "a.swift",
        text,
        expect![[r#"
        " has
        " inner
        " in
        " raw, text
    "#]],
    );
}

#[test]
fn ruby() {
    let text = r#"require "jsn"
f(<<~TEXT, %w[one two], /regx/) # a remark
  It's a #{kind} heredoc
TEXT
=begin
Block text
=end
"#;
    check(
        "a.rb",
        text,
        expect![[r#"
        " one two
        # a remark
        " It's a <kind> heredoc
        Block text
    "#]],
    );
}

#[test]
fn elixir() {
    let text = "@doc \"\"\"\nSome `code` here.\n\"\"\"\ndef run(x), do: f(?\", ~r/regx/) # a remark";
    check(
        "a.ex",
        text,
        expect![[r#"
        # Some <code> here
        <run!>
        # a remark
    "#]],
    );
}

#[test]
fn perl() {
    let text = "$x =~ s/fo'o/bar/; f($#list, qq{some text}); # a remark";
    check(
        "a.pl",
        text,
        expect![[r#"
        <list>
        " some text
        # a remark
    "#]],
    );
}

#[test]
fn php() {
    let text = r#"<p>It's markup</p>
<?php #[Attr] f("has $name in"); # a remark ?>
<p>More markup</p>"#;
    check(
        "a.php",
        text,
        expect![[r#"
            It's markup
            <Attr>
            " has <name> in
            # a remark
            More markup
        "#]],
    );
}

#[test]
fn lua() {
    let text = r"--[[ block
text ]] f([==[long ]] text]==]) -- a remark";
    check(
        "a.lua",
        text,
        expect![[r##"
        # block
        # text
        " long, text
        # a remark
    "##]],
    );
}

#[test]
fn shell() {
    let text = r#"#!/bin/sh
tar -xzf /srv/bckp ${#list} "has $(f "inner") in" # a remark
echo Plain wrods
cat <<'END'
It's a heredoc
END
"#;
    check(
        "a.sh",
        text,
        expect![[r#"
        <tar>
        " has
        " inner
        " in
        # a remark
        " Plain wrods
        <cat>
        " It's a heredoc
    "#]],
    );
}

#[test]
fn sql() {
    let text = "SELECT 'it''s text' FROM t; -- a remark";
    check(
        "a.sql",
        text,
        expect![[r#"
        " it's° text
        # a remark
    "#]],
    );
}

#[test]
fn css() {
    let text = r#"a { background: url(imgs/bgrnd.png) #fafbfc; content: "some text" } /* a remark */"#;
    check(
        "a.css",
        text,
        expect![[r#"
        <background> <content>
        " some text
        # a remark
    "#]],
    );
}

#[test]
fn haskell() {
    let text = r#"{-# LANGUAGE GADTs #-}
f x' = g "some text" {- one {- two -} -} -- | a remark"#;
    check(
        "a.hs",
        text,
        expect![[r#"
            " some text
            # one … two
            # a remark
        "#]],
    );
}

#[test]
fn toml_and_json() {
    let text = r#"some-key = "A valeu" # a remark"#;
    check(
        "a.toml",
        text,
        expect![[r#"
            <some+key!>
            " A valeu
            # a remark
        "#]],
    );
    let text = r#"{"someKey": "A valeu", "list": ["one", "one"]}"#;
    check(
        "a.json",
        text,
        expect![[r#"
            <some+Key!>
            " A valeu
            <list!>
            " one
            " one
        "#]],
    );
}

#[test]
fn notebook() {
    let text = r#"{"cells": [{"id": "abcx", "outputs": [{"text": ["outpt ] here"]}],
"source": ["Some prose\n", "valu = f(x) # a remark"]}]}"#;
    check(
        "a.ipynb",
        text,
        expect![[r#"
            <cells!> <source!>
            " Some prose
            <valu> a remark
        "#]],
    );
}

#[test]
fn build_files() {
    let text = r#"# a remark
all: dep
	cc -o out "some text"
"#;
    check(
        "Makefile",
        text,
        expect![[r##"
        # a remark
        <all!> <dep> <out>
        " some text
    "##]],
    );
    let text = "RUN apt-get instll # a remark";
    check(
        "Dockerfile",
        text,
        expect![[r#"
        <RUN> <apt> <get> <instll>
        # a remark
    "#]],
    );
    let text = r#"message("some text") #[[ a remark ]]"#;
    check(
        "CMakeLists.txt",
        text,
        expect![[r#"
        <message>
        " some text
        # a remark
    "#]],
    );
    let text = "test {Keys are not expird} { r get k } ;# a remark";
    check(
        "a.tcl",
        text,
        expect![[r#"
        <test>
        " Keys are not expird
        <get>
        # a remark
    "#]],
    );
}

#[track_caller]
fn declares(file: &str, text: &str, expected: &str) {
    assert_eq!(spellings(file, text, |word| word.declared), expected, "in {file}");
}

#[test]
fn definitions_are_declared() {
    declares(
        "a.rs",
        "pub struct Point { pub width: u8 }\nenum Kind { Round, Flat(Inner) }",
        "Point width Kind Round Flat",
    );
    declares(
        "a.rs",
        "fn area(shape: &Shape) { let mut total = map(|item| item); for (key, val) in all {} }",
        "area shape total item key val",
    );
    declares(
        "a.py",
        "class Shape(Base):\n  def area(self, scale=one, *rest):\n    self.size = left, right = 1\nfirst, last = pair",
        "Shape area scale rest size right first last",
    );
    declares(
        "a.ts",
        "const total = (left, right: Type) => sum\nclass Shape { area(scale) { this.size = 1 } }",
        "total left right Shape area scale size",
    );
    declares(
        "a.go",
        "func (shape *Shape) Area(scale int) {\n\tsum, err := run()\n}\ntype Box struct {\n\tWidth Size\n}",
        "shape Area scale sum err Box Width",
    );
    declares(
        "a.c",
        "#define LIMIT other\nstruct node { struct list *next; };\nstatic size_t count(char *text, int len) { int one, two; }",
        "LIMIT node next count text len one two",
    );
    declares(
        "a.cpp",
        "std::vector<Item> items;\nvoid Shape::draw(const Pen& pen) {}\nstd::string label;",
        "items pen label",
    );
    declares("a.java", "class Shape extends Base { private List<Item> items; int[] sizes; }", "Shape items sizes");
    declares("a.kt", "fun area(scale: Int) { val total = other }", "area scale total");
    declares("a.rb", "def area(scale)\n  @size = all.map { |item| item }\nend", "area scale size item");
    declares("a.php", "<?php function area($scale) { $total = other($scale); }", "area scale total");
    declares("a.lua", "local function area(scale) local total = other end", "area scale total");
    declares("a.sh", "build() {\n  local target=1\n  COUNT=2 make all\n}", "build target COUNT");
    declares("a.sql", "CREATE TABLE orders (\n  amount INTEGER,\n  placed DATE\n);", "orders amount placed");
    declares("a.css", ".main-box { --accent: red; color: var(--other) }", "main box accent");
    declares("a.hs", "data Shape = Round\narea shape = other shape", "Shape area");
}

#[test]
fn imports_members_and_calls_are_not_declared() {
    declares("a.rs", "use other::{Thing, Item};\nimpl Show for Thing {}\nrun(thing.field, left * right);", "");
    declares("a.py", "from other import (\n  thing,\n)\nimport more as alias\nrun(option=1)\nthing.field = 2", "");
    declares(
        "a.js",
        "import { thing } from 'x'\nconst { part } = other\nconst lodash = require('lodash')\nrun(({ one }) => 1)",
        "",
    );
    declares("a.c", "void f() {\n  return run(left * right, thing->field);\n  total = one & two;\n}", "");
    declares("a.go", "import other \"x\"\nfunc f() {\n\treturn thing\n\trun(thing)\n}", "");
}
