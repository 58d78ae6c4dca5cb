//! The values that settings take. Each is validated as it is parsed, so that an error has a line.

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::check::{self, IgnorePattern, Kind, Subject};
use crate::text::{Format, Place};

/// How an editor or a report marks a finding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    #[default]
    #[serde(alias = "info")]
    Information,
    Hint,
}

/// Gives an enum of an inner layer its names in settings.
macro_rules! named {
    ($name:ident => $inner:ty { $($variant:ident),* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
        #[serde(rename_all = "kebab-case")]
        pub enum $name { $($variant),* }

        impl From<$name> for $inner {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => Self::$variant),* }
            }
        }
    };
}

named!(Sensitivity => check::Sensitivity { Low, Normal, High });
named!(Span => Place { Prose, Comment, String, Code });
named!(FindingKind => Kind { Misspelling, WrongWord, RepeatedWord, LetterCase, Unknown });

/// The name of a format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct FormatName(pub Format);

impl TryFrom<String> for FormatName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let names = || Format::names().collect::<Vec<_>>().join(", ");
        Format::from_name(&name)
            .map(Self)
            .ok_or_else(|| format!("unknown format `{name}`, expected one of {}", names()))
    }
}

impl From<FormatName> for String {
    fn from(name: FormatName) -> Self {
        name.0.name().to_owned()
    }
}

/// One string, or a list of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
pub enum Strings {
    One(String),
    Many(Vec<String>),
}

impl Strings {
    /// Without empty strings, which editors send for a setting that was never made.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let all = match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::Many(many) => many,
        };
        all.iter().map(|text| text.trim()).filter(|text| !text.is_empty())
    }
}

/// A pattern for paths, as in a `.gitignore` at the workspace root.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Glob(String);

impl TryFrom<String> for Glob {
    type Error = String;

    fn try_from(glob: String) -> Result<Self, String> {
        let anchored = glob.strip_prefix("./").map(|rest| format!("/{rest}")).unwrap_or(glob);
        match GitignoreBuilder::new("").allow_unclosed_class(false).add_line(None, &anchored) {
            Ok(_) => Ok(Self(anchored)),
            Err(error) => Err(error.to_string()),
        }
    }
}

impl Glob {
    /// A matcher for paths relative to the root.
    pub fn matcher<'a>(globs: impl IntoIterator<Item = &'a Self>) -> Result<Gitignore, ignore::Error> {
        let mut builder = GitignoreBuilder::new(".");
        for glob in globs {
            builder.add_line(None, &glob.0)?;
        }
        builder.build()
    }

    /// The text that every matching path from the root begins with. It is empty for a name at any depth.
    pub fn literal_start(&self) -> &str {
        let glob = self.0.trim_end().trim_end_matches('/');
        let anchored = if glob.contains('/') { glob.trim_start_matches('/') } else { "" };
        anchored.split(['*', '?', '[', '{', '\\']).next().unwrap_or_default()
    }

    /// The same paths, without any `!`.
    pub fn affirmed(&self) -> Self {
        Self(self.0.strip_prefix('!').map_or_else(|| self.0.clone(), |rest| rest.replacen('!', "?", 1)))
    }
}

/// A regular expression.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern(pub IgnorePattern);

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        IgnorePattern::new(&pattern, Subject::Text).map(Self)
    }
}

impl From<Pattern> for String {
    fn from(Pattern(pattern): Pattern) -> Self {
        match pattern.subject() {
            Subject::Text => pattern.source().to_owned(),
            Subject::Word => format!("in a word: {}", pattern.source()),
            Subject::Identifier => format!("in an identifier: {}", pattern.source()),
        }
    }
}
