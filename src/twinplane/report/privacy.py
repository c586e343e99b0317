"""A report gets sent and published, so it does not say where things lie on its author's machine."""

import re
from typing import Any

from twinplane.records.comparisons import Statistics
from twinplane.records.results import Results

_HIDDEN = "…/"
# The folders of an absolute path in running text. An address such as https://a/b has none.
_FOLDERS = re.compile(r"(?<![^\s'\"(=,\[])/(?:[^\s/'\"]+(?: [^\s/'\":,]+)?/)+")
_NAMES = ("name", "label", "ablation_of", "control", "study", "display")


def without_places(results: Results, statistics: Statistics) -> tuple[Results, Statistics]:
    """Copies in which every absolute path keeps only its last part."""
    results, statistics = results.copy(), statistics.copy()
    results["config"] = _hidden(results["config"])
    results["warnings"] = _hidden(results["warnings"])
    results["datasets"] = {
        name: {
            **facts,
            "notices": _hidden(facts["notices"]),
            "warnings": _hidden(facts["warnings"]),
        }
        for name, facts in results["datasets"].items()
    }
    results["imports"] = [{**i, "source": _hidden(i["source"])} for i in results["imports"]]
    results["cells"] = [
        {**cell, "source": _hidden(cell["source"]), "message": _hidden(cell["message"])}
        for cell in results["cells"]
    ]
    statistics["missing"] = [{**c, "message": _hidden(c["message"])} for c in statistics["missing"]]
    return results, statistics


def _hidden(value: Any) -> Any:
    """Names stay, since they are the keys of the results."""
    if isinstance(value, dict):
        return {k: v if k in (*_NAMES, "grid") else _hidden(v) for k, v in value.items()}
    if isinstance(value, list):
        return [_hidden(each) for each in value]
    if not isinstance(value, str) or "/" not in value:
        return value
    if value.startswith("/") and value.count("/") > 1:  # a whole path may hold any spaces
        return _HIDDEN + value.rstrip("/").rpartition("/")[2]
    return _FOLDERS.sub(_HIDDEN, value)
