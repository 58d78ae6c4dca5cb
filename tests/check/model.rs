//! Model files: whole, damaged, newer, and as stored by earlier releases.

use proptest::prelude::*;
use proptest::sample::Index;
use spelt::internals::check::{Checker, Counts, Options, Unknowns};
use spelt::internals::model::{Model, ModelError};
use spelt::internals::text::Format;

use crate::seeded;

/// Trained on `texts/german.txt` by the first release. It must never be rebuilt.
const FORMAT_1: &[u8] = include_bytes!("format-1.model");

/// Trained by the first release on speeches in the public domain, with weights, slips and a window scorer of its own.
/// It must never be rebuilt either.
const FORMAT_1_FITTED: &[u8] = include_bytes!("format-1-fitted.model");

/// A model with some bytes of one section changed, and a checksum to match.
fn changed(model: &[u8], tag: &[u8], change: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let (mut bytes, mut at) = (model.to_vec(), 16);
    while &bytes[at..at + 4] != tag {
        at += 8 + u32::from_le_bytes(bytes[at + 4..at + 8].try_into().unwrap()) as usize;
    }
    change(&mut bytes[at + 8..]);
    let checksum = crc32fast::hash(&bytes[16..]);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

fn fixes(model: Model, text: &str) -> Vec<String> {
    let options = Options { unknowns: Unknowns::Everywhere, ..Options::default() };
    let findings = Checker::new(model, Counts::default()).check(text, Format::PLAIN, &options);
    findings.into_iter().filter_map(|finding| finding.suggestions.into_iter().next()).collect()
}

#[test]
fn the_embedded_model_is_whole() {
    let file = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/data/english.model")).unwrap();
    assert_eq!(Model::from_bytes(file).unwrap().checksum(), Model::english().checksum());
}

#[test]
fn the_vocabulary_holds_no_common_misspelling() {
    let vocabulary = &Model::english().vocabulary;
    for word in
        ["teh", "occured", "recieve", "seperate", "definately", "sucess", "paramter", "lenght", "untill", "becaus"]
    {
        assert!(
            vocabulary
                .find(word)
                .is_none_or(|token| !vocabulary.traits(token).intersects(spelt::internals::model::Traits::LOWER)),
            "{word}"
        );
    }
}

#[test]
fn a_model_in_the_first_format_opens_whole() {
    let model = Model::from_bytes(FORMAT_1.to_vec()).unwrap();
    assert_eq!(fixes(model, "Der Hund läuft durch den Garetn. Die Katze schläft auf dem Sofa."), ["Garten"]);
}

#[test]
fn a_fitted_model_in_the_first_format_gives_what_the_first_release_did() {
    let text = "The goverment has recieved a leter form the ministr, and we mst protect the poeple. They wil pay the debt of Amerca wen it is due.";
    let released = [
        ("government", 1.0),
        ("received", 0.987),
        ("letter", 0.971),
        ("minister", 0.973),
        ("must", 1.0),
        ("people", 1.0),
        ("will", 1.0),
        ("America", 0.999),
        ("when", 1.0),
    ];
    let checker = Checker::new(Model::from_bytes(FORMAT_1_FITTED.to_vec()).unwrap(), Counts::default());
    let findings = checker.check(text, Format::PLAIN, &Options::default());
    assert_eq!(findings.len(), released.len(), "{findings:?}");
    for (finding, (fix, confidence)) in findings.iter().zip(released) {
        assert!(finding.suggestions[0] == fix && (finding.confidence - confidence).abs() < 0.002, "{finding:?}");
    }
}

#[test]
fn a_network_of_another_shape_is_refused() {
    for (tag, at) in [(b"WSCR", 0), (b"WNON", 0), (b"WREA", 4)] {
        let model = changed(FORMAT_1_FITTED, tag, |section| section[at] += 1);
        assert!(matches!(Model::from_bytes(model), Err(ModelError::Shape)));
    }
}

#[test]
fn a_feature_that_this_release_lacks_is_named() {
    let english = include_bytes!("../../data/english.model");
    let model = changed(english, b"WNAM", |names| names[..5].copy_from_slice(b"later"));
    assert!(matches!(Model::from_bytes(model), Err(ModelError::UnknownFeature(name)) if name == "later"));
}

#[test]
fn each_fault_has_its_error() {
    let error = |change: fn(&mut Vec<u8>)| {
        let mut bytes = FORMAT_1.to_vec();
        change(&mut bytes);
        Model::from_bytes(bytes).err().unwrap()
    };
    assert!(matches!(error(Vec::clear), ModelError::NotAModel));
    assert!(matches!(error(|bytes| bytes[8] = 3), ModelError::Newer(3)));
    assert!(matches!(error(|bytes| bytes[30] ^= 1), ModelError::Checksum));
    assert!(matches!(error(|bytes| bytes.truncate(100)), ModelError::Malformed));
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Damage with a checksum to match can give wrong findings, but never a panic or a bad range.
    #[test]
    fn no_contents_make_a_check_panic(changes in prop::collection::vec((any::<Index>(), any::<u8>()), 1..40)) {
        let mut bytes = FORMAT_1.to_vec();
        changes.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes[16..]) = byte);
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        if let Ok(model) = Model::from_bytes(bytes) {
            prop_assert!(fixes(model, "Der Hnud läuft durch den den Gar ten, die Katze shcläft.").len() <= 11);
        }
    }
}
