"""Add to a bundle all that a rerun needs, and the README that tells how."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from twinplane.files import read_json
from twinplane.fingerprint import PACKAGE
from twinplane.pipeline.plan.jobs import Plan
from twinplane.pipeline.stages.bundle.contents import Bundle
from twinplane.pipeline.stages.bundle.portable_config import as_yaml, portable_config
from twinplane.pipeline.stages.bundle.requirements import requirements_of
from twinplane.pipeline.stages.bundle.script_needs import script_needs
from twinplane.pipeline.stages.bundle.user_modules import add_modules

CONFIG, README, REQUIREMENTS = "config.yaml", "README.md", "requirements.txt"
CHECKSUMS = "data.sha256"


def add_rerun_files(bundle: Bundle, plan: Plan, given: Mapping[str, Any]) -> None:
    for name in (CONFIG, README, REQUIREMENTS, CHECKSUMS):
        bundle.add_own(name, "")  # so that no table takes the name meanwhile
    libraries, needs = add_modules(bundle, plan), script_needs(plan)
    config = portable_config(bundle, plan, given, needs)
    bundle.add_own(CONFIG, as_yaml(config))
    if bundle.data:
        bundle.add_own(CHECKSUMS, bundle.checksums())
    else:
        del bundle.own[CHECKSUMS]  # sha256sum refuses an empty list

    others = [need for need in needs if need.is_another_python]
    pythons = {f"requirements-{k}.txt": need for k, need in enumerate(others, start=2)}
    libraries.update(*(need.libraries for need in needs if not need.is_another_python))
    requirements = {REQUIREMENTS: requirements_of([PACKAGE, *libraries])}
    for name, need in pythons.items():
        requirements[name] = requirements_of(need.libraries, need.interpreter.import_path)
    for name, found in requirements.items():
        bundle.add_own(name, found.text)

    readme = _readme(
        bundle=bundle,
        config=config,
        provenance=read_json(Path(plan.folder, "provenance.json")),
        needs=needs,
        pythons=pythons,
        from_source=sorted(pair for r in requirements.values() for pair in r.from_source.items()),
        moved=sorted(name for name, file in bundle.users.items() if file.is_moved),
    )
    bundle.add_own(README, readme)


def _readme(**facts: Any) -> str:
    environment = Environment(
        undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    environment.filters["quote"] = shlex.quote
    template = Path(__file__).with_name("readme.md.jinja").read_text("utf-8")
    return environment.from_string(template).render(facts)
