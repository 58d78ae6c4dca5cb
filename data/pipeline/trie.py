"""Reads the word lists that cspell stores as tries, in its format 3."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

TOKEN = re.compile(r"\\.|#\w+;|[$<][<2-9]*|[^\r\n]", re.S)


@dataclass
class Node:
    is_word: bool = False
    children: dict[str, "Node"] = field(default_factory=dict)


def steps_back(token: str) -> int:
    """`$` and `<` each leave one node, and a digit after them says how many in all."""
    return sum(int(mark) - 1 if mark.isdigit() else 1 for mark in token)


def parse(text: str) -> Node:
    header, _, data = text.partition("__DATA__\n")
    base = re.search(r"^TrieXv3\nbase=(\d+)", header, re.M)
    if not base:
        raise ValueError("not a cspell trie in format 3")
    nodes = [Node()]
    path = [("", nodes[0])]
    for token in TOKEN.findall(data):
        letter, node = path[-1]
        if token[0] == "#":
            nodes.pop()
            path[-2][1].children[letter] = nodes[int(token[1:-1], int(base[1]))]
        elif token[0] in "$<":
            if token[0] == "$":
                node.is_word = True
                # All leaves are one node, which has no number.
                if not node.children:
                    nodes.pop()
            del path[len(path) - steps_back(token) :]
        else:
            nodes.append(node.children.setdefault(token[-1], Node()))
            path.append((token[-1], nodes[-1]))
    return nodes[0]


def words(node: Node, prefix: str = "") -> Iterator[str]:
    if node.is_word:
        yield prefix
    for letter, child in node.children.items():
        yield from words(child, prefix + letter)
