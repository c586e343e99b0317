import re
import subprocess
import sys
from importlib import metadata

import pytest

from tests.pipeline.project import ROOT
from twinplane.errors import UserError
from twinplane.pipeline.platform_check import INTERNALS, TESTED_SNAKEMAKE, check_snakemake

WITHOUT_FCNTL = """
import sys
sys.modules["fcntl"] = None
from twinplane.cli import main
sys.exit(main())
"""


def test_a_private_name_that_has_gone_is_named_with_the_cure(monkeypatch):
    check_snakemake()
    monkeypatch.delattr("snakemake.workflow.Workflow._build_dag")
    version = re.escape(metadata.version("snakemake"))
    with pytest.raises(UserError, match=rf"{version}, which has no Workflow._build_dag. Run: pip"):
        check_snakemake()


def test_the_cure_is_the_pinned_version_and_every_private_name_is_checked():
    assert f"snakemake=={TESTED_SNAKEMAKE}\n" in (ROOT / "requirements.txt").read_text()
    source = (ROOT / "src/twinplane/pipeline/snakemake/internals.py").read_text()
    private = set(re.findall(r'[."](_[a-z]\w+)', source)) - {"_inner"}
    assert private and private <= set(" ".join(INTERNALS.values()).split())


@pytest.mark.parametrize("arguments", [["run"], ["compare", "table.csv"]])
def test_a_system_without_file_locks_is_told_of_wsl(arguments):
    command = [sys.executable, "-c", WITHOUT_FCNTL, *arguments]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert finished.returncode == 1 and finished.stderr.startswith("Error: Studies need Linux")
