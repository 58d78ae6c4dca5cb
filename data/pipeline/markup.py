"""Plain text from the manual formats that spelt has no reader for."""

import re

ROFF_ESCAPE = re.compile(r'\\(?:".*|[f*]?\(..|[f*]?\[[^]]*\]|[f*].|s[+-]?\d+|(.))')
ROFF_FONT_MACROS = frozenset("B I BI BR IB IR RB RI Em Sy Dq Sq Qq Pq No Tn".split())
# Each of these names an argument, a function or the like in the middle of a sentence.
MDOC_CODE_MACROS = frozenset("Ar Cm Dv Er Ev Fa Fl Fn Ic Li Nm Pa Ql Va Vt Xr Fx Ux".split())
ROFF_DISPLAY = re.compile(r"^\.(nf|EX|TS|Bd|de)\b.*?^\.(fi\b|EE\b|TE\b|Ed\b|\.)", re.M | re.S)
POD_CODE = re.compile(r"[BCEFILSX]<+[^<>]*>+")


def roff_to_markdown(roff: str) -> str:
    """Keep running text. Any other request ends the paragraph; displays and tables are dropped."""
    lines = []
    for raw in ROFF_DISPLAY.sub(".PP", roff).splitlines():
        line = ROFF_ESCAPE.sub(lambda escape: escape[1] if escape[1] in ("-", " ") else "", raw)
        if not raw.startswith((".", "'")):
            lines.append(line.strip())
            continue
        macro, _, arguments = line[1:].partition(" ")
        arguments = re.sub(r" (?=[.,;:)](?: |$))", "", arguments.replace('"', ""))
        if macro in ROFF_FONT_MACROS:
            lines.append(arguments)
        elif macro in MDOC_CODE_MACROS:
            name = arguments.rstrip(".,;:)")
            lines.append(f"`{name or macro}`{arguments[len(name) :]}")
        else:
            lines.append("")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip() + "\n"


def pod_to_markdown(pod: str) -> str:
    text = re.sub(r"^=.*", "", pod, flags=re.MULTILINE)
    text = re.sub(r"^[ \t]+", "    ", text, flags=re.MULTILINE)
    return POD_CODE.sub(lambda code: f"`{code[0][1:].strip('<> ')}`", text)
