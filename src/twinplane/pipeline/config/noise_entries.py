"""A config's noise entries, expanded into settings that each have a label."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from twinplane.errors import UserError, did_you_mean
from twinplane.noise.dose import NoiseKind, options_in_brackets
from twinplane.noise.lookup import noise_kinds
from twinplane.pipeline.config.schema import checked, listed, literal
from twinplane.report.labels import check_distinct, check_label
from twinplane.results.config import NoiseSetting
from twinplane.results.grids import Parameters

CLEAN: NoiseSetting = {
    "label": "clean",
    "name": None,
    "kind": "none",
    "ratio": 0.0,
    "scale": None,
    "options": {},
    "description": "no noise",
    "citations": [],
    "display": None,
    "files": [],
}
RESERVED = ("clean", "all settings")  # labels with a meaning of their own in the report


class _UsersKind(NoiseKind):
    def __init__(self, path: str) -> None:
        self.path = path

    def describe(self, ratio: str, scale: str, options: Mapping[str, Any]) -> str:
        words = f"the noise function {self.path} at ratio {ratio} and scale {scale}"
        return words + options_in_brackets(options)


def resolve_noise(entries: Sequence[Any]) -> list[NoiseSetting]:
    """One setting for each distinct kind, ratio, scale and options. Ratio 0 is the clean one."""
    expanded = [setting for entry in entries for setting in _expand(entry)]
    clean = next((s for s in expanded if s["kind"] == "none" and s["name"]), CLEAN)
    settings: dict[str, NoiseSetting] = {}
    displays: dict[str, str | None] = {}
    for each in expanded:
        setting = clean if each["kind"] == "none" else each
        label = setting["label"]
        if effect_of(settings.get(label, setting)) != effect_of(setting):
            raise UserError(f"Two noise settings are called {label!r}. Give each its own `name`.")
        displays[label] = displays.get(label) or each["display"]
        if each["display"] not in (None, displays[label]):
            raise UserError(f"Noise {label!r} is listed twice, with another `label`. Keep one.")
        settings[label] = {**setting, "display": displays[label]}
    check_distinct({RESERVED[1]: None, **displays}, "noise settings")
    return list(settings.values())


def effect_of(setting: NoiseSetting) -> tuple[object, ...]:
    """What a setting does, whatever it is called."""
    return setting["kind"], setting["ratio"], setting["scale"], setting["options"]


def _expand(entry: Any) -> Iterator[NoiseSetting]:
    if entry in ("none", "clean"):
        entry = {"kind": "none", "ratio": 0}
    kinds = noise_kinds()
    owned = {key: schema for kind in kinds.values() for key, schema in kind.options.items()}
    entry = checked(entry, "noise", f"Noise {entry!r}", owned)
    name = entry["kind"]
    if name not in kinds and "." not in name and name != "none":
        raise UserError(
            f"Unknown kind of noise {name!r}.{did_you_mean(name, kinds)} For a function of your "
            "own, write MODULE.FUNCTION."
        )
    kind = kinds.get(name, _UsersKind(name))
    if "ratio" not in entry and kind.default_ratio is None:
        raise UserError(f"Noise {entry!r}: `ratio` is missing.")
    ratios = listed(entry.get("ratio", kind.default_ratio))
    options = _options(entry, kind)
    kind.check(ratios, options)
    if kind.default_scale is None and "scale" in entry:
        raise UserError(f"Noise {name} has no `scale`. Remove it.")
    scales = listed(entry.get("scale", kind.default_scale))
    given, is_sweep = entry.get("name"), len(set(ratios)) * len(set(scales)) > 1
    if given == RESERVED[1] or (given in RESERVED and any(ratios)):
        raise UserError(f"Noise {name} cannot be called {given!r}. Choose another `name`.")
    check_label(display := entry.get("label"), f"Noise {name}")
    for ratio, scale in product(ratios, scales):
        if not ratio:
            # A sweep's name and label are those of its noise, which its clean run lacks.
            own: NoiseSetting = {**CLEAN, "label": given or "clean", "name": given}
            yield CLEAN if is_sweep else {**own, "display": display}
            continue
        if name == "none":
            raise UserError("Noise of kind none has ratio 0.")
        percent, times = f"{100 * ratio:.10g}%", f"{scale or 0:.10g}"
        dose = f"{percent} ×{times}" if scale else percent
        label = f"{name} {dose}{kind.label(options)}"
        if given:
            label = f"{given} {dose}" if is_sweep else given
        varied = [percent] * (len(set(ratios)) > 1) + [f"×{times}"] * (len(set(scales)) > 1)
        yield {
            "label": label,
            "name": given,
            "kind": name,
            "ratio": float(ratio),
            "scale": scale and float(scale),
            "options": options,
            "description": kind.describe(percent, times, options),
            "citations": list(kind.citations),
            "display": f"{display}, {' '.join(varied)}" if display and varied else display,
            "files": sorted(set(listed(entry.get("files") or []))),
        }


def _options(entry: Mapping[str, Any], kind: NoiseKind) -> Parameters:
    name = entry["kind"]
    for owner, other in noise_kinds().items():
        for key in other.options:
            if key in entry and key not in kind.options:
                raise UserError(f"Noise {name} has no `{key}`, which belongs to {owner}.")
    options = {key: entry[key] for key in kind.options if key in entry}
    if "options" in entry and "." not in name:
        raise UserError(f"Noise {name} has no `options`: those go to a function of your own.")
    return dict(sorted((options | literal(entry.get("options", {}))).items()))
