"""The pipe tables of a Markdown document.

A Markdown library pads or cuts each row to the header's width, which would hide a shifted row.
"""

import re
from itertools import groupby, pairwise

from twinplane.data.formats.markup import plain_markdown
from twinplane.data.formats.raw_rows import RawRows

_RULE = re.compile(r"(?=.*\|)\|?\s*:?[-=]+:?\s*([|+]\s*:?[-=]+:?\s*)*\|?")
_BORDER = re.compile(r"\+[-=+:]+\+")  # as tabulate and databases draw them


def is_markdown(lines: list[str]) -> bool:
    return any("|" in above and _is_rule(line) for above, line in pairwise(lines))


def markdown_tables(file: str, text: str) -> list[RawRows]:
    tables, caption = [], ""
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    for in_table, run in groupby(lines, lambda pair: "|" in pair[1] or _is_rule(pair[1])):
        block = list(run)
        if in_table and is_markdown([line for _, line in block]):
            records = [(number, _cells(line)) for number, line in block if not _is_rule(line)]
            tables.append(RawRows.of(file, records, "|"))
            tables[-1].caption, caption = caption, ""
        else:
            caption = next((line.lstrip("# ") for _, line in reversed(block) if line), caption)
    return tables


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) or _BORDER.fullmatch(line))


def _cells(line: str) -> list[str]:
    inner = re.sub(r"^\||(?<!\\)\|$", "", line)
    return [plain_markdown(cell) for cell in re.split(r"(?<!\\)\|", inner)]
