"""From a config's `datasets` to one checked entry a dataset: suites and patterns are expanded."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from twinplane.data.sources.catalogue import catalogue, suites
from twinplane.data.sources.file_names import Unnamed, names_for
from twinplane.data.sources.file_patterns import is_pattern, matching_files
from twinplane.data.sources.loading import source_of
from twinplane.data.targets import DEFAULT_TASK
from twinplane.errors import UserError, did_you_mean
from twinplane.pipeline.config.schema import checked
from twinplane.pipeline.locations import RESULTS
from twinplane.results.config import DatasetEntry


def resolve_datasets(entries: list[Any], task: str = DEFAULT_TASK) -> list[DatasetEntry]:
    given = [_checked_entry(entry) for entry in entries]
    from_catalogue = {str(entry["name"]) for entry in given if set(entry) == {"name"}}
    specs: list[dict[str, Any]] = []
    for entry in given:
        if "suite" in entry:
            specs += [{"name": name} for name in _members(entry) if name not in from_catalogue]
            from_catalogue.update(_members(entry))
        else:
            specs += _with_files(entry)
    _name_after_files(specs)
    for spec in specs:
        source_of(spec, task=task)
    return [{key: _as_text(spec[key]) for key in sorted(spec)} for spec in specs]


def _checked_entry(entry: Any) -> dict[str, Any]:
    given = entry if isinstance(entry, Mapping) else {"name": entry}
    given = {key: value for key, value in given.items() if value is not None}
    if "suite" in given:
        return checked(given, "suite", f"Suite {given['suite']!r}")
    where = f"Dataset {given.get('name', given.get('path', given))!r}"
    spec = checked(given, "dataset", where, {"suite": {}})  # so that a misspelling is recognised
    if "name" not in spec and "path" not in spec:
        raise UserError(f"{where}: `name` is missing.")
    return spec


def _members(entry: Mapping[str, Any]) -> list[str]:
    suite, excluded = entry["suite"], entry.get("exclude", [])
    if suite not in suites():
        raise UserError(f"Unknown suite {suite!r}.{did_you_mean(suite, suites())}")
    for name in excluded:
        if name not in suites()[suite]:
            raise UserError(
                f"Suite {suite!r} has no dataset {name!r} to `exclude`."
                f"{did_you_mean(name, suites()[suite])}"
            )
    members = [name for name in suites()[suite] if name not in excluded]
    if not members:
        raise UserError(f"Suite {suite!r}: `exclude` leaves no dataset. Exclude fewer.")
    smallest = sorted(members, key=lambda name: catalogue()[name].values)[: entry.get("smallest")]
    return [name for name in members if name in smallest]


def _with_files(entry: dict[str, Any]) -> list[dict[str, Any]]:
    """One entry a file. Where a file is to give the name, ``name`` holds an Unnamed for now."""
    if "path" not in entry:
        return [entry]
    if not is_pattern(entry["path"]):
        return [{"name": Unnamed(Path(entry["path"])), **entry}]
    if "test_path" in entry:
        raise UserError(
            f"{entry['path']} is a pattern, and one `test_path` cannot serve all of its tables. "
            "Give each table an entry of its own, or remove `test_path`."
        )
    return [
        entry | {"name": Unnamed(file, str(entry.get("name", ""))), "path": str(file)}
        for file in matching_files(entry["path"], Path(RESULTS))
    ]


def _name_after_files(specs: list[dict[str, Any]]) -> None:
    unnamed = [spec for spec in specs if isinstance(spec["name"], Unnamed)]
    taken = [str(spec["name"]) for spec in specs if not isinstance(spec["name"], Unnamed)]
    for spec, name in zip(unnamed, names_for([s["name"] for s in unnamed], taken), strict=True):
        spec["name"] = name


def _as_text(value: Any) -> Any:
    # --config delivers numbers as text, so text is the spelling that both ways have in common.
    if isinstance(value, list):
        return sorted(map(_as_text, value))
    return value if isinstance(value, bool) else str(value)
