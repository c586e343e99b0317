"""Which of several measures is the score, as among ``SVM acc``, ``SVM std`` and ``SVM time``."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from twinplane.data.spelling import fold, listing
from twinplane.errors import UserError, did_you_mean
from twinplane.results.score_files import vocabulary
from twinplane.results.score_files.vocabulary import ASIDES, CENTRES, QUALIFIERS, QUALITIES, words

_MEASURES = QUALITIES | ASIDES


def split_measure(name: str) -> tuple[str, str]:
    """What was measured and the measure, whose words end or begin the name."""
    tokens = list(re.finditer(r"[^\W_]+", name))
    known = [token[0].lower() in _MEASURES | QUALIFIERS for token in tokens]
    if all(known):
        return name, ""
    first, last = known.index(False), len(known) - 1 - known[::-1].index(False)
    # A closing bracket or a plus belongs to the name before it, as in SVM(rbf) and SVM+.
    end = tokens[last].end() + len(re.split(r"[^)\]+*]", name[tokens[last].end() :])[0])
    for stem, measure in (
        (name[:end], name[end:]),
        (name[tokens[first].start() :], name[: tokens[first].start()]),
    ):
        if not _MEASURES.isdisjoint(words(measure)):
            return stem, re.sub(r"^\((.*)\)$", r"\1", measure.strip(" _-.:/~"))
    return name, ""


def one_measure(
    file: str,
    names: list[str],
    levels: Mapping[str, list[str]],
    wanted: str | None,
    notices: list[str],
) -> tuple[dict[str, str], str]:
    """The names to rank, each with its title, and their measure if there was a choice."""
    parts = _by_level(levels, wanted) if levels else _by_name(names)
    parts = {name: parts[name] for name in names if name in parts}
    measures = list(dict.fromkeys(measure for _, measure in parts.values()))
    if len(measures) < 2:
        return {name: name for name in names}, ""
    chosen = choose_measure(file, measures, wanted)
    if wanted is None:
        others = listing([measure for measure in measures if measure not in (chosen, "")], 8)
        notices.append(f"Ranked by {chosen or 'the plain names'}; --score takes another: {others}.")
    # A name without a measure is a classifier for which only the usual score is given.
    lone = {name: name for name in names if name not in parts and ASIDES.isdisjoint(words(chosen))}
    stems = lone | {name: stem for name, (stem, measure) in parts.items() if measure == chosen}
    return {name: stems[name] for name in names if name in stems}, chosen or "score"


def choose_measure(file: str, measures: list[str], wanted: str | None) -> str:
    if wanted is not None:
        for spell in (fold, vocabulary.key):
            if matches := [measure for measure in measures if spell(measure) == spell(wanted)]:
                return matches[0]
        hint = did_you_mean(wanted, filter(None, measures))
        raise UserError(f"{file} has no measure {wanted!r} for --score.{hint}")
    main = [measure for measure in measures if ASIDES.isdisjoint(words(measure))]
    known = [m for m in main if not m or not QUALITIES.isdisjoint(words(m))]
    plain = vocabulary.ACCURACY | CENTRES | {"test", "testing", "percent"}
    accuracies = [
        m for m in known if vocabulary.ACCURACY & set(words(m)) and set(words(m)) <= plain
    ]
    for candidates in (measures, known, accuracies):
        if len(candidates) == 1:
            return candidates[0]
    raise UserError(
        f"{file}: which are the scores? Name them with --score. "
        f"The choices are: {listing(list(filter(None, measures)), 30) or 'none'}."
    )


def _by_level(levels: Mapping[str, list[str]], wanted: str | None) -> dict[str, tuple[str, str]]:
    """Under a header of several rows, the measures are the row that has a measure's name."""
    found = [(depth, part) for parts in levels.values() for depth, part in enumerate(parts)]
    depths = {depth for depth, part in found if _heads_a_measure(part)}
    depths = depths or {depth for depth, part in found if wanted and fold(part) == fold(wanted)}
    return {
        name: (
            " ".join(part for i, part in enumerate(parts) if i not in depths),
            " ".join(part for i, part in enumerate(parts) if i in depths),
        )
        for name, parts in levels.items()
    }


def _heads_a_measure(part: str) -> bool:
    """Not RankSVM or Mean Teacher, which only start like a measure."""
    long_words = {word for word in words(part) if len(word) > 2}
    return not _MEASURES.isdisjoint(words(part)[:1]) and long_words <= _MEASURES | QUALIFIERS


def _by_name(names: list[str]) -> dict[str, tuple[str, str]]:
    """Only names that share their stem: ``Nearest mean`` alone is a classifier."""
    parts = {name: split_measure(name) for name in names}
    stems = {stem for stem, measure in parts.values() if QUALITIES & set(words(measure))}
    for name in [name for name in names if not parts[name][1] and name not in stems]:
        # Beside SVM_acc, SVM_nsv is a measure too.
        if (match := re.fullmatch(r"(.+)[_ .](\w+)", name)) and match[1] in stems:
            parts[name] = (match[1], match[2])
    siblings = defaultdict(set)
    for stem, measure in parts.values():
        siblings[fold(stem)].add(fold(measure))
    shared = {name: part for name, part in parts.items() if len(siblings[fold(part[0])]) > 1}
    uses = Counter(fold(measure) for _, measure in shared.values())
    asides = vocabulary.DEVIATIONS | vocabulary.TIMES
    if not any(m and (n > 1 or asides & set(words(m))) for m, n in uses.items()):
        return {}  # as with SVM and Rank-SVM
    spelling = {fold(measure): measure for _, measure in parts.values()}
    return {
        name: (stem, spelling[fold(measure)])
        for name, (stem, measure) in parts.items()
        if name in shared or (measure and uses[fold(measure)])
    }
