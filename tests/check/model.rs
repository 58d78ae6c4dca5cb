//! Model files: whole, damaged, newer, and as stored by earlier releases.

use proptest::prelude::*;
use proptest::sample::Index;
use spelt::check::{Checker, Counts, Options, Unknowns};
use spelt::model::{Model, ModelError};
use spelt::text::Format;

use crate::seeded;

/// Trained on `texts/german.txt` by the first release. It must never be rebuilt.
const FORMAT_1: &[u8] = include_bytes!("format-1.model");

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
            vocabulary.find(word).is_none_or(|token| !vocabulary.traits(token).any(spelt::model::Traits::LOWER)),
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
fn each_fault_has_its_error() {
    let error = |change: fn(&mut Vec<u8>)| {
        let mut bytes = FORMAT_1.to_vec();
        change(&mut bytes);
        Model::from_bytes(bytes).err().unwrap()
    };
    assert!(matches!(error(Vec::clear), ModelError::NotAModel));
    assert!(matches!(error(|bytes| bytes[8] = 2), ModelError::Newer(2)));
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
