//! The values that settings take. Each is validated as it is parsed, so that an error has a line.

use std::borrow::Cow;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use regex::Regex;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use crate::check::{self, Kind};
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
named!(FindingKind => Kind { Misspelling, WrongWord, RepeatedWord, Unknown });

/// The name of a format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct FormatName(pub Format);

impl TryFrom<String> for FormatName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let format = Format::all().find(|format| format.name().eq_ignore_ascii_case(&name));
        format.map(Self).ok_or_else(|| format!("unknown format `{name}`; `spelt config --schema` lists the formats"))
    }
}

impl From<FormatName> for String {
    fn from(name: FormatName) -> Self {
        name.0.name().to_owned()
    }
}

impl JsonSchema for FormatName {
    fn schema_name() -> Cow<'static, str> {
        "Format".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let mut names: Vec<_> = Format::all().map(Format::name).collect();
        names.sort_unstable();
        schemars::json_schema!({ "type": "string", "examples": names })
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
}

/// A regular expression.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern(pub Regex);

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        Regex::new(&pattern).map(Self).map_err(|error| {
            let error = error.to_string();
            let reason = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            format!("`{pattern}` is not a valid regular expression: {reason}")
        })
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.0.as_str().to_owned()
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_str() == other.0.as_str()
    }
}

impl JsonSchema for Pattern {
    fn schema_name() -> Cow<'static, str> {
        "Pattern".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}
