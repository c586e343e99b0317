"""Apply one noise setting to a split."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from twinplane.errors import UserError
from twinplane.evaluation.split import Split, derive_seed, seed_global_generators
from twinplane.importing import import_object
from twinplane.noise.dose import Dose, NoiseKind, share_of


def write_noisy(output: Path, split: Path, **setting: Any) -> None:
    data = Split.load(split)
    if setting:
        add_noise(data, **setting)
    data.save_changes(output, split)


def add_noise(
    data: Split, function: str, ratio: float, scale: float | None, options: Mapping[str, Any]
) -> None:
    kind, count = import_object(function), len(data.y_train)
    order = np.random.default_rng(derive_seed(data.seed, "rows")).permutation(count)
    rng = np.random.default_rng(derive_seed(data.seed, "noise"))
    seed_global_generators(derive_seed(data.seed, "global noise"))
    dose = Dose(ratio, 1.0 if scale is None else scale, rng, order[: share_of(ratio, count)], order)
    if isinstance(kind, NoiseKind) and (kept := kind.rows_to_keep(data, dose)) is not None:
        data.keep_training_rows(kept)
        return
    count, width = data.X_train.shape
    clean_X, clean_y = data.X_train.copy(), data.y_train.copy()
    X_test, y_test = data.X_test.copy(), data.y_test.copy()
    try:
        returned = kind(data, dose, **options)
    except UserError:
        raise
    except Exception as error:
        raise UserError(f"The noise {function} raised {type(error).__name__}: {error}") from error
    rows, columns = data.X_train.shape
    if returned is not None:
        raise UserError(f"The noise {function} must change its first argument and return nothing.")
    if (
        rows < count
        or columns < width
        or (rows, columns) != (len(data.y_train), data.X_test.shape[1])
    ):
        raise UserError(
            f"The noise {function} may append rows to X_train with y_train, or columns to X_train "
            "with X_test, and may remove neither."
        )
    if not (np.array_equal(data.X_test[:, :width], X_test) and np.array_equal(data.y_test, y_test)):
        raise UserError(
            f"The noise {function} changed the test rows, which must stay clean. It may only "
            "append columns to X_test."
        )
    changed = (data.X_train[:count, :width] != clean_X).any(axis=1) | (
        data.y_train[:count] != clean_y
    )
    data.polluted = np.r_[changed, np.ones(rows - count, bool)]
    data.rows = np.r_[data.rows, np.full(rows - count, -1)]
    data.folds = np.r_[data.folds, np.arange(rows - count) % (data.folds.max() + 1)]
