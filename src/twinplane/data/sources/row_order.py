"""One order of rows for a table, whichever order its source served them in."""

from dataclasses import replace

import numpy as np

from twinplane.data.table import Table


def sorted_by_value(table: Table) -> Table:
    columns = (
        column.cat.codes if column.dtype == "category" else column
        for _, column in table.features.iloc[:, ::-1].items()
    )
    last_resort = [] if table.groups is None else [table.groups]
    order = np.lexsort([*last_resort, table.labels, *map(np.asarray, columns)])
    return replace(table.take(order), file_rows=None)
