"""The driver's part. Only the statistics tell whose code will run, and so which worker may."""

import os
import shlex
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from twinplane.errors import UserError
from twinplane.files import DamagedFiles, read_json, write_json, write_text
from twinplane.fingerprint import fingerprint
from twinplane.importing import import_object
from twinplane.pipeline.execution.pool import Pool, WorkerDied
from twinplane.pipeline.execution.worker import Request
from twinplane.pipeline.plan import jobs, user_files
from twinplane.pipeline.plan.jobs import Plan
from twinplane.pipeline.plan.loaded_code import LoadedCode
from twinplane.pipeline.stages.winner.basis import basis_of, changed_code
from twinplane.results.winner import DESIGN_FILE, MODEL_FILE, RECORD_FILE, SCRIPT_FILE, WinnerRecord
from twinplane.tasks.lookup import task_named

_MADE_BY_THE_FIT = (MODEL_FILE, SCRIPT_FILE, DESIGN_FILE)


def make_winner(plan: Plan, pool: Pool, written: Mapping[str, Any] | None, log: Path) -> None:
    folder = Path(plan.folder)
    for name in _MADE_BY_THE_FIT:  # one that fails must leave none behind
        (folder / name).unlink(missing_ok=True)
    # By path, so that only a run which gets this far waits for SciPy.
    name, design, remarks = import_object(jobs.CHOOSE_WINNER)(folder, plan.config)
    model, loaded = _fit(plan, pool, name, design, log) if name else (None, LoadedCode())
    basis = basis_of(plan, written, loaded)
    user_files.check_unchanged(basis["tables"] | basis["files"])
    record: WinnerRecord = {"model": model, "remarks": remarks, "basis": basis}
    write_json(folder / RECORD_FILE, record)
    write_text(Path(plan.stamps["winner"]), "")


def is_whole(folder: Path) -> bool:
    """Whether all that the stage wrote is still there, and the code that it ran is the same."""
    try:
        record: WinnerRecord = read_json(folder / RECORD_FILE)
        names = _MADE_BY_THE_FIT if record["model"] else ()
        return all((folder / name).exists() for name in names) and not changed_code(record["basis"])
    except (DamagedFiles, KeyError):
        return False


def closing_lines(folder: Path) -> str:
    record: WinnerRecord = read_json(folder / RECORD_FILE)
    if not record["model"]:
        return " ".join(record["remarks"])
    lines = [
        *record["remarks"],
        f"Model: {(folder / MODEL_FILE).absolute()}",
        f"  It is {record['model']}. {SCRIPT_FILE}, beside it, shows how.",
        f"  To classify new rows: twinplane predict {shlex.quote(_place_to_name(folder))} FILE",
    ]
    return "\n".join(lines)


def _place_to_name(folder: Path) -> str:
    is_only = len(list(folder.parent.glob(f"*/{RECORD_FILE}"))) == 1
    return os.fspath(Path.cwd() if is_only else folder.absolute())


def _fit(
    plan: Plan, pool: Pool, name: str, design: dict[str, Any], log: Path
) -> tuple[str, LoadedCode]:
    """The model in words, and what fitting it loaded."""
    (table,) = plan.tables.values()
    cell = plan.jobs[next(cell.file for cell in plan.cells if cell.classifier == name)]
    code = (jobs.FIT_WINNER, str(task_named(plan.config["task"]).final_fit), design["estimator"])
    guest = cell.guest and f"winner {cell.guest}"  # what it loads is no condition of any cell
    with TemporaryDirectory(prefix="twinplane-") as scratch, pool.worker(guest) as worker:
        arguments = {
            "output": (words := Path(scratch, "model.txt")),
            "project": Path.cwd(),
            "folder": Path(plan.folder),
            "table": Path(table),
            "source": plan.jobs[table].arguments["source"],
            "config": plan.config,
            "name": name,
            "design": design,
        }
        try:
            worker.call(Request(code, arguments, log.absolute(), fingerprint(*code).digest))
        except DamagedFiles:
            raise
        except UserError as error:
            was_killed = isinstance(error, WorkerDied) and error.was_killed
            cure = "`winner_rows` fits it on a sample, and " if was_killed else ""
            raise UserError(
                f"{name} could not be fitted and saved. {error} In the config, {cure}"
                "`fit_winner: false` leaves it out."
            ) from None
        return words.read_text("utf-8"), worker.loaded_code(cell)
