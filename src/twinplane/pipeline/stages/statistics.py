"""The statistics stage."""

from pathlib import Path

from twinplane.files import write_text
from twinplane.results.storage import load_results, save_statistics
from twinplane.stats.study import analyse_study


def write_statistics(output: Path, folder: Path) -> None:
    save_statistics(folder, analyse_study(load_results(folder)))
    write_text(output, "")
