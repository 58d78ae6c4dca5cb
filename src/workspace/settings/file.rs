//! The keys of `spelt.toml`. The doc comments here are the descriptions in its JSON schema.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::values::{FindingKind, FormatName, Glob, Pattern, Sensitivity, Severity, Span, Strings};

/// Declares a table with the keys that can vary by path, and then its own. `serde(flatten)` would do the same,
/// but cannot refuse unknown keys.
macro_rules! with_rules {
    ($(#[$about:meta])* pub struct $name:ident { $($own:tt)* }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case", deny_unknown_fields)]
        pub struct $name {
            /// Whether anything is reported. The default is true.
            pub enabled: Option<bool>,
            /// Reads the files as this format, such as "markdown" or "python", whatever their names are.
            pub format: Option<FormatName>,
            /// One language or several: "en" (any English dialect), "en-US", "en-GB", "en-CA", "en-AU", or the
            /// name or path of a Hunspell dictionary.
            pub language: Option<Strings>,
            /// Words and whole identifiers that are never reported, in any letter case.
            #[serde(default)]
            pub words: Vec<String>,
            /// Words and phrases that are always reported, each with its replacements.
            #[serde(default)]
            pub forbidden: BTreeMap<String, Strings>,
            /// Regular expressions. Nothing that touches a match is reported.
            #[serde(default)]
            pub ignore_patterns: Vec<Pattern>,
            /// The kinds of text to check. The default is all.
            pub spans: Option<Vec<Span>>,
            /// The kinds of finding to report. The default is all.
            pub kinds: Option<Vec<FindingKind>>,
            /// The kinds of finding that make `spelt check` end with status 1. The default is all that are reported.
            pub fail_on: Option<Vec<FindingKind>>,
            /// "high" reports more typos and more false alarms than "normal", and "low" fewer.
            pub sensitivity: Option<Sensitivity>,
            /// How findings are marked. The default is "information", which reports show as a warning.
            pub severity: Option<Severity>,
            $($own)*
        }

        impl $name {
            pub fn rules(&self) -> Rules<'_> {
                Rules {
                    enabled: self.enabled,
                    format: self.format,
                    fail_on: self.fail_on.as_deref(),
                    language: self.language.as_ref().filter(|names| names.iter().next().is_some()),
                    words: &self.words,
                    forbidden: &self.forbidden,
                    ignore_patterns: &self.ignore_patterns,
                    spans: self.spans.as_deref(),
                    kinds: self.kinds.as_deref(),
                    sensitivity: self.sensitivity,
                    severity: self.severity,
                }
            }
        }
    };
}

/// The keys that the top level and an override share.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub enabled: Option<bool>,
    pub format: Option<FormatName>,
    pub fail_on: Option<&'a [FindingKind]>,
    pub language: Option<&'a Strings>,
    pub words: &'a [String],
    pub forbidden: &'a BTreeMap<String, Strings>,
    pub ignore_patterns: &'a [Pattern],
    pub spans: Option<&'a [Span]>,
    pub kinds: Option<&'a [FindingKind]>,
    pub sensitivity: Option<Sensitivity>,
    pub severity: Option<Severity>,
}

with_rules! {
    /// Settings for spelt, the spell checker.
    pub struct SettingsFile {
        /// One or more files of settings that these build on.
        pub extend: Option<Strings>,
        /// More word lists: one word a line, or a Vim spellfile.
        #[serde(default)]
        pub word_files: Vec<PathBuf>,
        /// Paths that are neither checked nor learned from, written as in .gitignore.
        #[serde(default)]
        pub exclude: Vec<Glob>,
        /// Whether vendored folders, and files that .gitattributes marks linguist-vendored or linguist-generated, are
        /// skipped. The default is true.
        pub skip_vendored: Option<bool>,
        /// Whether the names of files are checked. The default is true.
        pub file_names: Option<bool>,
        /// Whether editors show findings for files that are not open. The default is true.
        pub workspace_diagnostics: Option<bool>,
        /// Whether the settings of cspell, typos, codespell, codebook and Harper are read. The default is true.
        pub other_checkers: Option<bool>,
        /// A model made by `spelt train`, to use in place of the built-in English one.
        pub model: Option<PathBuf>,
        /// Whether the pretrained model from `spelt install-model` looks for wrong words. The default is false.
        pub deep: Option<bool>,
        /// Settings for some paths only. Later ones win.
        #[serde(default)]
        pub overrides: Vec<Override>,
    }
}

with_rules! {
    pub struct Override {
        /// The paths that this applies to, written as in .gitignore.
        pub paths: Vec<Glob>,
    }
}

/// The JSON schema of `spelt.toml`.
pub fn schema() -> Value {
    // Descriptions are wrapped like all comments.
    let unwrap_lines = RecursiveTransform(|schema: &mut schemars::Schema| {
        if let Some(Value::String(description)) = schema.get_mut("description") {
            *description = description.replace('\n', " ");
        }
    });
    let generator = SchemaSettings::draft07().with_transform(unwrap_lines).into_generator();
    let mut schema = generator.into_root_schema_for::<SettingsFile>();
    schema.insert("title".into(), super::super::SETTINGS_FILE.into());
    schema.into()
}
