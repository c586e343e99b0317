"""Score every point of a grid on the training rows' folds."""

from typing import Any

import numpy as np
from sklearn.model_selection import GridSearchCV

from twinplane.evaluation.split import Split
from twinplane.importing import import_object
from twinplane.results.cells import Tuning
from twinplane.results.grids import Grid, parts_of, points_of


def cross_validate(search: str, model: Any, grid: Grid, scoring: Any, data: Split) -> Tuning:
    coded = data.target_kind.parameter
    parts = [
        {name: [coded(name, value, data.classes) for value in part[name]] for name in part}
        for part in parts_of(grid)
    ]
    folds = data.cross_validation()
    # A model may name a quicker search with GridSearchCV's interface and results.
    preferred = getattr(model, "preferred_search", None)
    tuner = (import_object(preferred) if preferred else GridSearchCV)(
        model, parts[0] if len(parts) == 1 else parts, cv=folds, scoring=scoring, refit=False
    )
    if hasattr(tuner, "error_score"):
        tuner.error_score = "raise"  # or a broken grid point would lose in silence
    tuner.fit(data.X_train, data.y_train)
    points = points_of(grid)
    scores = [tuner.cv_results_[f"split{fold}_test_score"] for fold in range(len(folds))]
    return {
        "search": search,
        "params": points[tuner.best_index_],
        "grid": points,
        "fold_scores": np.transpose(scores).tolist(),
    }
