"""Which code and machine made a study's results."""

import json
import platform
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from importlib import metadata

from twinplane.data.sources.catalogue import catalogue
from twinplane.libraries import version_of
from twinplane.pipeline.locations import HOME, RESULTS
from twinplane.results.results import Provenance


def provenance(versions: Mapping[str, str], sources: Iterable[str]) -> Provenance:
    """``sources`` are those of the study's tables, as each table states its own."""
    return {
        "twinplane": metadata.version("twinplane"),
        "commit": _commit(),
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
        "versions": {
            **versions,
            **{package: version_of(package) for package in _data_packages(sources)},
            "snakemake": metadata.version("snakemake"),
        },
    }


def _data_packages(sources: Iterable[str]) -> list[str]:
    """Their files are read and never imported, so no recipe lists their versions."""
    named = {source.partition(", ")[0] for source in sources}
    return sorted(named & {entry.package for entry in catalogue().values()})


def _commit() -> str | None:
    if not (HOME / ".git").exists() or not shutil.which("git"):
        # pip notes the commit of a package that it installed from git.
        origin = metadata.distribution("twinplane").read_text("direct_url.json")
        return json.loads(origin or "{}").get("vcs_info", {}).get("commit_id")
    edited = _git("status", "--porcelain", "--untracked-files=no", "--", ".", f":!{RESULTS}")
    commit = _git("rev-parse", "--verify", "--quiet", "HEAD")
    return f"{commit}-edited" if commit and edited else commit or None


def _git(*arguments: str) -> str:
    command = ["git", "--no-optional-locks", *arguments]
    return subprocess.run(command, cwd=HOME, capture_output=True, text=True).stdout.strip()
