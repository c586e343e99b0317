"""New rows, from a file or a DataFrame, as the columns that a model was fitted on."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from twinplane.data.frames import as_frame
from twinplane.data.new_rows.categories import read_categories, read_labels
from twinplane.data.new_rows.files import read_file
from twinplane.data.new_rows.frames import read_frame
from twinplane.data.new_rows.numbers import read_numeric
from twinplane.data.new_rows.rules import ReadingRules
from twinplane.data.options import Options
from twinplane.data.table import imputation_notices

Rows: TypeAlias = Any  # a DataFrame, an array or a file's path


@dataclass
class NewRows:
    features: pd.DataFrame  # as in ``Table``
    numbers: np.ndarray  # as a spreadsheet shows them; for a DataFrame, its index
    labels: np.ndarray | None  # if there is a target: positions in the classes, or -1
    notices: list[str]
    doubts: list[str]  # the notices that bear on the predictions, and not on layout or score


def read_new_rows(rows: Rows, rules: ReadingRules, **given: Any) -> NewRows:
    """``given`` has options for this file's layout. Its ``missing`` adds to that of training."""
    options = Options.parse(given)
    missing = {"missing": [*rules.options.missing, *options.missing]}
    conventions = replace(rules.conventions, options=rules.conventions.options | missing)
    rules = replace(rules, conventions=conventions)
    decimal: str | None
    if isinstance(rows, str | PathLike):
        cells, decimal = read_file(Path(rows), rules, given)
    else:
        decimal = options.decimal or rules.decimal or "."
        cells = read_frame(as_frame(rows), rules, decimal)
    labels = read_labels(cells, rules) if rules.target in cells.columns else None
    first_doubt = len(cells.notices)
    numeric = read_numeric(cells, rules, decimal)
    features = pd.DataFrame(
        {
            name: numeric.pop(name) if name in numeric else read_categories(cells, name, rules)
            for name in rules.features
        }
    )
    notices = cells.notices + imputation_notices(features)
    return NewRows(features, cells.rows, labels, notices, cells.notices[first_doubt:])
