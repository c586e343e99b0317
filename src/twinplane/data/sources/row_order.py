"""One order of rows for a table, whichever order its source served them in."""

from dataclasses import replace

import numpy as np

from twinplane.data.table import Table, canonical_order


def sorted_by_value(table: Table) -> Table:
    order = np.arange(len(table.labels)) if table.groups is None else np.argsort(table.groups)
    order = order[canonical_order(table.features.iloc[order], table.labels[order])]
    return replace(
        table,
        features=table.features.iloc[order].reset_index(drop=True),
        labels=table.labels[order],
        groups=None if table.groups is None else table.groups[order],
        file_rows=None,
    )
