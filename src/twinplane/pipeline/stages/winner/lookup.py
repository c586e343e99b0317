"""Find a project's model, and refuse one that the project has left behind."""

import os
import shlex
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

from twinplane.data.spelling import listing
from twinplane.errors import UserError
from twinplane.files import decoding, read_json
from twinplane.pipeline.given_config import with_defaults
from twinplane.pipeline.locations import OUTDATED, RESULTS
from twinplane.pipeline.stages.winner import basis
from twinplane.results.winner import MODEL_FILE, RECORD_FILE, SCRIPT_FILE, WinnerRecord


class Found(NamedTuple):
    file: Path
    warnings: list[str]
    tables: list[Path]  # that the project trains on


def current_model(place: Path) -> Found:
    """A model's file that is named outright is taken as it is."""
    if place.is_file():
        return Found(place, [], [])
    if not place.is_dir():
        raise UserError(f"{place}: no such folder. Name the one that `twinplane compare` wrote.")
    project, study = _folders(place)
    model, refit = saved_model_file(study, project), f"Run `twinplane run` in {project}"
    with decoding(study / RECORD_FILE):
        then = read_json(study / RECORD_FILE)["basis"]
    as_it_is = (
        f"To use it as it is, name its file in place of the folder: {shlex.quote(str(model))}"
    )
    try:
        with chdir(project):
            is_configs = with_defaults(basis.written_config())["study"] == study.name
            keys = basis.changed_settings(then) if is_configs else []
            code, tables = basis.changed_code(then), basis.changed_tables(then)
    except UserError as error:
        raise UserError(
            f"The config of {project} has changed since the model was fitted. {error} {as_it_is}"
        ) from None
    if changes := [*(f"`{key}` in config.yaml" for key in keys), *code]:
        raise UserError(
            f"The model is outdated: {listing(changes)} changed after it was fitted. {refit}. "
            f"{as_it_is}"
        )
    warning = f"{listing(tables)} has changed since the model was fitted. {refit} to learn from it."
    return Found(model, [warning] if tables else [], [project / name for name in then["tables"]])


def saved_model_file(study: Path, project: Path) -> Path:
    if not (study / RECORD_FILE).exists():
        raise UserError(_why_there_is_none(project, study))
    record: WinnerRecord = read_json(study / RECORD_FILE)
    with decoding(study / RECORD_FILE):
        if not record["model"]:
            raise UserError(f"{study} has no model. {' '.join(record['remarks'])}")
    if not (model := study / MODEL_FILE).exists():
        raise UserError(f"{model} is gone. Run `twinplane run` in {project}, which fits it again.")
    return model


def _folders(place: Path) -> tuple[Path, Path]:
    """The project and its study, whichever of the two ``place`` is."""
    if not (place / basis.CONFIG).exists() and not (place / RESULTS).exists():
        study = Path(os.path.abspath(place))  # noqa: PTH100 (results/ may be a link)
        if study.parent.name != RESULTS and not (place / RECORD_FILE).exists():
            raise UserError(
                f"{place} is not a project: it has no config.yaml. Name the folder that "
                "`twinplane compare` wrote."
            )
        return study.parent.parent, study
    with chdir(place):
        named = basis.written_config().get("study")
    with_models = [each.parent for each in place.glob(f"{RESULTS}/*/{RECORD_FILE}")]
    if named is None and len(with_models) == 1:  # as when it ran by --configfile, or as a module
        return place, with_models[0]
    return place, place / RESULTS / str(named or with_defaults({})["study"])


def _why_there_is_none(project: Path, study: Path) -> str:
    run = f"`twinplane run` in {project}"
    if (study / OUTDATED / MODEL_FILE).exists():
        return (
            f"The model of {study} is outdated, and the run to replace it did not end. Run {run}."
        )
    if (study / SCRIPT_FILE).exists():
        return f"{study} has the winner's script, but no saved model yet. Run {run}."
    others = [str(each.parent) for each in project.glob(f"{RESULTS}/*/{MODEL_FILE}")]
    hint = f" Or name a study that has one: {listing(others)}." if others else ""
    return (
        f"{study} has no saved model. See that config.yaml has `fit_winner: true`, and run {run}."
        f"{hint}"
    )
