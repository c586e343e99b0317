"""Open a finished study, and write its files again from the stored results alone."""

from pathlib import Path

from twinplane.errors import UserError
from twinplane.files import DamagedFiles
from twinplane.pipeline.locations import PACKAGE_FOLDER, STUDY_FILES
from twinplane.pipeline.study_folders import find_study
from twinplane.results.comparisons import Statistics
from twinplane.results.results import Results
from twinplane.results.scores_csv import write_scores
from twinplane.results.storage import (
    load_results,
    load_statistics,
    results_file,
    save_provenance,
    save_statistics,
)
from twinplane.stats.study import analyse_study


def load_stored(place: str | Path) -> tuple[Path, Results, Statistics]:
    """``place`` is a study's folder, a published one, or the name of a published study."""
    try:
        folder = find_study(place)
        results = load_results(folder)
        is_stored = (folder / "statistics.json").is_file()
        return folder, results, load_statistics(folder) if is_stored else analyse_study(results)
    except DamagedFiles as error:
        reason = f"{error.paths[0]} is damaged. Run the study again, or ask for a new copy."
        raise UserError(f"Cannot open the study {place}. {reason}") from error
    except UserError as error:
        raise UserError(f"Cannot open the study {place}. {error}") from None


def write_study_files(results: Results, statistics: Statistics, folder: Path) -> None:
    """Write the report with its tables, figures and methods, and the records beside it."""
    from twinplane.report.build import write_report  # only now, as Matplotlib is slow to import

    _check_folder(folder)
    save_provenance(folder, results)
    write_scores(folder / "scores.csv", results)
    save_statistics(folder, statistics)
    write_report(results, statistics, folder)


def _check_folder(out: Path) -> None:
    """A report replaces tables/ and figures/, so it may replace only an earlier report."""
    cure = "Name another folder (--out)."
    if out.resolve().is_relative_to(PACKAGE_FOLDER.resolve()):
        raise UserError(f"{out} is inside twinplane's own package. {cure}")
    origin = out / "provenance.json"
    if (
        origin.is_file()
        and b'"twinplane":' in origin.read_bytes()
        and not results_file(out).exists()
    ):
        return
    names = (*STUDY_FILES["aggregate"], *STUDY_FILES["statistics"], *STUDY_FILES["report"])
    for file in (*(out / name for name in names), results_file(out)):
        if file.exists():
            raise UserError(f"{file} is not from an earlier report, and is in the way. {cure}")
