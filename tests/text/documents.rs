//! Bibliographies, subtitles, Texinfo, RTF, templates, MyST and the attributes of user interfaces.

use expect_test::expect;

use crate::check;

#[test]
fn bibtex() {
    let text = r#"% A remark
@string{jcp = "Comput. Phys."}
@Article{key1, Author = {Ada Stone}, TITLE = {On {B}ayesian na{\"i}ve
    methods with $xyz$}, year = 1994,
  journal = jcp, note =
    "Second {"}edition",
  url = {https://a.b/wrng}
}
@book{key2, title = {Left open
@book{key3, title = {Still read}}
"#;
    check(
        "a.bib",
        text,
        expect![[r#"
        # A remark
        On Bayesian° naïve° methods with
        Second, edition
        Left open
        Still read
    "#]],
    );
}

#[test]
fn subrip_and_webvtt() {
    let text = r#"WEBVTT
Kind: captions

NOTE a remark

intro-cue
00:01.000 --> 00:03.000 align:start
<v Ada Stone>We have to <c.loud>leave</c>
before dark.

2
00:00:04,000 --> 00:00:05,000
- {\an8}<i>Tomorrow</i>
- Yes
"#;
    check(
        "a.vtt",
        text,
        expect![[r#"
        # a remark
        We have to leave before dark
        Tomorrow
        Yes
    "#]],
    );
}

#[test]
fn substation_alpha() {
    let text = r#"[Script Info]
; A remark
[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:01.00,0:00:03.00,Dflt,Ada,0,0,0,,{\i1}Well, we{\i0} leave\Nbefore {\k20}mor{\k30}ning
Dialogue: 0,0:00:01.00,0:00:03.00,Dflt,,0,0,0,,{\p1}m 0 0 l 9 9
"#;
    check(
        "a.ass",
        text,
        expect![[r#"
        # A remark
        Well, we° leave before morning°
    "#]],
    );
}

#[test]
fn texinfo() {
    let text = r#"\input texinfo
@setfilename prog.info
@c A remark
@node Ovrvw
@chapter First steps
Use @code{copy} on the @emph{whole} caf@'e menu@footnote{Or a part.}, see @ref{Ovrvw} and
@uref{https://a.b, the site} for hy@-phens.
@example
prog --all # a remark
@end example
@menu
* Ovrvw::
@end menu
@item Some text
"#;
    check(
        "a.texi",
        text,
        expect![[r#"
        # A remark
        First steps
        Use <copy> on the whole café menu
        Or a part
        see … and … the site … for hyphens°
        <prog>
        # a° remark°
        Some text
    "#]],
    );
}

#[test]
fn rtf() {
    let text = r#"{\rtf1\ansi{\fonttbl{\f0\fswiss Helvetica;}}{\*\generator Wrtr;}
\f0\fs24 The {\b bold} caf\'e9 isn\rquote t na\u239?ve\par
An appl}{\insrsid12 ication is wrap
ped here.\
Last line}
"#;
    check(
        "a.rtf",
        text,
        expect![[r#"
        The bold café° isn't° naïve°
        An … is … here
        Last line
    "#]],
    );
}

#[test]
fn template_tags() {
    let text = r#"{# A remark #}
<a title="{% trans "Go back" %}">{{ _("Home") }}</a>
{% include "parts/navbr.html" with title="Main menu" %}
<p>{{ user.name | default: "A nameless user" }} has {{ count }} entr{{ count|pluralize:"y,ies" }}.</p>
"#;
    check(
        "a.html",
        text,
        expect![[r##"
        # A remark
        <trans>
        " Go back
        " Home
        <include> <with> <title>
        " Main menu
        <user> <name> <default>
        " A nameless user
        has <count> <count> <pluralize> <ies>
    "##]],
    );
}

#[test]
fn shortcodes() {
    let text = r#"{{< figure src="site.jpg" class="wide dark box" caption="The finished building" >}}

{% highlight python %}
name = 1  # a remark
{% endhighlight %}
"#;
    check(
        "a.md",
        text,
        expect![[r#"
        <figure> <src> <site> <jpg> <class> <wide> <dark> <box> <caption>
        " The finished building
        <highlight> <python> <name!>
        # a° remark°
        <endhighlight>
    "#]],
    );
}

#[test]
fn myst() {
    let text = r#"(setup-guide)=
# Setting up

See {ref}`setup-guide`, {ref}`the guide <setup-guide>` and {py:func}`run_all`.

```{figure} img/shot.png
:name: fig-shot
:alt: A window

Its caption.
```

:::{admonition} A title
:class: dropdwn
Its text.
:::

```{code-block} python
name = 1  # a remark
```
"#;
    check(
        "a.md",
        text,
        expect![[r#"
        Setting up
        See … the guide and <run+all> <alt>
        A window
        Its caption
        A title
        Its text
        <name!>
        # a° remark°
    "#]],
    );
}

#[test]
fn attributes_that_people_see() {
    let text = r#"<Button Content="Save all" ToolTip="Write it" Text="{Binding Nme}" DataContext="ctx" Header="_Open"/>
<TextView android:hint="Your name" android:text="@string/nme" android:contentDescription="A logo"/>
<input value="Send it" type="submit" :title="someExpr" data-confirm="Really"/><input value="tkn"/>
"#;
    check(
        "a.xml",
        text,
        expect![[r#"
        " Save all
        " Write it
        " Open°
        " Your name
        " A logo
        " Send it
        " Really
    "#]],
    );
}
