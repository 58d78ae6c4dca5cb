//! Files of messages and their translations.

use expect_test::expect;

use crate::{check, text_words};

#[test]
fn translations_are_read_if_they_are_english() {
    let po = |tag: &str| {
        format!("msgid \"\"\nmsgstr \"\"\n\"Language: {tag}\\n\"\n\nmsgid \"\"\n\"color\"\nmsgstr[0] \"other\"\n")
    };
    assert_eq!(text_words("a.po", &po("en_GB")), "color other");
    assert_eq!(text_words("a.po", &po("fr")), "color");
    let xliff =
        |tag: &str| format!("<file target-language=\"{tag}\"><source>color</source><target>other</target></file>");
    assert_eq!(text_words("a.xlf", &xliff("en-GB")), "color other");
    assert_eq!(text_words("a.xlf", &xliff("de")), "color");
    let qt = "<?xml?>\n<TS language=\"de\"><name>Wnd</name><source>color</source><translation>Farbe</translation></TS>";
    assert_eq!(text_words("a.ts", qt), "color");
}

#[test]
fn fluent() {
    let text = r#"# A remark
welcome-user = Hello { $usr }, you have
    new mail.
    .title = Your mail
count = { $nmbr ->
    [one] One file
   *[other] Many files
}
"#;
    check(
        "a.ftl",
        text,
        expect![[r##"
        # A remark
        <welcome+user!>
        " Hello … you have new mail
        <title>
        " Your mail
        <count!>
        " One file
        " Many files
    "##]],
    );
}

#[test]
fn apple_strings() {
    let text = r#"/* A remark */
"open.title" = "Open %@ now";
"#;
    check(
        "a.strings",
        text,
        expect![[r##"
        # A remark
        <open> <title>
        " Open … now
    "##]],
    );
}

#[test]
fn android_resources() {
    let text = r#"<resources>
  <string name="a">Don\'t go\nnow, <xliff:g id="n">%1$s</xliff:g> said &lt;a href="x"&gt;here&lt;/a&gt;</string>
  <string name="b">@string/othr</string>
  <style name="c"><item name="d">fll</item></style>
</resources>
"#;
    check(
        "res/values/a.xml",
        text,
        expect![[r#"
        " Don't° go
        " now … said … here
    "#]],
    );
}

#[test]
fn dotnet_resources() {
    let text = r#"<resheader name="resmimetype"><value>text/microsoft-resx</value></resheader>
<data name="a"><value>Save as te&amp;mplate now</value><comment>A note</comment></data>
<data name="b" type="System.Drawing.Size"><value>Fll</value></data>
"#;
    check(
        "a.resx",
        text,
        expect![[r#"
        " Save as … now
        " A note
    "#]],
    );
}

#[test]
fn arb() {
    let text = r#"{"@@locale": "en", "itemCount": "{count, plural, one{Item} other{Many items}}"}
"#;
    check(
        "a.arb",
        text,
        expect![[r#"
            <locale>
            " en
            <item+Count!> count, plural … Item … Many items
        "#]],
    );
}
