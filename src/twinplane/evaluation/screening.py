"""A classifier's ``screen``: drop some training rows before it is tuned and fitted."""

from twinplane.evaluation.split import Split, derive_seed
from twinplane.importing import import_object

# By path, so that only the cells that use a screen depend on its code.
_ROWS_TO_KEEP = "twinplane.models.screens.rows_to_keep"
SCREEN_CODE = {
    "outliers": [_ROWS_TO_KEEP, "twinplane.models.screening.outliers.suspicion"],
    "labels": [
        _ROWS_TO_KEEP,
        "twinplane.models.screening.labels.suspicion",
        "twinplane.TwinForest",
    ],
}
SCREEN_WORDS = {
    "outliers": "rows that were far from all others",
    "labels": "rows whose labels a TwinForest, out of bag, found improbable",
}


def apply_screen(data: Split, screen: str) -> list[int]:
    """Returns the places of the training rows that it removed from ``data``."""
    seed = derive_seed(data.seed, "screen")
    kept = import_object(_ROWS_TO_KEEP)(data.X_train, data.y_train, screen, seed)
    data.keep_training_rows(kept)
    return (~kept).nonzero()[0].tolist()
