//! The names of languages: tags such as `pt-BR`, and what to call them.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// Each language's shortest ISO 639 code, the three-letter code that whatlang uses, and its English name.
const TABLE: &str = "\
    af afr Afrikaans, ak aka Akan, am amh Amharic, an arg Aragonese, ar ara Arabic, as asm Assamese, \
    ast ast Asturian, az aze Azerbaijani, be bel Belarusian, bg bul Bulgarian, bn ben Bengali, br bre Breton, \
    bs bos Bosnian, ca cat Catalan, co cos Corsican, cs ces Czech, cy cym Welsh, da dan Danish, de deu German, \
    dsb dsb Lower Sorbian, el ell Greek, en eng English, eo epo Esperanto, es spa Spanish, et est Estonian, \
    eu eus Basque, fa pes Persian, fi fin Finnish, fil fil Filipino, fo fao Faroese, fr fra French, \
    fur fur Friulian, fy fry Frisian, ga gle Irish, gd gla Scottish Gaelic, gl glg Galician, gu guj Gujarati, \
    ha hau Hausa, he heb Hebrew, hi hin Hindi, hr hrv Croatian, hsb hsb Upper Sorbian, ht hat Haitian Creole, \
    hu hun Hungarian, hy hye Armenian, ia ina Interlingua, id ind Indonesian, ig ibo Igbo, is isl Icelandic, \
    it ita Italian, ja jpn Japanese, jv jav Javanese, ka kat Georgian, kab kab Kabyle, kk kaz Kazakh, km khm Khmer, \
    kn kan Kannada, ko kor Korean, ku kur Kurdish, ky kir Kyrgyz, la lat Latin, lb ltz Luxembourgish, lo lao Lao, \
    lt lit Lithuanian, lv lav Latvian, mg mlg Malagasy, mi mri Maori, mk mkd Macedonian, ml mal Malayalam, \
    mn mon Mongolian, mr mar Marathi, ms msa Malay, mt mlt Maltese, my mya Burmese, nb nob Norwegian, \
    nds nds Low German, ne nep Nepali, nl nld Dutch, nn nno Norwegian Nynorsk, oc oci Occitan, or ori Odia, \
    pa pan Punjabi, pl pol Polish, pt por Portuguese, ro ron Romanian, ru rus Russian, rw kin Kinyarwanda, \
    si sin Sinhala, sk slk Slovak, sl slv Slovenian, sn sna Shona, so som Somali, sq sqi Albanian, sr srp Serbian, \
    sv swe Swedish, sw swa Swahili, ta tam Tamil, te tel Telugu, tg tgk Tajik, th tha Thai, tk tuk Turkmen, \
    tl tgl Tagalog, tr tur Turkish, tt tat Tatar, ug uig Uyghur, uk ukr Ukrainian, ur urd Urdu, uz uzb Uzbek, \
    vi vie Vietnamese, wa wln Walloon, xh xho Xhosa, yi yid Yiddish, yo yor Yoruba, zh cmn Chinese, zu zul Zulu";

struct Row {
    code: &'static str,
    long_code: &'static str,
    name: &'static str,
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let row = |row: &'static str| {
        let mut fields = row.splitn(3, ' ');
        Some(Row { code: fields.next()?, long_code: fields.next()?, name: fields.next()? })
    };
    TABLE.split(", ").filter_map(row).collect()
});

/// A human language, without its region or script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Language(u8);

impl Language {
    /// The language of a tag or a locale's name: `fr`, `pt-BR`, `de_DE`, `sr@latin`.
    pub fn of_tag(tag: &str) -> Option<Self> {
        Self::of_code(&tag.trim().split(['-', '_', '@', '.']).next()?.to_ascii_lowercase())
    }

    /// The likeliest language of a text, and whether the guess is reliable. It takes about 0.2 ms.
    pub(crate) fn guess(text: &str) -> Option<(Self, bool)> {
        let found = whatlang::detect(text)?;
        let at = ROWS.iter().position(|row| row.long_code == found.lang().code())?;
        Some((Self(at as u8), found.is_reliable()))
    }

    pub(super) fn of_code(code: &str) -> Option<Self> {
        let code = if code == "no" { "nb" } else { code };
        ROWS.binary_search_by_key(&code, |row| row.code).ok().map(|at| Self(at as u8))
    }

    /// As the `language` setting takes it: `fr`.
    pub fn code(self) -> &'static str {
        ROWS[usize::from(self.0)].code
    }

    /// In English: `French`.
    pub fn name(self) -> &'static str {
        ROWS[usize::from(self.0)].name
    }

    pub fn is_english(self) -> bool {
        self.code() == "en"
    }
}
