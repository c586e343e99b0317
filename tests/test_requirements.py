"""The bounds of pyproject.toml, beside the files of exact versions that CI installs."""

import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.pipeline.project import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NEEDED = [Requirement(line) for line in PROJECT["dependencies"]]


def pins(file):
    lines = (ROOT / file).read_text("utf-8").splitlines()
    pinned = [Requirement(line) for line in lines if line and not line.startswith("#")]
    return {canonicalize_name(p.name): Version(next(iter(p.specifier)).version) for p in pinned}


def test_the_usual_versions_are_within_the_bounds():
    usual = pins("requirements.txt")
    assert [str(r) for r in NEEDED if usual[canonicalize_name(r.name)] not in r.specifier] == []


def test_the_oldest_versions_are_the_lower_bounds():
    bounds = {
        canonicalize_name(needed.name): Version(bound.version)
        for needed in NEEDED
        for bound in needed.specifier
        if bound.operator in (">=", "==")
    }
    oldest = pins(".ci/requirements-oldest.txt")
    assert {name: oldest[name] for name in bounds} == bounds
