"""Warm workers without the default profile, and with a cluster that is only a submit command."""

import pytest

from tests.pipeline.hosts import STUDY, WITNESS, Host, fits, module
from tests.pipeline.project import ROOT, SCORES, Project

# It notes what the job asks for, and runs it there and then.
SUBMIT = """
echo "$1 $2 $3" >> submitted.txt
JOB=$$ sh "$4" >> jobs.log 2>&1
echo $$
"""
GENERIC = [
    *("--cluster-generic-submit-cmd", "sh submit.sh {threads} {resources.mem_mb} {name}"),
    *("--seconds-between-status-checks", "1", "--jobs", "4"),
]


def witnessed(folder):
    project = Project(folder).configure(**STUDY)
    project.write("witness.py", WITNESS)
    project.write("submit.sh", SUBMIT)
    return project


def submitted(project):
    return [line.split() for line in (project.folder / "submitted.txt").read_text().splitlines()]


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    project = witnessed(tmp_path_factory.mktemp("local"))
    project.snakemake(SCORES, "--workflow-profile", "none", "--cores", "1")
    return project


def test_without_a_profile_cells_share_a_worker_and_a_second_run_does_nothing(local):
    assert len(fits(local)) == 3 and len(set(fits(local))) == 1
    assert local.snakemake_jobs(SCORES, "--workflow-profile", "none") == {}


def test_the_generic_profile_gives_the_local_scores_from_one_worker(local, tmp_path):
    project = witnessed(tmp_path)
    project.snakemake(SCORES, "--profile", ROOT / "profiles/cluster-generic", *GENERIC)
    assert project.scores() == local.scores()
    [(job, _)] = set(fits(project))
    assert job != "local" and len(fits(project)) == 3
    # The run has two cores, yet each of the two jobs asks for what one member needs.
    requests = [(cores, int(memory) < 2000) for cores, memory, _ in submitted(project)]
    assert requests == [("1", True)] * 2


def test_a_profiles_own_groups_are_kept(tmp_path):
    project = witnessed(tmp_path)
    executor = ["--executor", "cluster-generic", "--cores", "1"]
    project.snakemake(SCORES, "--profile", ROOT / "profiles/slurm", *executor, *GENERIC)
    assert [name.partition("_")[0] for *_, name in submitted(project)] == ["prepare", "fits"]
    assert len(set(fits(project))) == 1


def test_a_module_is_submitted_in_groups_and_the_hosts_rule_keeps_its_threads(local, tmp_path):
    copy = (
        f"rule copy:\n    input: {SCORES!r}\n    output: 'copy.csv'\n    threads: 2\n"
        "    resources: mem_mb=10\n    shell: 'cp {input} {output}'\n"
    )
    host = Host(tmp_path).define(module(), copy)
    host.write("submit.sh", SUBMIT)
    host.snakemake(
        "--executor", "cluster-generic", *GENERIC, "--group-components", "twinplane_fits=2"
    )
    assert host.scores() == local.scores() and (tmp_path / "copy.csv").is_file()
    assert [cores for cores, *_ in submitted(host)] == ["1", "1", "1", "2"]
    assert len(fits(host)) == 3 and len(set(fits(host))) == 2


# A storage plugin that Snakemake accepts. The refusal comes before any use of it.
PLUGIN = """
from snakemake_interface_storage_plugins.storage_object import StorageObjectRead, StorageObjectWrite
from snakemake_interface_storage_plugins.storage_provider import (
    StorageProviderBase, StorageQueryValidationResult,
)

class StorageProvider(StorageProviderBase):
    is_valid_query = classmethod(lambda cls, query: StorageQueryValidationResult(query, True))
    example_queries = classmethod(lambda cls: [])

class StorageObject(StorageObjectRead, StorageObjectWrite):
    pass

StorageProvider.__abstractmethods__ = frozenset()
"""
SUBMITTING = ["--executor", "cluster-generic", *GENERIC]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            ["--default-storage-provider", "shelf", "--default-storage-prefix", "x"],
            "cannot use --default-storage-provider shelf",
        ),
        ([*SUBMITTING, "--shared-fs-usage", "none"], "needs a file system that all its jobs share"),
        ([*SUBMITTING, "--immediate-submit", "--notemp"], "cannot use --immediate-submit"),
    ],
    ids=["storage", "no shared files", "immediate"],
)
def test_what_cannot_work_is_refused_at_once(tmp_path, options, message):
    project = witnessed(tmp_path)
    project.is_cold = "shelf" in options  # plugins are found as Snakemake starts
    project.write("snakemake_storage_plugin_shelf/__init__.py", PLUGIN)
    output = project.snakemake(*options, succeeds=False)
    assert message in output and "Traceback" not in output and 'File "' not in output
    assert not (tmp_path / "submitted.txt").exists() and not (tmp_path / "results").exists()
