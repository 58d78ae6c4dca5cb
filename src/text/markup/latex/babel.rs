//! The languages that babel and polyglossia name.

use crate::text::scan::{LETTER, Scan, is};

// spelt:off
/// Each tag with its names.
const LANGUAGES: &str = "en:english en-US:american,USenglish en-GB:british,UKenglish en-CA:canadian en-AU:australian \
    de:german,ngerman,germanb de-AT:austrian,naustrian de-CH:swissgerman,nswissgerman fr:french,francais,frenchb \
    es:spanish it:italian pt:portuguese,portuges pt-BR:brazil,brazilian nl:dutch la:latin ca:catalan gl:galician \
    eu:basque ro:romanian sv:swedish da:danish nb:norsk,norwegian nn:nynorsk fi:finnish is:icelandic et:estonian \
    lv:latvian lt:lithuanian pl:polish cs:czech sk:slovak sl:slovene,slovenian hr:croatian sr:serbian \
    hu:magyar,hungarian tr:turkish el:greek ru:russian uk:ukrainian bg:bulgarian cy:welsh ga:irish eo:esperanto \
    af:afrikaans id:indonesian,bahasa vi:vietnamese he:hebrew ar:arabic";
// spelt:on

/// The tag of the language with this name.
pub fn tag(name: &[u8]) -> Option<String> {
    let mut languages = LANGUAGES.split(' ').filter_map(|language| language.split_once(':'));
    languages.find(|(_, names)| names.split(',').any(|known| known.as_bytes() == name)).map(|(tag, _)| tag.to_owned())
}

/// The language that a preamble sets for the document.
pub fn main_language(head: &[u8]) -> Option<String> {
    let name_after = |bytes: &[u8], key: &str| {
        let start = bytes.find(0, key.as_bytes())? + key.len();
        tag(&bytes[start..bytes.skip(start, LETTER)])
    };
    let mut lines =
        head.split(|byte| b"\r\n".contains(byte)).map(|line| &line[..line.find(0, b"%").unwrap_or(line.len())]);
    lines.find_map(|line| match line.find(0, b"]{babel}") {
        // Unless one is marked, the last is the main one.
        Some(end) => name_after(line, "main=").or_else(|| line[..end].rsplit(|&byte| !is(byte, LETTER)).find_map(tag)),
        None => name_after(line, "\\setmainlanguage{").or_else(|| name_after(line, "\\setdefaultlanguage{")),
    })
}
