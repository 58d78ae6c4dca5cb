"""Fixes generated files full of typos, and compares what other parsers see before and after."""

import argparse
import ast
import random
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import yaml  # type: ignore[import-untyped]
from docutils import core, nodes  # type: ignore[import-untyped]

SLIPS = [
    "We will recieve the message",
    "It holds the adress of the server",
    "Keep them in seperate folders",
    "It failed becuase the disk was full",
    "An error occured in the parser",
    "Set it in the enviroment of the shell",
    "This is the begining of the file",
    "It is not neccessary to close it",
    "The value is availble to the caller",
    "They have a diffrent name for it",
]

# In the pieces, each `@` becomes a sentence with a typo.
RST = [
    *[
        "@.",
        "@.\n",
        "@.\n",
        "",
        "",
        "@::\n",
        "::\n",
        "- @.",
        "- @::\n",
        "1. @.",
        "> @",
        "| @",
        ":name: @",
        ">>> @",
    ],
    *[
        "``@``",
        "``a\n@``",
        "`@`_",
        "`@ <a.html>`_",
        "_`@`",
        "|@|",
        ":code:`@`",
        ":math:`a\n@`",
        "@\n" + "=" * 37,
    ],
    *[
        ".. note::",
        ".. note:: @::\n",
        ".. code::\n",
        ".. CODE :: sh\n",
        ".. math::",
        ".. raw:: html\n",
        ".. @",
    ],
    *[
        ".. _@:\n",
        ".. |@| replace:: a",
        ".. [1] @",
        ".. parsed-literal::\n",
        ":param a: @::\n",
        "@\n  @.",
    ],
    "=" * 37 + " =\n@\n" + "=" * 37 + " =\n",
]
YAML = [
    *[
        "# @.",
        "# @.",
        "",
        "k?: a # @.",
        "k?: @",
        "k?:",
        "k?: |",
        "k?: >-",
        "k?: !!str &a? |+",
        "- @",
        "- |",
        "- k?: |",
    ],
    *[
        'k?: "a\n  # @\n  b"',
        "k?: 'a''\n  # @\n  b'",
        'k?: "a\\"\n # @\n b"',
        "k?: it's # @.",
        "k?: a#@",
        "---",
    ],
    *[
        'k?: [a, "b\n  # @\n  c"]',
        "k?: {a: 'b\n  # @\n  c'}",
        "k?: a\n  'b\n# @.",
        "--- |",
        '? "a\n  # @\n  b"',
    ],
]
PYTHON = [
    *[
        "# @.",
        "x = 1  # @.",
        '"""@."""',
        "'''\n# @.\n'''",
        'r"""@."""',
        'f"""@."""',
        'b"""@."""',
        '"""@.""".split()',
    ],
    *[
        'def f():\n    """@."""',
        'class A:\n    """@.\n\n    @.\n    """',
        'if x:\n    """@."""',
        'x = \\\n"""@."""',
    ],
    *[
        'def f():\n    """@.""" + x',
        'def f(a:\n    """@."""\n): pass',
        'x = {1:\n    """@."""\n}',
        'x = "a # @."',
    ],
    *[
        'def f():\n    x\n    """@."""',
        'x = "a\\\n# @."',
        'x = """a\\"""\n# @.\n"""',
        'f(\n    """@.""",\n)',
    ],
    *[
        'x = lambda: \\\n    """@."""',
        'def f():\n    """@.""" \\\n    "a"',
        'def f(): return {1:\n    """@."""\n}',
    ],
]


def rst_skeleton(text: str) -> object:
    """The tree with its names and targets, and the text of all that is not prose."""
    settings = {
        "report_level": 5,
        "halt_level": 5,
        "syntax_highlight": "none",
        "file_insertion_enabled": False,
    }
    verbatim = (
        nodes.FixedTextElement,
        nodes.literal,
        nodes.math,
        nodes.reference,
        nodes.target,
        nodes.problematic,
    )
    return [
        (node.tagname, node.attributes, node.astext() if isinstance(node, verbatim) else None)
        for node in core.publish_doctree(text, settings_overrides=settings).findall(nodes.Element)
        if not any(isinstance(outer, nodes.system_message) for outer in ancestors(node))
    ]


def ancestors(node: nodes.Node) -> list[nodes.Node]:
    return [node, *ancestors(node.parent)] if node.parent else [node]


def is_valid_rst(text: str) -> bool:
    """Whether docutils reads every block; a name that is never defined is no fault here."""
    tree = core.publish_doctree(text, settings_overrides={"report_level": 5, "halt_level": 5})
    return not any(message["level"] >= 2 for message in tree.parse_messages)


def yaml_skeleton(text: str) -> object:
    return list(yaml.safe_load_all(text))


def python_skeleton(text: str) -> object:
    """The syntax tree, without the text of its docstrings."""
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef)
            and ast.get_docstring(node) is not None
        ):
            node.body[0] = ast.Pass()
    return ast.dump(tree)


@dataclass
class Format:
    file: str
    pieces: list[str]
    indents: list[str]
    skeleton: Callable[[str], object]
    is_valid: Callable[[str], bool] = lambda _: True

    def generate(self, chance: random.Random) -> str:
        """A valid text. Its typos differ, so that one in code does not hold back the rest."""
        while True:
            lines: list[str] = []
            for piece in chance.choices(self.pieces, k=chance.randint(2, 6)):
                indent = chance.choice(self.indents)
                lines += [
                    indent + line.replace("k?", f"k{len(lines)}") for line in piece.split("\n")
                ]
            text = "\n".join(lines).replace("a?", "a") + "\n"
            for slip in chance.sample(SLIPS * 2, k=text.count("@")):
                text = text.replace("@", slip, 1)
            try:
                self.skeleton(text)
            except (SyntaxError, yaml.YAMLError):
                continue
            if self.is_valid(text):
                return text


FORMATS = [
    Format("page.rst", RST, ["", "", "", "  ", "   "], rst_skeleton, is_valid_rst),
    Format("values.yaml", YAML, ["", "", "  ", "    "], yaml_skeleton),
    Format("module.py", PYTHON, [""], python_skeleton),
]


def faults(spelt: Path, form: Format, chance: random.Random, count: int) -> list[str]:
    texts = [form.generate(chance) for _ in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(index), form.file) for index in range(count)]
        for path, text in zip(paths, texts, strict=True):
            path.parent.mkdir()
            path.with_name("spelt.toml").touch()
            path.write_text(text)
        run = subprocess.run(
            [spelt, "check", "--fix"], cwd=folder, capture_output=True, text=True, check=False
        )
        if run.returncode not in (0, 1):
            return [run.stderr]
        changed = [
            (old, new)
            for old, path in zip(texts, paths, strict=True)
            if (new := path.read_text()) != old
        ]
    print(f"{form.file}: {len(changed)} of {count} files were fixed")
    found = [
        f"--- before\n{old}--- after\n{new}"
        for old, new in changed
        if form.skeleton(old) != form.skeleton(new)
    ]
    return (
        found
        if len(changed) > count // 10
        else [*found, f"too few of {form.file} were fixed to show anything"]
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spelt", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=300, help="files of each format")
    args = parser.parse_args()
    warnings.simplefilter("ignore", SyntaxWarning)
    chance = random.Random(args.seed)
    found = [
        fault
        for form in FORMATS
        for fault in faults(args.spelt.resolve(), form, chance, args.count)
    ]
    print(*found, sep="\n", file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
