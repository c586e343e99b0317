"""The comparison of someone's file of scores, and the flags that it had no use for."""

from twinplane.data.spelling import count
from twinplane.errors import UserError, did_you_mean
from twinplane.results.comparisons import FileComparison
from twinplane.results.config import PostHoc
from twinplane.results.score_files.reading import Scores, Setting
from twinplane.stats.compare import compare


def compare_file(
    scores: Scores, setting: Setting, alpha: float, control: str | None, posthoc: PostHoc
) -> FileComparison:
    table = setting.table
    if control is not None and control not in table.classifiers:
        hint = did_you_mean(control, table.classifiers)
        raise UserError(f"{scores.file} has no classifier {control!r} for --control.{hint}")
    return {
        **compare(table, alpha, control, posthoc),
        "score": scores.measure,
        "noise": setting.noise,
        "missing": setting.missing,
    }


def idle_flags(
    scores: Scores, setting: Setting, comparison: FileComparison, has_alpha: bool, has_control: bool
) -> list[str]:
    """Warnings, not errors: a script may give the same flags for every file."""
    warnings = []
    if setting.table.split and comparison["test"] != setting.table.split.test:
        warnings.append(
            "Warning: --test-size has no effect. It is for comparing classifiers over the repeats "
            f"of one dataset, and {scores.file} has "
            f"{count(comparison['n_classifiers'], 'classifier')}, "
            f"{count(comparison['n_datasets'], 'dataset')} and "
            f"{count(comparison['n_repeats'], 'repeat')}. If those datasets are folds, name their "
            "column with --repeat. To keep one dataset, use --where."
        )
    if comparison["test"] == "none":
        warnings += [
            f"Warning: {flag} has no test to act on in {scores.file}. {comparison['method']}"
            for flag, is_given in (("--alpha", has_alpha), ("--control", has_control))
            if is_given
        ]
    return warnings
