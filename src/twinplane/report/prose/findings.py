"""What one comparison shows, in plain sentences."""

from collections import defaultdict
from collections.abc import Collection
from typing import cast

from twinplane.report.prose.words import ScoreFormat, listing, p_clause, splits_word
from twinplane.results.comparisons import Comparison, Pair, StudyComparison
from twinplane.stats.friedman import omnibus_p, omnibus_rejects
from twinplane.tasks.task import Words

MOST_SENTENCES_ON_OTHERS = 3


def lead_sentence(comparison: Comparison, metric: ScoreFormat) -> str:
    leaders, words = comparison["leaders"], metric.words
    if not leaders:
        return f"No {words.model} has a score."
    score = comparison["mean_scores"][leaders[0]]
    scored = f"mean {metric.name} {metric.show_with_unit(score)}"
    if comparison["n_classifiers"] == 1:
        return f"{leaders[0]} is the only {words.model} ({scored})."
    if len(leaders) == comparison["n_classifiers"]:
        level = not any(pair["wins"] or pair["losses"] for pair in comparison["pairs"])
        measure = "rank" if comparison["n_datasets"] > 1 else metric.name
        return (
            f"All {words.models} tie."
            if level
            else f"All {words.models} have the same mean {measure}."
        )
    facts = []
    if comparison["n_datasets"] > 1:
        rank = comparison["mean_ranks"][leaders[0]]
        facts.append(f"mean rank {rank:.2f} over {comparison['n_datasets']} datasets")
    if score is not None and (len(leaders) == 1 or comparison["n_datasets"] == 1):
        facts.append(scored)
    verb = "leads" if len(leaders) == 1 else "share the lead"
    if any(pair["first"] in leaders for pair in upsets(comparison)):
        verb = "ranks first" if len(leaders) == 1 else "rank first"
    return f"{listing(leaders)} {verb} ({', '.join(facts)})."


def beaten_by(comparison: Comparison, name: str) -> list[str]:
    """Those that ``name`` ranks above, and is significantly better than."""
    return [
        pair["second"]
        for pair in comparison["pairs"]
        if pair["significant"] and pair["first"] == pair["favours"] == name
    ]


def upsets(comparison: Comparison) -> list[Pair]:
    """The pairs in which the worse ranked is significantly the better."""
    return [p for p in comparison["pairs"] if p["significant"] and p["favours"] == p["second"]]


def apart_by_control(comparison: Comparison) -> list[Pair]:
    """The pairs that the tests against the control separate."""
    if not (control := comparison["control"]):
        return []
    apart = [{control["name"], name} for name, t in control["against"].items() if t["significant"]]
    return [pair for pair in comparison["pairs"] if {pair["first"], pair["second"]} in apart]


def _apart_by_wilcoxon_alone(comparison: Comparison) -> list[Pair]:
    alpha = comparison["alpha"]
    if comparison["test"] != "friedman" or not omnibus_rejects(comparison, alpha):
        return []
    return [
        pair
        for pair in comparison["pairs"]
        if not pair["significant"] and (p := pair["paired_holm_p"]) is not None and p < alpha
    ]


def _apart_by_bayes_alone(comparison: Comparison) -> list[Pair]:
    """Only a study has the Bayesian comparison. Pairs that the control separates are told of."""
    found = cast(StudyComparison, comparison).get("equivalence")
    if not found:
        return []
    apart = [
        {found["reference"], name}
        for name, chances in found["against"].items()
        if chances and chances["verdict"] in ("better", "worse")
    ]
    told = apart_by_control(comparison) + _apart_by_wilcoxon_alone(comparison)
    return [
        pair
        for pair in comparison["pairs"]
        if {pair["first"], pair["second"]} in apart and not pair["significant"] and pair not in told
    ]


def significance_sentences(
    comparison: Comparison, words: Words, guessers: Collection[str] = ()
) -> list[str]:
    """Whom the leader is shown to beat, whom it is not, and the other significant differences.

    No pair is called alike here if another of the reported tests separates it. How each stands
    against the ``guessers`` is left to one sentence of its own.
    """
    if comparison["test"] == "none":
        return []
    disputed = apart_by_control(comparison) + _apart_by_wilcoxon_alone(comparison)
    disputed += _apart_by_bayes_alone(comparison)
    if not comparison["can_detect"]:
        what = "test all pairs" if disputed else "tell whether any difference is real"
        return [f"There are too few datasets to {what}."]
    if all(pair["p"] is None for pair in comparison["pairs"]):
        return [f"No pair of {words.models} could be tested."]
    if not any(pair["significant"] for pair in comparison["pairs"]):
        return [_nothing_significant(comparison, bool(disputed), words)]
    leader, *others = comparison["order"]
    beaten = [name for name in beaten_by(comparison, leader) if name not in guessers]
    level = [
        pair["second"]
        for pair in comparison["pairs"]
        if pair["first"] == leader and pair["p"] is not None
        if not pair["significant"] and pair not in disputed and pair["second"] not in guessers
    ]
    clauses = [f"is significantly better than {listing(beaten)}"] if beaten else []
    clauses += [f"cannot be told apart from {listing(level)}"] if level else []
    sentences = _upset_sentences(comparison)
    sentences += [f"{leader} {', but '.join(clauses)}."] if clauses else []
    winners = defaultdict(list)
    for name in others:
        if losers := [loser for loser in beaten_by(comparison, name) if loser not in guessers]:
            winners[tuple(losers)].append(name)
    if len(winners) > MOST_SENTENCES_ON_OTHERS:
        rest = [pair["significant"] for pair in comparison["pairs"] if pair["first"] != leader]
        return [*sentences, f"Of the other {len(rest)} pairs, {sum(rest)} differ significantly."]
    return sentences + [
        f"{_subject(names)} significantly better than {listing(losers)}."
        for losers, names in winners.items()
    ]


def _subject(names: list[str]) -> str:
    return f"{listing(names)} {'is' if len(names) == 1 else 'are'}"


def _upset_sentences(comparison: Comparison) -> list[str]:
    cases = [f"{p['second']} is significantly better than {p['first']}" for p in upsets(comparison)]
    if comparison["test"] == "wilcoxon":
        how = "once the size of each difference counts"
    else:
        how = f"on the {splits_word(comparison)} that both finished"
    return [f"The order misleads: {how}, {listing(cases)}."] if cases else []


def _nothing_significant(comparison: Comparison, disputed: bool, words: Words) -> str:
    p = omnibus_p(comparison)
    if p is not None and p < comparison["alpha"]:
        test = comparison["posthoc"].capitalize()
        return (
            f"The {words.models} are not all alike ({p_clause(p)}), but {test}'s test separates no "
            "single pair."
        )
    if disputed:
        test = "F-test" if comparison["test"] == "combined-f" else "t-test"
        if comparison["n_datasets"] > 1:
            test = "test that decides"
        return f"Corrected for all pairs at once, the {test} separates none."
    if len(comparison["pairs"]) == 1:
        p = comparison["pairs"][0]["p"]
    evidence = "" if p is None else f" ({p_clause(p)})"
    return f"No difference is significant{evidence}: this order could be chance."


def untested_sentences(comparison: Comparison) -> list[str]:
    pairs = comparison["pairs"]
    untested = [f"{pair['first']} against {pair['second']}" for pair in pairs if pair["p"] is None]
    if len(untested) in (0, len(pairs)):
        return []
    unit = splits_word(comparison)
    return [f"Not tested, for lack of independent {unit}: {listing(untested, most=3)}."]


def second_opinion(comparison: Comparison) -> list[str]:
    """Where the Wilcoxon tests set the leader apart and Nemenyi's test does not."""
    pairs = [
        p for p in _apart_by_wilcoxon_alone(comparison) if p["first"] == comparison["order"][0]
    ]
    if not pairs:
        return []
    leader = pairs[0]["first"]
    sides = {
        "above": [pair["second"] for pair in pairs if pair["paired_favours"] == leader],
        "below": [pair["second"] for pair in pairs if pair["paired_favours"] != leader],
    }
    found = ", and ".join(f"{side} {listing(names)}" for side, names in sides.items() if names)
    return [
        f"The tests disagree: the supplementary Wilcoxon tests (Holm) put {leader} {found}, which "
        "Nemenyi's test, the one that decides, does not confirm."
    ]


def bayesian_opinion(comparison: Comparison, words: Words) -> list[str]:
    pairs = [f"{p['first']} from {p['second']}" for p in _apart_by_bayes_alone(comparison)]
    if not pairs:
        return []
    return [
        f"The Bayesian comparison separates {listing(pairs, most=3)}. It does not allow for the "
        f"number of {words.models}, and the test that decides does not confirm it."
    ]


def control_sentences(comparison: Comparison) -> list[str]:
    control = comparison["control"]
    if not control or all(test["p"] is None for test in control["against"].values()):
        return []
    sides: dict[str, list[str]] = {"better": [], "worse": []}
    only_here = []
    for pair in apart_by_control(comparison):
        [other] = {pair["first"], pair["second"]} - {control["name"]}
        sides["better" if pair["favours"] == other else "worse"].append(other)
        only_here += [] if pair["significant"] else [other]
    found = "; ".join(
        f"{_subject(names)} significantly {side}" for side, names in sides.items() if names
    )
    sentences = [
        f"Against the control, {control['name']} (Holm): {found or 'no difference is significant'}."
    ]
    if only_here:
        sentences.append(
            f"For {listing(only_here)}, that holds only if the control was chosen beforehand: the "
            "test of all pairs, which the bars and the tables of pairs show, asks for more."
        )
    return sentences


def findings(
    comparison: Comparison, metric: ScoreFormat, guessers: Collection[str] = ()
) -> list[str]:
    """What any comparison shows, whether of a study or of a table of scores."""
    return [
        lead_sentence(comparison, metric),
        *significance_sentences(comparison, metric.words, guessers),
        *untested_sentences(comparison),
        *second_opinion(comparison),
        *bayesian_opinion(comparison, metric.words),
        *control_sentences(comparison),
    ]
