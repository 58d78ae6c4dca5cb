//! No model file makes loading or checking panic, even with a checksum to match its damage.
#![no_main]

use spelt::internals::check::{Checker, Counts, Options, Unknowns};
use spelt::internals::model::{Dialect, Model};
use spelt::internals::text::Format;

// spelt:ignore-next-line
const TEXT: &str = "Der Hnud läuft durch den den Gar ten, die Katze's Maus shcläft. imHaus";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut file = input.to_vec();
    if let Some((header, body)) = file.split_at_mut_checked(16) {
        header[12..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
    }
    if let Ok(model) = Model::from_bytes(file) {
        let options =
            Options { unknowns: Unknowns::Everywhere, dialects: vec![Dialect::British], ..Options::default() };
        let findings = Checker::new(model, Counts::default()).check(TEXT, Format::PLAIN, &options);
        assert!(findings.iter().all(|finding| TEXT.get(finding.range.clone()).is_some()));
    }
});
