//! Folds layers into the options for one path.

use std::sync::Arc;

use super::Settings;
use super::layer::Layer;
use super::values::{FindingKind, Severity, Strings};
use super::words::Words;
use crate::check::detect::language::Language;
use crate::check::{Dictionary, Kind, Options, Unknowns};
use crate::model::Dialect;
use crate::text::Format;

/// The settings that hold for some paths.
#[derive(Clone)]
pub struct Profile {
    pub options: Arc<Options>,
    pub severity: Severity,
    pub is_enabled: bool,
    pub format: Option<Format>,
    /// `None` for every kind.
    pub fail_on: Option<Arc<[Kind]>>,
}

/// The dialects that a name of English stands for; `None` for a language that needs a dictionary.
pub fn english(language: &str) -> Option<&'static [Dialect]> {
    use Dialect::{American, Australian, British, Canadian};
    match language.to_ascii_lowercase().replace('_', "-").as_str() {
        "en" => Some(&[American, British, Canadian, Australian]),
        "en-us" => Some(&[American]),
        "en-gb" => Some(&[British]),
        "en-ca" => Some(&[Canadian]),
        "en-au" => Some(&[Australian]),
        _ => None,
    }
}

/// The name that spelt has for a dialect of English which people often name otherwise.
pub fn meant_english(language: &str) -> Option<&'static str> {
    let language = language.to_ascii_lowercase().replace(['_', ' '], "-");
    match language.trim_start_matches("en-").trim_end_matches("-english") {
        "uk" if language == "uk" => None,
        "uk" | "gb" | "british" => Some("en-GB"),
        "us" | "usa" | "american" => Some("en-US"),
        "canadian" => Some("en-CA"),
        "australian" => Some("en-AU"),
        "english" | "eng" => Some("en"),
        _ => None,
    }
}

fn kinds(names: &[FindingKind]) -> Vec<Kind> {
    names.iter().map(|&kind| kind.into()).collect()
}

impl Profile {
    /// Lists add up, and for any other key the last rules win. Flags win over all.
    pub fn new(settings: &Settings, applying: &[usize], language_hint: Option<Language>) -> Self {
        let layers = settings.loaded.layers.iter();
        let general = layers.clone().map(|layer| (layer, layer.values.rules()));
        let overrides: Vec<_> =
            layers.flat_map(|layer| layer.values.overrides.iter().map(move |rules| (layer, rules))).collect();
        let overrides = applying.iter().map(|&index| (overrides[index].0, overrides[index].1.rules()));
        let words = settings
            .words
            .get_or_init(|| Words::default().with(general.clone().map(|(_, rules)| rules), Some(&settings.model())));
        // A word that is accepted for some paths only is plainly meant there.
        let words = words.clone().with(overrides.clone().map(|(_, rules)| rules), None);
        let all_rules = general.chain(overrides);
        let flags = &settings.flags;
        let mut options = words.give_to(Options::default());
        (options.unknowns, options.language_hint) = (settings.sources.unknowns, language_hint);
        options.is_deep = settings.deep();
        options.counterparts = settings.counterparts.clone();
        let languages = all_rules.clone().filter_map(|(layer, rules)| Some((layer, rules.language?))).next_back();
        let has_dictionaries =
            languages.is_none_or(|(layer, names)| set_languages(&mut options, settings, layer, names));
        let mut severity = Severity::default();
        let (mut is_enabled, mut format, mut fail_on) = (true, None, None);
        for (_, rules) in all_rules {
            options.ignored_patterns.extend(rules.ignore_patterns.iter().map(|pattern| pattern.0.clone()));
            if let Some(spans) = rules.spans {
                options.places = spans.iter().map(|&span| span.into()).collect();
            }
            options.kinds = rules.kinds.map_or(options.kinds, kinds);
            options.sensitivity = rules.sensitivity.map_or(options.sensitivity, Into::into);
            severity = rules.severity.unwrap_or(severity);
            is_enabled = rules.enabled.unwrap_or(is_enabled);
            format = rules.format.map(|name| name.0).or(format);
            fail_on = rules.fail_on.or(fail_on);
        }
        options.kinds = flags.kinds.as_deref().map_or(options.kinds, kinds);
        if flags.kinds.as_ref().is_some_and(|kinds| kinds.contains(&FindingKind::Unknown)) {
            options.unknowns = Unknowns::Everywhere;
        }
        if options.unknowns == Unknowns::Everywhere && !options.kinds.contains(&Kind::Unknown) {
            options.kinds.push(Kind::Unknown);
        }
        // Without its dictionary, a file's every word would be reported.
        is_enabled &= has_dictionaries;
        if !is_enabled {
            options = Options { kinds: Vec::new(), places: Vec::new(), ..Options::default() };
        }
        let fail_on = flags.fail_on.as_deref().or(fail_on).map(|names| kinds(names).into());
        Self { options: Arc::new(options), severity, is_enabled, format, fail_on }
    }
}

/// Says whether every dictionary that is named could be loaded.
fn set_languages(options: &mut Options, settings: &Settings, layer: &Layer, languages: &Strings) -> bool {
    let dialects: Vec<_> = languages.iter().filter_map(english).collect();
    options.use_model = settings.model.is_some() || !dialects.is_empty();
    options.dialects = if dialects.iter().any(|named| named.len() > 1) { Vec::new() } else { dialects.concat() };
    let dictionaries = languages.iter().filter_map(|language| settings.loaded.resources.dictionary(layer, language));
    options.dictionaries = dictionaries.map(|(_, dictionary)| dictionary as Arc<dyn Dictionary>).collect();
    dialects.len() + options.dictionaries.len() == languages.iter().count()
}
