//! The programming languages. `docs/formats.md` says how to add one.

mod engineering;
mod families;
mod wordy;

use families::{curly, hashes, json, modern, objects, objects_with, perlish, script, shell, slashes, styles};

use super::language::Role::{Binds, Defines, Imports, Modifies, Receiver, Tags, Type, Uses};
use super::language::{Habit, Language, Quote};
use super::oddities::statements;
use super::{jsx, oddities};
use crate::text::format::{Reading, Row};

const DOUBLE: Quote = Quote::new("\"");
const SINGLE: Quote = Quote::new("'");
const BACKTICK: Quote = Quote::new("`").multiline();
const TRIPLE: Quote = Quote::new("\"\"\"");
const TRIPLE_SINGLE: Quote = Quote::new("'''");

const CONTROL: &str =
    "if else while do switch case default break continue return try catch finally throw new in true false";

const fn row(names: &'static str, files: &'static str, language: fn() -> Language) -> Row {
    Row { names, files, reading: Reading::Code(language) }
}

pub static LANGUAGES: [Row; 62] = [
    // What is left of a line in a file of no known format, once it is seen not to be prose.
    row("unknown-code", "", || slashes(Habit::BARE_ARGUMENTS).line("#").quotes(&[DOUBLE])),
    row("rust", ".rs .ron", || {
        slashes(Habit::NESTED_COMMENTS | Habit::FIELDS | Habit::BAR_PARAMETERS)
            .quotes(&[DOUBLE.multiline()])
            .oddity("'", oddities::character)
            .oddity("rbc", oddities::hashed_string)
            .keywords(Defines, "fn struct enum trait type mod union macro_rules")
            .keywords(Binds, "let const static for")
            .keywords(Imports, "use crate")
            .keywords(Modifies, "pub mut ref async unsafe extern")
            .keywords(Uses, "if else while loop match break continue return in as impl dyn where move await")
            .keywords(Type, "self Self Some None Ok Err true false usize str bool")
    }),
    row(
        "python py python2 python3 pypy uv pycon starlark bzl cython",
        ".py .pyi .pyw .pyx .pxd .gyp .gypi .ipy .bzl .star .bazel BUILD SConstruct SConscript",
        || {
            Language::new(Habit::ASSIGNMENTS | Habit::FIELDS | Habit::DOCSTRINGS)
                .line("#")
                .quotes(&[TRIPLE, TRIPLE_SINGLE, DOUBLE, SINGLE])
                .oddity("rbfutRBFU", oddities::prefixed_string)
                .keywords(Defines, "def class")
                .keywords(Binds, "for as lambda")
                .keywords(Imports, "import from")
                .keywords(Modifies, "async")
                .keywords(Receiver, "self cls")
                .keywords(
                    Uses,
                    "if elif else while try except finally with return yield raise assert del in is not and or",
                )
                .keywords(Uses, "pass break continue await global nonlocal")
                .keywords(Type, "None True False")
        },
    ),
    row("javascript js node nodejs javascriptreact jsx", ".js .mjs .cjs .es6 .jsx", || {
        script().oddity("<", jsx::element)
    }),
    row("typescript ts deno bun ts-node", ".ts .mts .cts", script),
    row("typescriptreact tsx", ".tsx", || script().oddity("<", jsx::element)),
    row("go golang", ".go", || {
        slashes(Habit::NAME_FIRST | Habit::ASSIGNMENTS)
            .quotes(&[DOUBLE, BACKTICK.raw()])
            .oddity("'", oddities::character)
            .keywords(Defines, "func type package")
            .keywords(Binds, "var const")
            .keywords(Imports, "import")
            // spelt:ignore-next-line
            .keywords(Uses, "if else for switch case default break continue return range go defer select goto map chan")
            .keywords(Type, "struct interface nil true false string int bool error")
    }),
    row(
        "c cpp c++ cuda cuda-cpp objc objcpp objective-c objective-cpp glsl hlsl arduino proto",
        ".c .h .cc .cpp .cxx .hh .hpp .hxx .inl .ipp .tpp .txx .ixx .cppm .c++ .h++ .cu .cuh .mm .ino .glsl .hlsl .hlsli .fx .vert .frag .comp .metal .proto .thrift",
        || {
            curly()
                .quotes(&[DOUBLE])
                .oddity("RLu", oddities::tagged_string)
                .keywords(Defines, "define namespace")
                .keywords(Tags, "struct union class enum message")
                .keywords(Imports, "include import")
                .keywords(Modifies, "extern inline volatile virtual constexpr typedef")
                .keywords(Type, "unsigned signed auto NULL")
                .keywords(Uses, "sizeof goto delete using ifdef ifndef elif endif undef pragma co_await co_return")
        },
    ),
    row("java apex vala", ".java .trigger .vala .aidl", || objects().quotes(&[TRIPLE, DOUBLE])),
    row("csharp cs c#", ".cs .csx .cake", || {
        let verbatim = DOUBLE.raw().multiline();
        objects()
            .quotes(&[TRIPLE.raw(), DOUBLE, verbatim.opened_by("@\""), DOUBLE.opened_by("$\"").interpolating("{")])
            .keywords(Defines, "namespace")
            .keywords(Imports, "using")
            .keywords(Uses, "foreach is as out ref await typeof")
    }),
    row("groovy gradle dart", ".groovy .gradle .gvy .nf .dart Jenkinsfile", || {
        let quotes = [TRIPLE, TRIPLE_SINGLE, DOUBLE, SINGLE].map(|quote| quote.interpolating("${"));
        objects_with(slashes(Habit::TYPE_FIRST).keywords(Uses, CONTROL)).quotes(&quotes).keywords(Uses, "await is as")
    }),
    row("kotlin scala", ".kt .kts .scala .sc .sbt", || {
        modern()
            .quotes(&[TRIPLE.raw().interpolating("${"), DOUBLE.interpolating("${")])
            .keywords(Defines, "fun def object trait typealias")
            .keywords(Binds, "val")
    }),
    row("swift", ".swift", || {
        modern()
            .quotes(&[TRIPLE.interpolating("\\("), DOUBLE.interpolating("\\(")])
            .oddity("#", oddities::hashed_string)
            .keywords(Defines, "func init struct protocol typealias actor")
            .keywords(Binds, "let")
    }),
    row("zig", ".zig .zon", || modern().quotes(&[DOUBLE]).keywords(Defines, "fn").keywords(Binds, "const")),
    row(
        "ruby rb crystal",
        ".rb .rake .gemspec .podspec .rbi .ru .cr Gemfile Rakefile Vagrantfile Podfile Brewfile Guardfile Fastfile Dangerfile",
        || {
            perlish(Habit::BAR_PARAMETERS, DOUBLE.interpolating("#{"))
                .oddity("%", oddities::quote_operator)
                .oddity("?", oddities::marked_character)
                .keywords(Defines, "def class module")
                .keywords(Imports, "require require_relative gem")
                .keywords(Receiver, "self")
                .keywords(Uses, "if elsif else unless while until when do end then return yield and or not rescue puts")
        },
    ),
    row("perl", ".pl .pm .psgi .t", || {
        perlish(Habit::empty(), DOUBLE)
            .oddity("qmst", oddities::quote_operator)
            .keywords(Defines, "sub package")
            .keywords(Binds, "my our local")
            .keywords(Imports, "use require")
            .keywords(Uses, "if elsif else unless while until for foreach return and or not split grep print")
    }),
    row("php", ".php .phtml", || {
        slashes(Habit::ASSIGNMENTS)
            .line("#")
            .quotes(&[DOUBLE.multiline(), SINGLE.multiline()])
            .oddity("<", oddities::heredoc)
            .oddity("<?", oddities::outside_php)
            .oddity("#/", oddities::php_comment)
            .keywords(Defines, "function fn class interface trait enum const")
            .keywords(Binds, "as public private protected")
            .keywords(Imports, "use namespace require require_once include include_once")
            .keywords(Receiver, "this")
            .keywords(Uses, CONTROL)
    }),
    row("lua luajit luau", ".lua .luau .rockspec", || {
        Language::new(Habit::ASSIGNMENTS)
            .line("--")
            .quotes(&[DOUBLE, SINGLE])
            .oddity("-[", oddities::long_bracket)
            .keywords(Defines, "function")
            .keywords(Binds, "local for")
            .keywords(Imports, "require")
            .keywords(Receiver, "self")
            .keywords(Uses, "if elseif else then end do while repeat until return in and or not nil true false")
    }),
    row(
        "shellscript sh bash zsh ksh dash ash fish shell dotenv ~properties",
        ".sh .bash .zsh .ksh .fish .bats .csh .ebuild .bashrc .zshrc .profile .bash_profile .zprofile .bash_aliases .bash_login .bash_logout .zshenv .zlogin .xprofile .env .envrc PKGBUILD APKBUILD",
        || shell(Habit::empty(), DOUBLE.multiline(), SINGLE.multiline()),
    ),
    row("console shell-session", "", || shell(Habit::empty(), DOUBLE, SINGLE)),
    row("makefile make just", ".mk .mak .am .just Makefile makefile GNUmakefile justfile", || {
        shell(Habit::FIELDS, DOUBLE, SINGLE)
    }),
    row("dockerfile docker", ".dockerfile .containerfile Dockerfile Containerfile", || {
        shell(Habit::empty(), DOUBLE, SINGLE).keywords(Binds, "ARG ENV")
    }),
    row("cmake", ".cmake CMakeLists.txt", || {
        hashes(Habit::BARE_ARGUMENTS).quotes(&[DOUBLE.multiline()]).oddity("#[", oddities::long_bracket)
    }),
    row("powershell ps1 pwsh", ".ps1 .psm1 .psd1", || {
        hashes(Habit::ASSIGNMENTS | Habit::BARE_ARGUMENTS | Habit::HYPHENATED_NAMES)
            .block("<#", "#>")
            .quotes(&[DOUBLE.raw().multiline(), SINGLE.raw().multiline()])
            .keywords(Defines, "function class")
    }),
    row("tcl tclsh wish expect", ".tcl .tk .exp", || {
        hashes(Habit::BARE_ARGUMENTS)
            .quotes(&[DOUBLE])
            .oddity("{", oddities::braced_sentence)
            .keywords(Defines, "proc set variable")
    }),
    row("sql mysql plsql pgsql", ".sql", || {
        Language::new(Habit::ANY_CASE_KEYWORDS | Habit::NAME_FIRST)
            .line("--")
            .block("/*", "*/")
            .quotes(&[SINGLE.raw().multiline()])
            .keywords(Defines, "table view index function procedure trigger column as")
            .keywords(Modifies, "if not exists")
            .keywords(Uses, "select from where insert into update delete create alter drop join on and or set values")
    }),
    row("css postcss", ".css .pcss", styles),
    row("scss sass less stylus", ".scss .sass .less .styl", || styles().line("//")),
    row("haskell purescript runghc", ".hs .hsc .purs", || {
        Language::new(Habit::NESTED_COMMENTS | Habit::MARGIN_DEFINES | Habit::ASSIGNMENTS)
            .line("--")
            .block("{-#", "#-}")
            .block("{-", "-}")
            .quotes(&[DOUBLE])
            .oddity("'", oddities::character)
            .keywords(Defines, "data newtype type class let")
            .keywords(Imports, "import module")
            .keywords(Uses, "if then else case of do in where instance deriving")
    }),
    row("ocaml fsharp sml", ".ml .mli .sml .fs .fsi .fsx", || {
        Language::new(Habit::NESTED_COMMENTS)
            .block("(*", "*)")
            .line("//")
            .quotes(&[DOUBLE.multiline()])
            .oddity("'", oddities::character)
            .keywords(Defines, "let type module val")
            .keywords(Modifies, "rec mutable")
            .keywords(Imports, "open")
    }),
    row("elixir", ".ex .exs", || {
        hashes(Habit::ASSIGNMENTS)
            .quotes(&[TRIPLE.interpolating("#{"), DOUBLE.multiline().interpolating("#{"), SINGLE])
            .oddity("~", oddities::quote_operator)
            .oddity("?", oddities::marked_character)
            .oddity("@", oddities::doc_attribute)
            .keywords(Defines, "def defp defmodule defmacro")
            .keywords(Imports, "import alias use require")
    }),
    row("erlang", ".erl .hrl", || {
        Language::new(Habit::MARGIN_DEFINES | Habit::ASSIGNMENTS).line("%").quotes(&[DOUBLE])
    }),
    row("julia nim", ".jl .nim", || {
        hashes(Habit::ASSIGNMENTS | Habit::DOCSTRINGS)
            .block("#=", "=#")
            .quotes(&[TRIPLE, DOUBLE])
            .oddity("'", oddities::character)
            .keywords(Defines, "function macro struct module proc func")
            .keywords(Binds, "let var const for")
            .keywords(Imports, "import using")
    }),
    row("r Rscript awk graphql", ".r .awk .graphql .gql", || {
        hashes(Habit::ASSIGNMENTS | Habit::FIELDS | Habit::DOCSTRINGS)
            .quotes(&[TRIPLE, DOUBLE, SINGLE])
            .keywords(Defines, "function type")
    }),
    row("lisp clojure scheme racket elisp emacs-lisp", ".lisp .el .clj .cljs .cljc .edn .scm .rkt", || {
        Language::new(Habit::HYPHENATED_NAMES)
            .line(";")
            .oddity("?\\", oddities::marked_character)
            .quotes(&[DOUBLE.multiline()])
            .keywords(Defines, "def defn defn- defun defvar defconst defcustom defmacro define")
    }),
    row("terraform hcl nix", ".tf .tfvars .hcl .nix", || {
        hashes(Habit::BARE_ARGUMENTS)
            .line("//")
            .block("/*", "*/")
            .quotes(&[DOUBLE.interpolating("${")])
            .oddity("<", oddities::heredoc)
    }),
    row("elm", ".elm", || {
        Language::new(Habit::NESTED_COMMENTS | Habit::MARGIN_DEFINES | Habit::ASSIGNMENTS | Habit::FIELDS)
            .line("--")
            .block("{-", "-}")
            .quotes(&[TRIPLE, DOUBLE])
            .oddity("'", oddities::character)
            .keywords(Defines, "type alias port let")
            .keywords(Imports, "import module")
            .keywords(Uses, "if then else case of in")
    }),
    row("solidity", ".sol", || {
        slashes(Habit::TYPE_FIRST)
            .quotes(&[DOUBLE, SINGLE])
            .keywords(Uses, CONTROL)
            .keywords(Imports, "import")
            .keywords(Defines, "contract interface library struct enum function modifier event error")
            .keywords(
                Type,
                "memory storage calldata indexed constant immutable public private internal external payable",
            )
            .keywords(Uses, "for emit revert returns is using pragma")
    }),
    row("d dlang", ".di", || {
        objects().block("/+", "+/").quotes(&[DOUBLE.multiline(), BACKTICK.raw()]).keywords(Imports, "module")
    }),
    row("haxe actionscript wgsl gleam", ".hx .as .wgsl .gleam", || {
        modern().quotes(&[DOUBLE]).keywords(Defines, "function fn type typedef struct").keywords(Binds, "let const")
    }),
    row("gdscript coffeescript meson", ".gd .coffee meson.build meson.options meson_options.txt", || {
        hashes(Habit::ASSIGNMENTS)
            .quotes(&[TRIPLE, TRIPLE_SINGLE, DOUBLE, SINGLE])
            .keywords(Defines, "func class class_name signal enum")
            .keywords(Binds, "var const for")
    }),
    row("prolog swipl", ".prolog", || {
        Language::new(Habit::MARGIN_DEFINES).line("%").block("/*", "*/").quotes(&[DOUBLE, SINGLE])
    }),
    row("fortran fortran-modern fortranfreeform", ".f90 .f95 .f03 .f08 .f18 .pyf", engineering::fortran),
    row("fortran-fixed fortran77 fortranfixedform ~fortran", ".f .for .f77 .ftn", engineering::fixed_fortran),
    row("verilog systemverilog", ".v .vh .sv .svh", engineering::verilog),
    row("vhdl", ".vhd .vhdl", engineering::vhdl),
    row("assembly asm nasm masm gas", ".asm .s .nasm", engineering::assembly),
    row("matlab octave ~objective-c ~objc", ".m", engineering::matlab),
    row("sas stata", ".sas .do .ado", engineering::sas),
    row("vb vbnet vba vbscript basic", ".vb .vbs .bas .vba .frm", wordy::basic),
    row("pascal delphi objectpascal", ".pas .dpr .lpr .dpk", wordy::pascal),
    row("ada", ".adb .ads .ada .gpr", wordy::ada),
    row("cobol", ".cob .cbl .cpy", wordy::cobol),
    row("abap", ".abap", wordy::abap),
    row("batch bat dosbatch cmd", ".bat .cmd", wordy::batch),
    row("vim viml vimscript", ".vim .vimrc .gvimrc _vimrc vimrc", wordy::vim),
    row("strings", ".strings", || slashes(Habit::empty()).quotes(&[DOUBLE]).oddity("\"", statements::message_key)),
    row("arb ~json", ".arb", json),
    row("typst-code typc", "", || {
        slashes(Habit::HYPHENATED_NAMES).quotes(&[DOUBLE]).keywords(Defines, "let").keywords(Imports, "import include")
    }),
    row("toml", ".toml Pipfile", || {
        hashes(Habit::BARE_KEYS | Habit::HYPHENATED_NAMES).quotes(&[TRIPLE, TRIPLE_SINGLE.raw(), DOUBLE, SINGLE.raw()])
    }),
    row(
        "json jsonc json5 jsonl",
        ".json .jsonc .json5 .jsonl .ndjson .webmanifest .geojson .jsonld .har .code-workspace .jshintrc .swcrc .eslintrc .babelrc",
        json,
    ),
    row("ipynb jupyter ~json", ".ipynb", || json().oddity("\"", oddities::notebook)),
];
