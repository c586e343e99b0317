"""The column whose values say which rows belong together."""

import numpy as np

from twinplane.data.formats.cells import Cells
from twinplane.data.inference.categories import categorize
from twinplane.data.options import Options
from twinplane.data.spelling import quoted
from twinplane.errors import UserError


def read_groups(cells: Cells, name: str, options: Options) -> np.ndarray:
    groups = categorize(cells, name, cells.columns[name], options)
    if groups.isna().any():
        raise UserError(
            f"{cells.place(groups.isna().argmax())}: the groups column {quoted(name)} has no "
            "value. Fill it in, or delete the row."
        )
    codes = groups.codes.astype(np.int64)
    if cells.is_test is not None:
        shared = cells.is_test & np.isin(codes, codes[~cells.is_test])
        if shared.any():
            raise UserError(
                f"{cells.place(shared.argmax())}: the group {quoted(groups[shared.argmax()])} of "
                f"{quoted(name)} is also in {cells.file}. Keep each group in one of the files."
            )
    return codes
