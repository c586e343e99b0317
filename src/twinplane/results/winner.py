"""The files of a study's winner, and the record of what it was fitted from."""

from typing import TypedDict

MODEL_FILE, SCRIPT_FILE, RECORD_FILE = "winner.model", "fit_winner.py", "winner.json"
DESIGN_FILE = "fit_winner.json"  # what the script fits


class Basis(TypedDict):
    """What a project held when its winner was fitted. ``predict`` looks for changes since."""

    written: str  # a digest of config.yaml's values, before the defaults and Snakemake's options
    settings: dict[str, str]  # a digest for each key of the config that the study ran with
    tables: dict[str, str]  # checksums by path
    files: dict[str, str]  # likewise, for scripts and what entries list in `files`
    modules: dict[str, str]  # digests by path, of the user's code that the winner loaded


class WinnerRecord(TypedDict):
    model: str | None  # in words; None if the study has no winner to fit
    remarks: list[str]
    basis: Basis
