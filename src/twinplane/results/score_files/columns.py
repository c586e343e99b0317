"""The columns of a table of scores, read as names or as numbers."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from twinplane.data.formats.cells import TEXT
from twinplane.data.inference.numbers import number_columns
from twinplane.data.inference.numerals import read_numbers
from twinplane.data.options import Options
from twinplane.data.spelling import fold, listing, quoted, tidy
from twinplane.errors import UserError, did_you_mean
from twinplane.results.score_files.header import Sheet
from twinplane.results.score_files.layout import Layout
from twinplane.results.score_files.measures import split_measure
from twinplane.results.score_files.notation import bare, without_markup
from twinplane.results.score_files.vocabulary import key
from twinplane.results.spreadsheet import original_text

_ALMOST_SCORE = re.compile(r"[^\w\s]*\d+[.,]\d+(?![\d.,]*\w)")
_STRAY_CURE = "Correct it, empty the cell if there is no score, or give --drop NAME."
_SAMPLE = 200  # cells that tell numbers from names


def each(texts: pd.Series, read: Callable[[str], Any]) -> pd.Series:
    """``texts.map(read)``, with one call for each distinct text."""
    codes, distinct = texts.factorize()
    return pd.Series([read(text) for text in distinct.tolist()]).take(codes).set_axis(texts.index)


def _undecorated(texts: pd.Series) -> pa.Array:
    is_plain = texts.str.fullmatch(r"-?\d+(\.\d+)?")
    numbers = texts.astype(object).where(is_plain, each(texts[~is_plain], bare))
    return pa.array(numbers, TEXT, from_pandas=True)


class Columns:
    """A table's cells as text. Each column is taken for one role; the rest stay in ``unused``."""

    def __init__(self, sheet: Sheet, options: Options, layout: Layout) -> None:
        self.cells, self.options, self.layout = sheet.cells, options, layout
        self.file, self.notices, self.levels = sheet.cells.file, sheet.cells.notices, sheet.levels
        self.texts = pd.DataFrame(
            {
                original_text(name): pd.arrays.ArrowStringArray(column.cast(TEXT).fill_null(""))
                for name, column in sheet.cells.columns.items()
            }
        )
        if sheet.has_markup:
            self.texts = self.texts.apply(each, args=[without_markup]).astype("string[pyarrow]")
        self.unused: list[str] = list(self.texts)
        self.filtered: list[str] = []
        self.is_numeric = cache(self._is_numeric)

    def apply_flags(self) -> None:
        """Those that choose rows and columns: --keep, --drop and --where."""
        for name in self.layout.keep:
            self._matching(name, "keep")
        for name in self.layout.drop:
            if self.is_kept(name):
                raise UserError(f"{name!r} is in both --drop and --keep.")
            columns, rows = self._matching(name, "drop")
            self.remove(columns)
            self.keep_rows(~rows & bool(self.unused))
        self.filtered = [self._filter(condition) for condition in self.layout.where]

    def is_kept(self, name: str) -> bool:
        return any(fold(name) == fold(kept) for kept in self.layout.keep)

    def take(self, wanted: str | None, role: str) -> str | None:
        """The column that a flag names."""
        if wanted is None:
            return None
        if (name := self._find(wanted, role)) not in self.unused:
            raise UserError(f"{self.file}: --{role} names {quoted(name)}, as another flag does.")
        return self.take_first([name])

    def take_first(self, names: list[str]) -> str | None:
        self.remove(names[:1])
        return next(iter(names), None)

    def called(self, pattern: str) -> list[str]:
        return [n for n in self.unused if re.fullmatch(pattern, key(n)) and not self.is_kept(n)]

    def remove(self, names: list[str]) -> list[str]:
        gone = set(names)
        self.unused = [name for name in self.unused if name not in gone]
        return names

    def keep_rows(self, kept: pd.Series) -> None:
        if not kept.any():
            raise UserError(f"{self.file} has no scores left. Check --drop and --where.")
        self.texts = self.texts if kept.all() else self.texts[kept].copy()

    def leave_out_rows(self, labels: pd.Series, unwanted: list[str], reason: str) -> None:
        if unwanted := [name for name in unwanted if not self.is_kept(name)]:
            self.note_left_out(unwanted, f"rows {reason}")
            self.keep_rows(~labels.isin(unwanted))

    def note_left_out(self, names: list[str], reason: str) -> None:
        if names:
            self.notices.append(
                f"Left out, as {reason}: {listing(names, 12)}. --keep NAME overrides this."
            )

    def names_in(self, column: str) -> pd.Series:
        names = each(self.texts[column], lambda text: original_text(tidy(text)))
        if (nameless := names == "").any():
            raise UserError(
                f"{self.cells.place(nameless.idxmax())} has no name in the column "
                f"{quoted(column)}. Fill it in, or delete the row."
            )
        return names

    def _is_numeric(self, name: str) -> bool:
        """Whether it was meant to hold numbers, so that a stray word is reported, not ignored."""
        texts = list(filter(None, map(bare, self.texts[name].array[:_SAMPLE].tolist())))
        readings = read_numbers(pa.array(texts, TEXT), self.options.decimal)
        if readings.unit not in ("", "%", "s", "ms"):
            return False
        if 2 * (np.isfinite(readings.point) | np.isfinite(readings.comma)).sum() >= len(texts):
            return True
        # Names may be whole numbers, but a column with decimals is no column of names.
        return name != self.texts.columns[0] and any(map(_ALMOST_SCORE.match, texts))

    def numbers(self, names: list[str]) -> np.ndarray:
        """A row for each column, read as any table's numbers are once their ornaments are gone."""
        texts = {name: _undecorated(self.texts[name]) for name in names}
        rows = self.cells.rows[self.texts.index]
        cells = replace(self.cells, columns=texts, rows=rows, notices=[])
        readings = {name: read_numbers(texts[name], self.options.decimal) for name in names}
        units = {reading.unit for reading in readings.values()} - {""}
        if len(units) > 1:
            raise UserError(f"{self.file} mixes the units {listing(sorted(units))}. Use one.")
        for name in names if "%" in units else ():
            fractions = self.texts[name].str.match(r"(0?[.,]0*[1-9]|1([.,]0+)?$)[^%]*$")
            for row in np.flatnonzero(fractions)[:1]:
                raise UserError(
                    f"{cells.place(row)}: {quoted(texts[name][row])} in the column {quoted(name)} "
                    "has no % sign, and other scores do. Write all alike."
                )
        values = number_columns(cells, readings, self.options, None)
        for name, (fault, cure) in cells.faults.items():
            cells.faults[name] = fault, cure if "--decimal" in cure else _STRAY_CURE
        cells.refuse_faults()
        return np.array([values[name] for name in names])

    def _find(self, wanted: str, role: str) -> str:
        return wanted if wanted in self.texts else original_text(self.cells.find(wanted, role))

    def _matching(self, wanted: str, role: str) -> tuple[list[str], pd.Series]:
        """The columns of this name or under it, or else the rows that have it."""
        rows, columns = pd.Series(False, self.texts.index), []
        if wanted not in self.texts and not wanted.isdecimal():
            for name in self.texts:
                if fold(wanted) in map(
                    fold, (name, *self.levels.get(name, split_measure(name)[:1]))
                ):
                    columns.append(name)
            for name in () if columns else self.texts:
                rows |= each(self.texts[name], fold) == fold(wanted)
        return columns if columns or rows.any() else [self._find(wanted, role)], rows

    def _filter(self, condition: str) -> str:
        wanted, equals, value = condition.partition("=")
        if not equals:
            raise UserError(f"--where takes COLUMN=VALUE, not {condition!r}.")
        name = self._find(wanted.strip(), "where")
        texts = each(self.texts[name], original_text)
        if not (kept := each(texts, fold) == fold(value)).any():
            hint = did_you_mean(value, texts.unique())
            raise UserError(f"{self.file} has no row whose {name} is {value!r}.{hint}")
        self.keep_rows(kept)
        return name
