//! The comments, strings and declared names of the languages that `code` has no longer sample of.

use spelt::internals::text::Place;

use crate::spellings;

/// A file, its text, and the words of its comments, its strings and its declared names.
const SAMPLES: &[(&str, &str, [&str; 3])] = &[
    (
        "a.f90",
        "! note\nsubroutine solve(first)\n real(8), intent(in) :: first(3), second ! more\n call other('text')",
        ["note more", "text", "solve first second"],
    ),
    ("a.f", "C     note\n      INTEGER COUNT\n      CALL OTHER('text')", ["note", "text", "COUNT"]),
    (
        "a.sv",
        "// note\nmodule counter(input clock);\n logic [7:0] length, total = 8'hFF;\n initial $display(\"text\");",
        ["note", "text", "counter clock length total"],
    ),
    (
        "a.vhd",
        "-- note\nentity counter is\n port (clock, reset : in bit);\n signal total : bit := '0';\n report \"text\";",
        ["note", "text", "counter clock reset total"],
    ),
    ("a.asm", "; note\nstart: mov eax, 1 ; more\nmessage db \"text\"", ["note more", "text", "start message"]),
    ("a.S", "# note\n.Lagain: pushq %rbp; movq %rsp, %rbp\n add r0, #1 @ more", ["note more", "", "again"]),
    (
        "a.m",
        "% note\nfunction result = average(values)\ntotal = values'; % more\ndisp('text')",
        ["note more", "text", "result average values total"],
    ),
    ("a.m", "#import <a.h>\nint total = 5 % other; // note", ["note", "", "total"]),
    (
        "a.vb",
        "' note\nPublic Sub Save(ByVal path As String)\n Dim total As Integer\n REM more\n MsgBox(\"text\")",
        ["note more", "text", "Save path total"],
    ),
    (
        "a.pas",
        "{ note }{$MODE objfpc}\nprocedure Save(path: string);\nvar first, second: Integer; (* more *)\nbegin Show('text') end;",
        ["note more", "text", "Save path first second"],
    ),
    (
        "a.adb",
        "-- note\nprocedure Save (Path : String) is\n Total : Integer := Path'Length;\nbegin Put (\"text\");",
        ["note", "text", "Save Path Total"],
    ),
    (
        "a.bat",
        "@REM note\n:: more\n:again\nset total=1\nECHO can't stop > out\\file",
        ["note more", "can't stop", "again total"],
    ),
    (
        "a.vim",
        "\" note\nfunction! s:Save(path)\n let g:total = \"text\" \" more\nsyn match Foo \"pttrn\"",
        ["note more", "text", "Save path total"],
    ),
    (
        "a.sol",
        "// note\ncontract Wallet {\n uint public total;\n function save(string memory path) { fail(\"text\"); }",
        ["note", "text", "Wallet total save path"],
    ),
    (
        "a.elm",
        "{- note -}\ntype alias Model = { total : Int }\nview = show \"\"\"text\"\"\"",
        ["note", "text", "Model total view"],
    ),
    (
        "a.cob",
        "000100* note\n       01 GRAND-TOTAL PIC X.\n           DISPLAY 'text'. *> more",
        ["note more", "text", "GRAND TOTAL"],
    ),
    ("a.abap", "* note\nDATA total TYPE i. \" more\nWRITE 'text'.", ["note more", "text", "total"]),
    ("a.sas", "* note;\ndata sales; total = 2 * other; put 'text';", ["note", "text", "sales total"]),
    ("a.pl", "% note\nparent(X) :- write('text').", ["note", "text", "parent"]),
    ("a.d", "module a; /+ note +/ int total = other(`text`);", ["note", "text", "total"]),
    ("a.hx", "// note\nfunction save() { other(\"text\"); }", ["note", "text", "save"]),
    ("a.gd", "# note\nfunc save():\n var total = \"text\"", ["note", "text", "save total"]),
    ("a.h", "struct ops { int (*open)(int); char *(*name)(void); };\nx = (*used)(1);", ["", "", "ops open name"]),
    ("a.json", "{\"maxWidth\": 1, \"left-pad\": \"^1.0\"}", ["", "", "max Width"]),
    ("a.toml", "[page]\nmax-width = 1\nserde = \"1\"\ntokio = { version = \"1\" }", ["", "", "page max width"]),
    ("a.yaml", "max_width: 1\nlodash: ^4.0.0", ["", "", "max width"]),
    ("a.ini", "max_width = 1", ["", "", "max width"]),
];

#[test]
fn each_language_has_comments_strings_and_declared_names() {
    let mut wrong = Vec::new();
    for &(file, text, expected) in SAMPLES {
        let found = [
            spellings(file, text, |word| word.place == Place::Comment),
            spellings(file, text, |word| word.place == Place::String),
            spellings(file, text, |word| word.declared),
        ];
        if found != expected {
            wrong.push(format!("{file}: {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
