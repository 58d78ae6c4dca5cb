//! Tokens that are made of letters and yet are no words.

use crate::spellings;

/// Each token is dropped in prose, comments and strings, and its neighbours are kept.
#[track_caller]
fn dropped(tokens: &[&str]) {
    for token in tokens {
        for (file, open, close) in [("a.txt", "", ""), ("a.md", "", ""), ("a.rs", "// ", ""), ("a.go", "\"", "\"")] {
            let text = format!("{open}before {token} after{close}");
            assert_eq!(spellings(file, &text, |_| true), "before after", "{token} in {file}");
        }
    }
}

#[test]
fn urls_and_addresses() {
    dropped(&["https://exmaple.org/wiki/Thng_(dsambig)?qry=vlu#frg", "www.exmaple.info/pge", "<ftp://hst/dr>"]);
    dropped(&[
        "frst.lst+tg@exmaple.org",
        "mailto:smbdy@hst",
        "exmaple.com",
        "data:image/png;base64,iVBORw",
        "ownr/rpo#12",
    ]);
}

#[test]
fn paths() {
    dropped(&["/usr/lcl/bn", "./scrpts/bld", "../prnt", "~/.cnfg", "drs/fle.txt", "src/mdl", "bld/", "/home/josé/fle"]);
    assert_eq!(spellings("a.txt", r"before C:\Usrs\nme\fle after", |_| true), "before after");
}

#[test]
fn flags() {
    dropped(&["-xzvf", "-v(erbose)"]);
    assert_eq!(spellings("a.txt", "--no-prgrss --colr=alwys", |word| word.quoted), "prgrss colr");
}

#[test]
fn hashes_and_keys() {
    dropped(&["fadebc1", "9fceb02d0ae598e95dc970b74767f19372d61af8", "deadbeefcafe", "0xdeafbead"]);
    dropped(&[
        "f47ac10b-58cc-4372-a567-0e02b2c3d479",
        "wxyz-qr5t-mnbv",
        "xK9mTeh2LpQw7Rz",
        "aGVsbG8gd29ybGQgdGVoIGVuZA==",
    ]);
}

#[test]
fn colours_units_and_encodings() {
    dropped(&["#fabdec", "#bad", "100px", "22nd", "3.5kWh", "%E2%80%99tis"]);
}

#[test]
fn placeholders_and_patterns() {
    dropped(&["%s", "%10.2lf", "%(nme)s", "%dth", "%default", "%APPDTA%", "%SIZE_MAX", "%StateClosing", "[Ff]ailure"]);
}

#[test]
fn words_that_resemble_them_are_kept() {
    let text = "decade effaced either/or black-and-white 100% sure (paranthesis) end.";
    assert_eq!(spellings("a.txt", text, |_| true), "decade effaced either or black and white sure paranthesis end");
}
