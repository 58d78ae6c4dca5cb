import math
import struct
import tempfile
import unittest
from pathlib import Path

from pipeline import lexicon, markup, notices, projects, prose, sources, sphinx
from pipeline.registries import Package

DATA = Path(__file__).parent.parent


class InFolder(unittest.TestCase):
    def folder(self, files):
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, encoding="utf-8")
        return root

    def package(self, files, **details):
        return Package(sources.Source("technical", "npm", "p", **details), "1", self.folder(files))


class Sources(InFolder):
    def test_every_source_has_a_recorded_version_and_a_notice(self):
        keys = {source.key for source in sources.load(DATA / "sources.toml")}
        self.assertEqual(keys, set(sources.read_lock(DATA / "sources.lock")))
        lines = (DATA / "NOTICES.md").read_text(encoding="utf-8").splitlines()
        titles = [line[4:] for line in lines if line.startswith("### ")]
        self.assertLessEqual(keys, {key for title in titles for key in title.split(", ")})

    def test_a_package_cannot_be_both_trained_and_fitted_on(self):
        root = self.folder({"s.toml": '[technical]\nnpm = ["a"]\n[fit]\nnpm = ["a"]\n'})
        with self.assertRaisesRegex(ValueError, "npm:a is listed twice"):
            sources.load(root / "s.toml")


class Lexicon(InFolder):
    def test_scowl_tags(self):
        lists = {
            "english-words.10": "cat\ncat's\nit's\ncafé\n",
            "english-words.70": "catkin\nwich\n",
            "english-words.80": "cat\nzax\n",
            "english-words.95": "zzz\n",
            "american-words.10": "color\nrealize\n",
            "british_z-words.10": "realize\n",
            "australian_variant_2-words.10": "color\ngaol\n",
            "variant_3-words.10": "nite\n",
        }
        expected = {
            "cat": (),
            "it's": (),
            "café": (),
            "cafe": (),
            "color": ("US",),
            "realize": ("US", "GB"),
            "gaol": ("AU",),
            "catkin": ("rare",),
            "zax": ("obscure",),
        }
        self.assertEqual(lexicon.scowl(self.folder(lists), {"wich"}), expected)

    def test_jargon_is_split_and_loses_typos_and_common_words(self):
        entries = lexicon.cspell_entries("# note\nmmapColour\nsha256_becaus\n!banned\nGPUs\n")
        jargon = lexicon.jargon(entries, {"colour"}, {"becaus"})
        self.assertEqual(set(jargon), {"mmap", "sha", "GPUs"})

    def test_a_typo_gives_a_pair_for_each_correction(self):
        rust = '(\n dictgen::InsensitiveStr::Ascii("wich"),\n &["which", "witch"],\n),'
        self.assertEqual(list(lexicon.typos_pairs(rust)), [("wich", "which"), ("wich", "witch")])

    def test_rules_that_mend_a_stem_are_not_pairs(self):
        script = "s/\\bTeh\\b/The/g\ns/\\brecieiv/receiv/g\ns/aswell/as well/g\n"
        pairs = list(lexicon.sed_pairs(script, {"as", "well"}))
        self.assertEqual(pairs, [("teh", "the"), ("aswell", "as well")])


def sentences(topic):
    return "".join(f"Now the {topic} number {n} is ready.\n" for n in range(10))


class Projects(InFolder):
    def test_training_takes_free_first_party_english_once(self):
        files = {
            "docs/a.rst.txt": sentences("page"),
            "docs/copy.md": sentences("page") + "\n",
            "docs/shared.md": "License: CC-BY-SA\n" + sentences("essay"),
            "docs/private.md": sentences("secret"),
            "src/a.c": "/* Copyright A */\n" + sentences("socket"),
            "src/made.go": "// DO NOT EDIT\n" + sentences("stub"),
            "src/sparse.c": "/* on the left */\n" + "int x;\n" * 500,
            "vendor/a.md": sentences("library"),
            "tests/a.md": sentences("test"),
        }
        taken = projects.technical_files(self.package(files, drop=("*private*",)), set())
        self.assertEqual(
            {str(file.path): file.data.decode().lstrip() for file in taken},
            {"docs/a.rst": sentences("page"), "src/a.c": sentences("socket")},
        )

    def test_fitting_keeps_tests_but_no_trained_text(self):
        files = {"copy.md": sentences("page"), "tests/a.py": sentences("test"), "AUTHORS": "Ann\n"}
        trained = projects.phrases(sentences("page").encode())
        taken = projects.fit_files(self.package(files), trained)
        self.assertEqual([str(file.path) for file in taken], ["AUTHORS", "tests/a.py"])

    def test_roff_keeps_sentences_whole(self):
        roff = ".SH USE\nCall \\fBopen\\fP with\n.Ar path ,\nonce.\n.nf\nint x;\n.fi\nDone.\n"
        self.assertEqual(markup.roff_to_markdown(roff), "Call open with\n`path`,\nonce.\n\nDone.\n")

    def test_held_out_prose_shares_no_paragraph_with_trained_prose(self):
        trained, held = prose.split([["a", "b"], ["b", "c"], ["c", "d"]], hold_out=2)
        self.assertEqual((trained, held), (["a\n\nb\n", "d\n"], ["c\n"]))


class Notices(InFolder):
    def test_a_shared_passage_stands_once_and_owners_stay(self):
        terms = "Permission is hereby granted, to all, OTHER DEALINGS IN THE SOFTWARE."
        text = notices.render(
            [("a", f"(c) Ann\n{terms}"), ("b", "(c) Bo\n" + terms.replace(", ", ",\n"))]
        )
        self.assertEqual(text.count("Permission is hereby"), 1)
        self.assertIn("(c) Ann\n[passage 1]", text)
        self.assertIn("(c) Bo\n[passage 1]", text)

    def test_a_package_without_a_licence_is_refused(self):
        with self.assertRaisesRegex(ValueError, "npm:p: no licence"):
            notices.notice(self.package({"package.json": "{}"}))


def packed(records, bits):
    number = sum(record << (index * bits) for index, record in enumerate(records))
    return number.to_bytes((len(records) * bits + 7) // 8 + 8, "little")


def tiny_sphinx_model():
    """Words a, b and c, with the bigram "b c" and the trigram "a b c"."""
    unit = 1 / math.log10(1.0001)
    tables = [[0, -n * unit] + [0] * (2**16 - 2) for n in (2, 3, 4)]
    bigram = 1 | 1 << 2 | 1 << 18
    return b"".join(
        [
            b"Trie Language Model\x03" + struct.pack("<4I", 3, 1, 1, 1),
            *(struct.pack("<65536f", *table) for table in tables),
            *(struct.pack("<ffI", -unit, -unit / 2, start) for start in (0, 0, 0, 1)),
            packed([bigram, 1 << 34], 35),
            packed([0 | 1 << 2, 0], 18),
            struct.pack("<I", 6) + b"a\0b\0c\0",
        ]
    )


class Sphinx(unittest.TestCase):
    def test_ngrams_come_out_in_reading_order(self):
        arpa = "".join(sphinx.arpa_lines(tiny_sphinx_model()))
        self.assertIn("ngram 1=3\nngram 2=1\nngram 3=1\n", arpa)
        self.assertIn("-1.0000\tb\t-0.5000\n", arpa)
        self.assertIn("\\2-grams:\n-2.0000\tb c\t-3.0000\n", arpa)
        self.assertIn("\\3-grams:\n-4.0000\ta b c\n", arpa)

    def test_a_truncated_model_is_refused(self):
        with self.assertRaisesRegex(ValueError, "cut short"):
            list(sphinx.arpa_lines(tiny_sphinx_model()[:-3]))
