"""How each classifier stands against another one, and what noise takes from each.

All of it is read off the statistics: nothing here makes a test of its own.
"""

from statistics import fmean
from typing import Literal

from twinplane.results.comparisons import Pair, SettingComparison, Statistics, StudyComparison
from twinplane.stats.friedman import omnibus_rejects

# "open" is a test that found nothing, which is not "equal". "maybe" is a second test's finding,
# which the deciding one does not confirm.
Standing = Literal["better", "maybe better", "equal", "open", "untested", "maybe worse", "worse"]
AgainstGuess = Literal["beats", "unproven", "untested", "no better"]


def pair_of(comparison: StudyComparison, one: str, other: str) -> Pair:
    return next(p for p in comparison["pairs"] if {p["first"], p["second"]} == {one, other})


def standing(comparison: StudyComparison, name: str, reference: str) -> Standing:
    """A difference that is real but too small to matter counts as equal."""
    pair = pair_of(comparison, name, reference)
    if bayesian_verdict(comparison, name, reference) == "equal":
        return "equal"
    if pair["significant"]:
        return "better" if pair["favours"] == name else "worse"
    if favoured := _favoured_by_a_second_test(comparison, pair):
        return "maybe better" if favoured == name else "maybe worse"
    return "open" if pair["p"] is not None and comparison["can_detect"] else "untested"


def bayesian_verdict(comparison: StudyComparison, name: str, reference: str) -> str | None:
    """Whether ``name`` is all but certainly "better", "equal" or "worse"."""
    found = comparison["equivalence"]
    if not found or found["reference"] not in (name, reference):
        return None
    chances = found["against"][reference if found["reference"] == name else name]
    verdict = chances["verdict"] if chances else None
    swapped = {"better": "worse", "worse": "better"} if found["reference"] == name else {}
    return swapped.get(verdict, verdict) if verdict else None


def _favoured_by_a_second_test(comparison: StudyComparison, pair: Pair) -> str | None:
    names, alpha = {pair["first"], pair["second"]}, comparison["alpha"]
    if (control := comparison["control"]) and control["name"] in names:
        [other] = names - {control["name"]}
        if control["against"][other]["significant"]:
            return pair["favours"]
    if comparison["test"] == "friedman" and omnibus_rejects(comparison, alpha):
        p = pair["paired_holm_p"]
        if p is not None and p < alpha:
            return pair["paired_favours"]
    verdict = bayesian_verdict(comparison, pair["first"], pair["second"])
    return {"better": pair["first"], "worse": pair["second"]}.get(verdict or "")


def against_guess(comparison: StudyComparison, name: str) -> AgainstGuess | None:
    """Only a lone dataset has a test. Over several, "no better" holds on every one of them."""
    majority = comparison["majority"]
    if majority["mean"] is None or name not in majority["trained"]:
        return None
    scored = sum(row[name]["mean"] is not None for row in comparison["scores"].values())
    if len(majority["not_beaten"].get(name, [])) == scored:
        return "no better"
    if (p := (majority["holm_p"] or {}).get(name)) is None:
        return "untested"
    return "beats" if p < comparison["alpha"] else "unproven"


def clean_setting(statistics: Statistics) -> SettingComparison | None:
    return next((s for s in statistics["settings"] if s["noise"]["kind"] == "none"), None)


def noisy_settings(statistics: Statistics) -> list[SettingComparison]:
    return [setting for setting in statistics["settings"] if setting["noise"]["kind"] != "none"]


def clean_and_noisy(
    statistics: Statistics, setting: SettingComparison, name: str
) -> tuple[float, float] | None:
    """Its mean score without and with the noise, over the datasets that both settings have."""
    if not (clean := clean_setting(statistics)):
        return None
    shared = [dataset for dataset in setting["scores"] if dataset in clean["scores"]]
    means = [side["scores"][d][name]["mean"] for d in shared for side in (clean, setting)]
    known = [mean for mean in means if mean is not None]
    return (fmean(known[::2]), fmean(known[1::2])) if means and known == means else None


def lost(statistics: Statistics, clean: float, noisy: float) -> float:
    return noisy - clean if statistics["settings"][0]["lower_is_better"] else clean - noisy


def mean_loss(statistics: Statistics, name: str) -> float | None:
    """How much worse it scores than in the clean run, on average over the noisy settings."""
    found = [clean_and_noisy(statistics, s, name) for s in noisy_settings(statistics) if s["order"]]
    losses = [lost(statistics, *both) for both in filter(None, found)]
    return fmean(losses) if found and len(losses) == len(found) else None
