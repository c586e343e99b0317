"""The columns of a file of scores, read as names or as numbers."""

import re
from collections import Counter
from functools import cache
from itertools import compress

import numpy as np
import pyarrow as pa

from twinplane.data.formats.cells import TEXT
from twinplane.data.inference.numerals import Readings, read_numbers
from twinplane.data.options import Options
from twinplane.data.spelling import fold, listing, quoted, tidy
from twinplane.errors import UserError, did_you_mean
from twinplane.results.score_files.header import Sheet
from twinplane.results.score_files.layout import Layout
from twinplane.results.score_files.measures import split_measure
from twinplane.results.score_files.nonscores import further_lines
from twinplane.results.score_files.notation import bare, is_score, what_cells_hold, without_markup
from twinplane.results.score_files.vocabulary import is_summary, key, names_repeats
from twinplane.results.spreadsheet import original_text

_ALMOST_SCORE = re.compile(r"[^\w\s]*\d+[.,]\d+(?![\d.,]*\w)")


class Columns:
    """A file's cells as text. Each column is taken for one role; the rest stay in ``unused``."""

    def __init__(self, sheet: Sheet, options: Options, layout: Layout) -> None:
        self.cells, self.options, self.layout = sheet.cells, options, layout
        self.file, self.notices = sheet.cells.file, sheet.cells.notices
        self.levels = sheet.levels
        self.numbers_of_rows: list[int] = sheet.cells.rows.tolist()
        self.texts = {
            original_text(name): _texts(column, sheet.has_markup)
            for name, column in sheet.cells.columns.items()
        }
        self.unused = list(self.texts)
        self._kept = set(map(fold, layout.keep))
        self._fill_merged_cells()
        for name in layout.keep:
            if not any(self._matching(name, "keep")):
                self._find(name, "keep")
        for name in layout.drop:
            self._drop(name)
        self.filtered = [self._filter(condition) for condition in layout.where]
        self._drop_summary_rows()

    def is_kept(self, name: str) -> bool:
        return fold(name) in self._kept

    def take(self, named: str | None, role: str, pattern: str, if_text: str = "$^") -> str | None:
        """The column that the user named or else the first with a usual name, if there is one."""
        free = [n for n in self.unused if not self.is_kept(n) and key(n)]
        usual = [name for name in free if re.fullmatch(pattern, key(name))]
        usual += [n for n in free if re.fullmatch(if_text, key(n)) and not self.is_numeric(n)]
        name = next(iter(usual), None) if named is None else self._find(named, role)
        if name is not None and name not in self.unused:
            raise UserError(f"{self.file}: --{role} names {quoted(name)}, as another flag does.")
        self.remove([name] if name else [])
        return name

    def take_all(self, pattern: str) -> list[str]:
        names = [n for n in self.unused if re.fullmatch(pattern, key(n)) and not self.is_kept(n)]
        self.remove(names)
        return names

    def remove(self, names: list[str]) -> None:
        self.unused = [name for name in self.unused if name not in names]

    def keep_rows(self, kept: list[bool]) -> None:
        if not any(kept):
            raise UserError(f"{self.file} has no rows of scores left. Check --drop and --where.")
        self.numbers_of_rows = list(compress(self.numbers_of_rows, kept))
        self.texts = {name: list(compress(texts, kept)) for name, texts in self.texts.items()}

    def leave_out_rows(self, labels: list[str], unwanted: set[str], reason: str) -> None:
        if shown := [n for n in dict.fromkeys(labels) if n in unwanted and not self.is_kept(n)]:
            self.note_left_out(shown, f"rows {reason}")
            self.keep_rows([label not in shown for label in labels])

    def leave_out_summaries(self, column: str) -> None:
        labels = self.texts[column]
        if (summaries := set(filter(is_summary, set(labels)))) != set(labels):
            self.leave_out_rows(labels, summaries, "that sum up the others")

    def note_left_out(self, names: list[str], reason: str) -> None:
        if names:
            self.notices.append(
                f"Left out, as {reason}: {listing(names, 12)}. --keep NAME overrides this."
            )

    def rows_of(self, names: list[str]) -> list[tuple[str, ...]]:
        rows = range(len(self.numbers_of_rows))
        return [tuple(tidy(self.texts[name][row]) for name in names) for row in rows]

    def names_in(self, column: str) -> list[str]:
        tidied = {text: original_text(tidy(text)) for text in dict.fromkeys(self.texts[column])}
        names = [tidied[text] for text in self.texts[column]]
        if "" in names:
            raise UserError(
                f"{self._place(names.index(''))} has no name in the column {quoted(column)}. "
                "Fill it in, or delete the row."
            )
        return names

    def is_numeric(self, name: str) -> bool:
        """Whether it was meant to hold numbers, so that a stray word is reported, not ignored."""
        texts, readings = self._read(self.texts[name])
        numbers = np.isfinite(readings.point) | np.isfinite(readings.comma)
        if readings.unit not in ("", "%", "s", "ms"):
            return False
        if 2 * numbers.sum() >= len(texts) - texts.count(None):
            return True
        # Names may be whole numbers, but a column with decimals is no column of names.
        return name != next(iter(self.texts)) and any(map(_ALMOST_SCORE.match, filter(None, texts)))

    def counts_rows(self, name: str) -> bool:
        texts = [tidy(text) for text in self.texts[name]]
        runs = ([str(start + i) for i in range(len(texts))] for start in (0, 1))
        return len(texts) > 4 and texts in runs

    def numbers(self, names: list[str]) -> np.ndarray:
        """A row for each column. Read together, they share one decimal mark and one unit."""
        height = len(self.numbers_of_rows)
        texts, readings = self._read([text for name in names for text in self.texts[name]])

        def refuse(position: int, problem: str) -> UserError:
            name, row = names[position // height], position % height
            cell = quoted(self.texts[name][row])
            return UserError(f"{self._place(row)}: {cell} in the column {quoted(name)} {problem}")

        mark = self.options.decimal or readings.evident_mark
        if mark is None and len(doubtful := readings.disagreements()):
            first = doubtful[0]
            if self.cells.separator == ";" or "," in (texts[first] or ""):
                raise refuse(
                    first,
                    f"could be {readings.point[first]:g} or {readings.comma[first]:g}. "
                    "Set --decimal to '.' for the first or ',' for the second.",
                )
        values = readings.under(mark or ".")
        filled = np.array([text is not None for text in texts])
        if len(strays := np.flatnonzero(filled & ~(np.abs(values) < 1e150))):
            raise refuse(
                strays[0],
                "is not a finite number written like the others. Correct it, empty the cell if "
                "there is no score, or leave its row or column out with --drop NAME.",
            )
        if readings.unit == "%":
            bare = filled & np.array(["%" not in (text or "") for text in texts])
            if len(fractions := np.flatnonzero(bare & (values > 0) & (values <= 1))):
                raise refuse(fractions[0], "has no % sign, and the others do. Write all alike.")
        return values.reshape(len(names), height)

    def _fill_merged_cells(self) -> None:
        """A name that spans several rows, each with a label of its own, is written only once."""
        firsts, seconds = [*self.texts.values(), [], []][:2]
        if not seconds or not firsts[0] or "" not in firsts:
            return
        if any(map(is_score, seconds)) and not names_repeats(list(self.texts)[1]):
            return
        filled, labels, sizes = list(firsts), set[str](), Counter(seconds)
        for row, (first, second) in enumerate(zip(firsts, seconds, strict=True)):
            labels = set() if first else labels
            if not first and (not bare(second) or second in labels or sizes[second] < 2):
                if not is_summary(second):
                    return
            elif not first:
                filled[row] = filled[row - 1]
            labels.add(second)
        firsts[:] = filled

    def _drop_summary_rows(self) -> None:
        """Leave out rows that begin with a word such as Mean, and nameless rows such as units."""

        def rows() -> list[list[str]]:
            names = [name for name in self.unused if name not in self.filtered] or self.unused
            return [list(row) for row in zip(*(self.texts[name] for name in names), strict=True)]

        self.keep_rows([bool(row[0] or re.search(r"\d", "".join(row))) for row in rows()])
        held = [what_cells_hold(row[1:]) for row in rows()]
        for what in filter(None, dict.fromkeys(held)):
            numbers = list(compress(self.numbers_of_rows, [other == what for other in held]))
            self.notices.append(f"Left out, as {what}: row {listing(numbers)}.")
        self.keep_rows([not what for what in held])
        if further := further_lines(rows()):
            numbers = [self.numbers_of_rows[row] for row in sorted(further)]
            self.notices.append(
                f"Left out, as lines under each row's scores: row {listing(numbers)}."
            )
            self.keep_rows([row not in further for row in range(len(self.numbers_of_rows))])
        first_texts = [next(filter(None, row), "") for row in rows()]
        summaries = set(filter(is_summary, set(first_texts)))
        if summaries != set(first_texts):
            self.leave_out_rows(first_texts, summaries, "that sum up the others")

    def _read(self, texts: list[str]) -> tuple[list[str | None], Readings]:
        cleaned = list(map(bare, texts))
        return cleaned, read_numbers(pa.array(cleaned, TEXT), self.options.decimal)

    def _find(self, wanted: str, role: str) -> str:
        return wanted if wanted in self.texts else original_text(self.cells.find(wanted, role))

    def _matching(self, wanted: str, role: str) -> tuple[list[str], set[int]]:
        """The columns of this name or under it, or else the rows that have it."""
        if wanted in self.texts or wanted.isdecimal():
            return [self._find(wanted, role)], set()
        wanted = fold(wanted)
        if columns := [
            name
            for name in self.texts
            if wanted in map(fold, (name, *self.levels.get(name, split_measure(name)[:1])))
        ]:
            return columns, set()
        spellings = {t for texts in self.texts.values() for t in set(texts) if fold(t) == wanted}
        rows = enumerate(zip(*self.texts.values(), strict=True))
        return [], {position for position, row in rows if not spellings.isdisjoint(row)}

    def _drop(self, wanted: str) -> None:
        if self.is_kept(wanted):
            raise UserError(f"{wanted!r} is in both --drop and --keep.")
        columns, rows = self._matching(wanted, "drop")
        self.remove(columns if columns or rows else [self._find(wanted, "drop")])
        if not self.unused:
            raise UserError(f"{self.file} has no columns left. Check --drop.")
        self.keep_rows([row not in rows for row in range(len(self.numbers_of_rows))])

    def _filter(self, condition: str) -> str:
        wanted, equals, value = condition.partition("=")
        if not equals:
            raise UserError(f"--where takes COLUMN=VALUE, not {condition!r}.")
        name = self._find(wanted.strip(), "where")
        texts = [original_text(text) for text in self.texts[name]]
        if not any(kept := [fold(text) == fold(value) for text in texts]):
            hint = did_you_mean(value, texts)
            raise UserError(f"{self.file} has no row whose {name} is {value!r}.{hint}")
        self.keep_rows(kept)
        return name

    def _place(self, row: int) -> str:
        return f"{self.file}, row {self.numbers_of_rows[row]}"


def _texts(column: pa.Array, has_markup: bool) -> list[str]:
    texts = column.cast(TEXT).fill_null("").to_pylist()
    return list(map(cache(without_markup), texts)) if has_markup else texts
