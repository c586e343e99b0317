"""The report stage."""

from pathlib import Path

from twinplane.files import write_text
from twinplane.report.build import write_report
from twinplane.report.summary import console_summary
from twinplane.results.storage import load_results, load_statistics


def write_report_files(output: Path, folder: Path) -> None:
    results, statistics = load_results(folder), load_statistics(folder)
    write_report(results, statistics, folder)
    summary = console_summary(results, statistics).rstrip()
    if any(cell["status"] == "failed" and not cell["source"] for cell in results["cells"]):
        summary += "\nTo compute the failed cells again, run the target `retry`, then the study."
    write_text(folder / "summary.txt", summary + "\n")
    write_text(output, "")
