//! The formats that are read line by line.

use super::{
    Markup, asciidoc, bibtex, data, html, latex, manual, markdown, messages, org, plain, rst, rtf, subtitles, texinfo,
    typst, yaml,
};
use crate::text::format::{Reading, Row};

const fn row(names: &'static str, files: &'static str, markup: &'static Markup) -> Row {
    Row { names, files, reading: Reading::Lines(markup) }
}

/// The first four rows are in the order of `Format`'s constants.
pub static MARKUPS: [Row; 31] = [
    row(
        "plaintext text plain",
        ".txt .text README LICENSE LICENCE COPYING NOTICE AUTHORS CHANGES CHANGELOG ChangeLog NEWS TODO INSTALL \
         CONTRIBUTING HISTORY THANKS BUGS FAQ",
        &plain::PLAIN,
    ),
    row(
        "git-commit gitcommit scminput jjdescription",
        "COMMIT_EDITMSG MERGE_MSG SQUASH_MSG TAG_EDITMSG NOTES_EDITMSG EDIT_DESCRIPTION .jjdescription",
        &plain::COMMIT_MESSAGE,
    ),
    Row { names: "file-name", files: "", reading: Reading::FileName },
    row("general ~properties", "requirements.txt constraints.txt robots.txt .conf", &plain::GENERAL),
    row(
        "markdown myst rmd quarto pandoc",
        ".md .markdown .mdown .mkd .mkdn .mdwn .ronn .mdc .rmd .qmd",
        &markdown::MARKDOWN,
    ),
    row("mdx markdown.mdx ~markdown", ".mdx", &markdown::MDX),
    row("restructuredtext rst", ".rst .rest", &rst::RST),
    row("latex tex plaintex context", ".tex .ltx .sty .cls", &latex::LATEX),
    row("typst", ".typ", &typst::TYPST),
    row("asciidoc", ".adoc .asciidoc", &asciidoc::ASCIIDOC),
    row("org", ".org", &org::ORG),
    row(
        "html xhtml vue svelte astro htmldjango django-html handlebars eruby erb jinja jinja-html django gohtml gohtmltmpl twig liquid ~ruby",
        ".html .htm .xhtml .vue .svelte .astro .hbs .handlebars .shtml .jsp .aspx .erb .ejs .jinja .jinja2 .gohtml .mustache .twig .liquid .njk",
        &html::HTML,
    ),
    row(
        "xml svg xsl xslt xsd docbk",
        ".xml .svg .xsl .xslt .xsd .plist .xaml .ui .glade .stringsdict .csproj .fsproj .vbproj .vcxproj .props .targets .nuspec .axaml .fxml .storyboard .xib .wsdl .wxs .opml .rdf .iml .rss .atom .dita",
        &html::XML,
    ),
    row("roff nroff groff man", ".1 .2 .3 .4 .5 .6 .7 .8 .9 .man .roff", &manual::ROFF),
    row("pod ~perl", ".pod", &manual::POD),
    row("yaml dockercompose github-actions-workflow", ".yaml .yml .cff .clang-format", &yaml::YAML),
    row(
        "ini dosini cfg properties jproperties editorconfig gitconfig desktop systemd",
        ".ini .cfg .properties .editorconfig .gitconfig .gitmodules .npmrc .repo .desktop .service",
        &data::INI,
    ),
    row("bibtex bib biblatex", ".bib .bibtex", &bibtex::BIBTEX),
    row("texinfo", ".texi .texinfo .txi", &texinfo::TEXINFO),
    row("rtf", ".rtf", &rtf::RTF),
    row("subtitles srt subrip vtt webvtt", ".srt .vtt .sbv", &subtitles::CUES),
    row("ass ssa", ".ass .ssa", &subtitles::SUBSTATION),
    row("po gettext", ".po .pot", &messages::GETTEXT),
    row("fluent", ".ftl", &messages::FLUENT),
    row("xliff ~xml", ".xlf .xliff", &messages::XML),
    row("qt-linguist", "", &messages::XML),
    row("resx ~xml", ".resx .resw", &messages::XML),
    row("android-resources ~xml", "strings.xml plurals.xml arrays.xml", &messages::XML),
    row("csv tsv", ".csv .tsv", &data::TABLE),
    row("diff patch", ".diff .patch .rej", &data::PATCH),
    row(
        "ignore gitignore gitattributes ~properties",
        ".gitignore .gitattributes .dockerignore .npmignore .vscodeignore .git-blame-ignore-revs .ignore CODEOWNERS",
        &data::PATTERNS,
    ),
];
