"""Weka's ARFF, dense or sparse, and KEEL's dialect of it.

SciPy's reader takes no strings, sparse rows, KEEL ranges or text outside ASCII, and names no line.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from twinplane.data.formats.cells import TEXT, Cells, unique_names
from twinplane.data.formats.raw_rows import RawRows, Record
from twinplane.data.options import check_shape
from twinplane.data.spelling import MISSING, count, fold, listing, quoted, tidy
from twinplane.errors import UserError

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(\S.*)", re.IGNORECASE)
_FIELD = re.compile(rf"((?:^\s*|,\s*)(?:\d+\s+)?(?:{_QUOTED})\s*(?=,|$)|(?:^|,)[^,]*)")
_TOKEN = re.compile(rf"{_QUOTED}|[^\s,]+")  # to Weka, commas and spaces are alike
_COMMENT = re.compile(rf"(?<!\w)({_QUOTED})|%.*")
_SPACED_COMMENT = re.compile(rf"(?<!\w)({_QUOTED})|(?<!\S)%.*")
_WEIGHT = re.compile(r"(?<=[\s,}])\{\s*([-+.\deE]+)\s*\}$")


@dataclass
class _Header:
    names: list[str] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    roles: dict[str, set[str]] = field(default_factory=dict)  # KEEL's inputs and outputs
    comment: re.Pattern[str] = _COMMENT


def read_arff(file: str, lines: Iterator[str]) -> Cells:
    numbered = enumerate(lines, 1)
    header, weights = _read_header(file, numbered), set[str]()
    raw = RawRows.of(file, _records(file, numbered, header, weights)) if header.names else None
    if raw is None or len(raw.numbers) == 0:
        raise UserError(f"{file} has no attributes, or no rows after `@data`. Export it again.")
    cells = Cells(file, {}, raw.numbers)
    if len(weights) > 1:
        cells.notices.append("The file's instance weights are not used: every row counts once.")
    names = unique_names(header.names, cells.notices)
    inputs = header.roles.get("@input")
    outputs = [name for name in names if fold(name) in header.roles.get("@output", ())]
    cells.target = (outputs or names)[-1]
    cells.target_reason = "the file's output" if outputs else "the last attribute"
    for position, (name, kind) in enumerate(zip(names, header.types, strict=True)):
        _add_column(cells, name, kind, raw.column(position, np.arange(len(raw.numbers))))
        if kind.lower().startswith("date"):
            cells.unwanted[name] = "dates"
        elif name in outputs or (inputs is not None and fold(name) not in inputs):
            cells.unwanted[name] = "not among the file's inputs"
    return cells


def _read_header(file: str, numbered: Iterator[tuple[int, str]]) -> _Header:
    header = _Header()
    for number, raw in numbered:
        line, loose = _uncommented(raw, header.comment), _uncommented(raw, _SPACED_COMMENT)
        if _is_whole_attribute(loose) and not _is_whole_attribute(line):
            # KEEL has no comments, and its names and values hold a bare % where they need one.
            line, header.comment = loose, _SPACED_COMMENT
        if not line:
            continue
        keyword, *rest = line.split(None, 1)
        keyword = keyword.lower().removesuffix("s")
        if keyword == "@data":
            break
        if attribute := _ATTRIBUTE.fullmatch(line):
            if attribute[2].lower() == "relational":
                raise UserError(
                    f"{file}, row {number}: {quoted(_unquote(attribute[1]))} is a relational "
                    "attribute, which holds a table in each row and is not read. Flatten it to "
                    "one value a column, as Weka's RELAGGS filter does."
                )
            header.names.append(_unquote(attribute[1]))
            header.types.append(attribute[2])
            check_shape(file, 1, len(header.names))
        elif keyword in ("@input", "@output") and rest:
            header.roles[keyword] = {fold(_unquote(name)) for name in _fields(rest[0])}
        elif keyword.startswith("@") and keyword != "@relation":
            raise UserError(
                f"{file}, row {number}: {quoted(line)} is not `@attribute NAME TYPE` or `@data`. "
                "Correct that line."
            )
        elif header.types and _is_open_list(header.types[-1]):
            header.types[-1] += f" {line}"
    return header


def _is_whole_attribute(line: str) -> bool:
    attribute = _ATTRIBUTE.fullmatch(line)
    return attribute is not None and not _is_open_list(attribute[2])


def _is_open_list(kind: str) -> bool:
    return kind.startswith("{") and "}" not in kind


def _uncommented(line: str, comment: re.Pattern[str]) -> str:
    return (comment.sub(lambda match: match[1] or "", line) if "%" in line else line).strip()


def _fields(line: str) -> list[str]:
    """Split at commas alone, since KEEL's values have spaces and no quotes."""
    if "'" not in line and '"' not in line:
        return line.split(",")
    return [value.removeprefix(",") for value in _FIELD.findall(line)]


def _listed(kind: str) -> list[str]:
    """A nominal attribute's values, still in their quotes."""
    inner = kind[1:].rsplit("}", 1)[0]
    values = _fields(inner)
    return values if len(values) > 1 else _TOKEN.findall(inner) or [""]


def _unquote(value: str) -> str:
    value = value.strip()
    if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        return re.sub(r"\\(.)", lambda m: " " if m[1] in "nrt" else m[1], value[1:-1])
    return value


def _records(
    file: str, numbered: Iterator[tuple[int, str]], header: _Header, weights: set[str]
) -> Iterator[Record]:
    """Values keep their quotes, which tell the value '?' from a missing one."""
    # A sparse row leaves out zeros and each nominal attribute's first value.
    defaults = [_listed(kind)[0] if kind[0] == "{" else "0" for kind in header.types]
    for number, raw in numbered:
        if not (line := _uncommented(raw, header.comment)):
            continue
        if line.endswith("}") and (weight := _WEIGHT.search(line)):
            line = line[: weight.start()].rstrip(", \t")
            weights.add(tidy(weight[1]))
        else:
            weights.add("1")
        if line.startswith("{") and line.endswith("}"):
            yield number, _sparse_record(f"{file}, row {number}", line, defaults)
            continue
        if len(record := _fields(line)) != len(defaults):
            record = _TOKEN.findall(line)
        if len(record) != len(defaults):
            raise UserError(
                f"{file}, row {number} has {count(len(record), 'value')} for "
                f"{count(len(defaults), 'attribute')}. Correct or delete that row."
            )
        yield number, record


def _sparse_record(place: str, line: str, defaults: list[str]) -> list[str]:
    record = defaults.copy()
    for entry in filter(str.strip, _fields(line[1:-1])):
        index, *value = entry.split(None, 1)
        if not value or not index.isdecimal() or int(index) >= len(record):
            raise UserError(
                f"{place}: {quoted(entry)} is not an attribute's number and a value. "
                "Correct that row."
            )
        record[int(index)] = value[0]
    return record


def _add_column(cells: Cells, name: str, kind: str, column: pa.Array) -> None:
    if kind.lower().startswith(("numeric", "real", "integer")):
        cells.declared[name] = "numbers"
        cells.columns[name] = pc.utf8_trim(column, "'\" ")
        return
    encoded = column.dictionary_encode()
    values = [None if text == "?" else _unquote(text) for text in encoded.dictionary.to_pylist()]
    if kind.startswith("{"):
        cells.categorical.add(name)
        cells.declared[name] = "categories"
        values = _as_declared(name, values, list(map(_unquote, _listed(kind))), cells.notices)
    elif kind.lower().startswith("string"):
        cells.declared[name] = "text"
    cells.columns[name] = pa.array(values, TEXT).take(encoded.indices)


def _as_declared(
    name: str, values: list[str | None], declared: list[str], notices: list[str]
) -> list[str | None]:
    """Weka refuses a value that is not declared, but KEEL's files have 1.0 for 1, and <null>."""
    spellings: dict[str, str | None] = dict.fromkeys(MISSING)
    spellings |= {fold(value): value for value in reversed(declared) if value != "?"}
    exact = set(declared)
    if strangers := [v for v in values if v and v not in exact and fold(v) not in spellings]:
        shown = listing(list(map(quoted, strangers)), 3)
        notices.append(f"In {name}, read as values although the header omits them: {shown}.")
    return [v if v is None or v in exact else spellings.setdefault(fold(v), v) for v in values]
