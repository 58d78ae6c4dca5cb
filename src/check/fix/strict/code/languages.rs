//! The comments and strings of each language that the lexer can vouch for.

use super::{Lexer, Step, literals};

#[derive(Clone, Copy)]
pub struct Quote {
    pub open: &'static str,
    pub close: &'static str,
    pub escapes: bool,
    pub multiline: bool,
    /// What starts code within the string.
    pub interpolation: Option<&'static str>,
}

impl Quote {
    const fn new(mark: &'static str) -> Self {
        Self { open: mark, close: mark, escapes: true, multiline: mark.len() == 3, interpolation: None }
    }

    const fn multiline(self) -> Self {
        Self { multiline: true, ..self }
    }

    const fn raw(self) -> Self {
        Self { escapes: false, ..self }
    }

    const fn opened_by(self, open: &'static str) -> Self {
        Self { open, ..self }
    }

    const fn interpolating(self, open: &'static str) -> Self {
        Self { interpolation: Some(open), ..self }
    }
}

const DOUBLE: Quote = Quote::new("\"");
const SINGLE: Quote = Quote::new("'");
const TRIPLE: Quote = Quote::new("\"\"\"");
const TRIPLE_SINGLE: Quote = Quote::new("'''");
const LONG_DOUBLE: Quote = DOUBLE.multiline();
const LONG_SINGLE: Quote = SINGLE.multiline();
const BACKTICK: Quote = Quote::new("`").multiline();

pub struct Syntax {
    pub line: &'static [&'static str],
    pub block: Option<(&'static str, &'static str)>,
    /// Block comments nest.
    pub nests: bool,
    /// Longer marks first.
    pub quotes: Vec<Quote>,
    pub has_docstrings: bool,
    /// Asked at the start of each token, for the literals that `quotes` cannot describe.
    pub literal: fn(&mut Lexer) -> Step,
}

impl Default for Syntax {
    fn default() -> Self {
        Self {
            line: &[],
            block: None,
            nests: false,
            quotes: Vec::new(),
            has_docstrings: false,
            literal: |_| Step::Pass,
        }
    }
}

fn slashes(quotes: &[Quote]) -> Syntax {
    Syntax { line: &["//"], block: Some(("/*", "*/")), quotes: quotes.into(), ..Syntax::default() }
}

fn hashes(quotes: &[Quote]) -> Syntax {
    Syntax { line: &["#"], quotes: quotes.into(), ..Syntax::default() }
}

/// By the name of a format.
pub fn syntax(language: &str) -> Option<Syntax> {
    let script = [DOUBLE, SINGLE, BACKTICK.interpolating("${")];
    Some(match language {
        "c" | "cpp" => Syntax { literal: literals::c, ..slashes(&[DOUBLE, SINGLE]) },
        "rust" => Syntax { nests: true, literal: literals::rust, ..slashes(&[LONG_DOUBLE]) },
        "go" => slashes(&[DOUBLE, SINGLE, BACKTICK.raw()]),
        "java" => slashes(&[TRIPLE, DOUBLE, SINGLE]),
        "csharp" => Syntax { literal: literals::csharp, ..slashes(&[DOUBLE, SINGLE]) },
        "kotlin" | "scala" => {
            let quotes = [TRIPLE.raw().interpolating("${"), DOUBLE.interpolating("${"), SINGLE];
            Syntax { nests: true, ..slashes(&quotes) }
        }
        "swift" => {
            let quotes = [TRIPLE.interpolating("\\("), DOUBLE.interpolating("\\(")];
            Syntax { nests: true, literal: literals::swift, ..slashes(&quotes) }
        }
        "groovy" | "dart" => {
            let quotes = [TRIPLE, TRIPLE_SINGLE, DOUBLE, SINGLE].map(|quote| quote.interpolating("${"));
            Syntax { literal: literals::regex, ..slashes(&quotes) }
        }
        "zig" => Syntax { block: None, literal: literals::zig, ..slashes(&[DOUBLE, SINGLE]) },
        "typescript" => Syntax { literal: literals::regex, ..slashes(&script) },
        "javascript" | "typescriptreact" => Syntax { literal: literals::jsx, ..slashes(&script) },
        "php" => {
            let quotes = [LONG_DOUBLE, LONG_SINGLE, BACKTICK];
            Syntax { line: &["//", "#"], literal: literals::php, ..slashes(&quotes) }
        }
        "css" => Syntax { line: &[], ..slashes(&[DOUBLE, SINGLE]) },
        "scss" => slashes(&[DOUBLE, SINGLE]),
        "python" => Syntax { has_docstrings: true, ..hashes(&[TRIPLE, TRIPLE_SINGLE, DOUBLE, SINGLE]) },
        "ruby" => {
            let quotes = [LONG_DOUBLE.interpolating("#{"), LONG_SINGLE, BACKTICK];
            Syntax { literal: literals::ruby, ..hashes(&quotes) }
        }
        "perl" => Syntax { literal: literals::perl, ..hashes(&[LONG_DOUBLE, LONG_SINGLE, BACKTICK]) },
        "shellscript" => {
            let quotes = [LONG_DOUBLE.interpolating("$("), LONG_SINGLE.opened_by("$'"), LONG_SINGLE.raw(), BACKTICK];
            Syntax { literal: literals::shell, ..hashes(&quotes) }
        }
        "toml" => hashes(&[TRIPLE, TRIPLE_SINGLE.raw(), DOUBLE, SINGLE.raw()]),
        "cmake" => Syntax { literal: literals::long_bracket, ..hashes(&[LONG_DOUBLE]) },
        "terraform" => {
            Syntax { line: &["//", "#"], literal: literals::terraform, ..slashes(&[DOUBLE.interpolating("${")]) }
        }
        "lua" => Syntax { line: &["--"], literal: literals::long_bracket, ..hashes(&[DOUBLE, SINGLE]) },
        "sql" => {
            let quotes = [LONG_SINGLE.raw(), LONG_DOUBLE.raw(), BACKTICK.raw()];
            Syntax { line: &["--"], literal: literals::sql, ..slashes(&quotes) }
        }
        _ => return None,
    })
}
