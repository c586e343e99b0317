"""Find the model's columns among those of new rows."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pyarrow as pa

from twinplane.data.formats.cells import Cells
from twinplane.data.new_rows.rules import ReadingRules
from twinplane.data.spelling import count, fold, listing, quoted
from twinplane.errors import UserError, did_you_mean


class MissingColumns(UserError):
    def __init__(self, file: str, absent: list[str], spare: list[str]) -> None:
        hint = did_you_mean(absent[0], spare)
        if spare and not hint.endswith("?"):
            hint = f" Its other columns are {listing(list(map(quoted, spare)))}."
        super().__init__(
            f"{file} lacks {count(len(absent), 'column')} that the model needs: "
            f"{listing(list(map(quoted, absent)), 12)}.{hint} A column may be empty, but it must "
            "be there."
        )
        self.absent = absent


def locate(file: str, present: Collection[str], rules: ReadingRules) -> dict[str, str]:
    """For each feature, and the target if it is there, its name among ``present``."""
    wanted = [*rules.features, *filter(None, [rules.target])]
    spoken_for, names = {*wanted, *rules.conventions.columns}, set(present)
    alike = defaultdict(list)
    for name in present:
        if name not in spoken_for:
            alike[fold(name)].append(name)
    found = {}
    for name in wanted:
        matches = [name] if name in names else alike.pop(fold(name), [])
        is_repeated = matches and f"{matches[0]} (2)" in names and f"{name} (2)" not in spoken_for
        if is_repeated or len(matches) > 1:
            raise UserError(f"{file} has two columns called {quoted(name)}. Rename or delete one.")
        if matches:
            found[name] = matches[0]
    if absent := [name for name in rules.features if name not in found]:
        used = set(found.values())
        raise MissingColumns(file, absent, [name for name in present if name not in used])
    return found


def under_model_names(cells: Cells, rules: ReadingRules) -> Cells:
    if cells.absent_is_zero and rules.options.format == "libsvm":
        zeros = pa.array(np.zeros(len(cells.rows)))
        cells = replace(cells, columns=dict.fromkeys(rules.features, zeros) | cells.columns)
    found = locate(cells.file, cells.columns, rules)
    return replace(
        cells,
        columns={name: cells.columns[theirs] for name, theirs in found.items()},
        declared={
            n: cells.declared[theirs] for n, theirs in found.items() if theirs in cells.declared
        },
    )


def names_by_position(file: str, width: int, rules: ReadingRules) -> list[str]:
    """Without a header, the columns must be those of the training file, or all but its target."""
    names = rules.conventions.columns or list(rules.features)
    if not rules.options.header and (last := names[-1].removeprefix("column ")).isdecimal():
        names = [f"column {i + 1}" for i in range(int(last))]  # with any that were empty
    if width == len(names) - 1 and rules.target in names:
        return [name for name in names if name != rules.target]
    if width != len(names):
        raise UserError(
            f"{file} has {count(width, 'column')} and no header. It needs the {len(names):,} of "
            "the training file in their order, with or without the target."
        )
    return names
