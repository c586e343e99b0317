"""The ways of running the workflow that cannot work, each refused before any job starts."""

import os
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from twinplane.errors import UserError
from twinplane.pipeline.locations import in_cache
from twinplane.pipeline.snakemake.internals import Job, Rule, Workflow, isolating_directive


@contextmanager
def plain_errors(module: str | None = None) -> Iterator[None]:
    """Snakemake would wrap the message in a traceback of the Snakefile."""
    try:
        yield
    except (UserError, OSError, SyntaxError) as error:
        sys.exit(f"Error (module {module}): {error}" if module else f"Error: {error}")


def check_file_system(workflow: Workflow) -> None:
    if provider := workflow.storage_provider():
        raise UserError(
            f"twinplane cannot use --default-storage-provider {provider}: it reads and writes its "
            "cache directly, in results/. Leave the option out, and copy the results afterwards. "
            "A rule of your own can still use storage() for its files."
        )
    if workflow.lacks_shared_files():
        raise UserError(
            "twinplane needs a file system that all its jobs share, since each reads the cache in "
            "results/. Use an executor that has one, with input-output in --shared-fs-usage."
        )


def check_submission(workflow: Workflow) -> None:
    if workflow.submits_all_at_once():
        raise UserError(
            "twinplane cannot use --immediate-submit, which skips the rules that run on the "
            "submitting host: downloads, statistics and the report. Leave the option out."
        )


def check_paths(workflow: Workflow, paths: Iterable[str]) -> None:
    if any(map(workflow.moves, paths)):
        raise UserError(
            "`prefix` and `replace_prefix` cannot move twinplane's files: all studies share one "
            "cache, in results/. Leave that line out. The key `study` names the study's folder in "
            "results/, and results/ can be a symbolic link to another place."
        )


def check_working_folder(planned_in: Path) -> None:
    if Path.cwd() != planned_in:
        raise UserError(
            f"The study was planned in {planned_in}, but the workflow then moved to {Path.cwd()}. "
            "Put `workdir:` above `use rule`."
        )


def check_rule(rule: Rule) -> None:
    if directive := isolating_directive(rule):
        raise UserError(
            f"Rule {rule.name} cannot have `{directive}`: its work is done by twinplane's workers, "
            "in Snakemake's own environment and folder. Leave it out, and install what the study "
            "needs beside Snakemake."
        )


def check_not_remade(user_files: Iterable[str], jobs: Iterable[Job]) -> None:
    read = {os.path.realpath(file) for file in user_files}
    outputs = (str(file) for job in jobs for file in job.output if not in_cache(file))
    if remade := sorted(file for file in outputs if os.path.realpath(file) in read):
        raise UserError(f"This run would rewrite {', '.join(remade)}. {make_first(remade)}")


def make_first(files: Iterable[str]) -> str:
    return (
        "A study reads its files before any job starts, so a rule that makes one needs a run of "
        f"its own first: snakemake --cores 1 {shlex.join(files)}"
    )
