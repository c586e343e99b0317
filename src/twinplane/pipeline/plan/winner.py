"""Whether a study fits its winner."""

from pathlib import Path

from twinplane.pipeline.locations import OUTDATED
from twinplane.pipeline.plan.jobs import Plan
from twinplane.results.winner import SCRIPT_FILE

_WRITTEN_BY_COMPARE = b"# Written by `twinplane compare`"


def fits_winner(plan: Plan) -> bool:
    """Null keeps the winner's script current in a project whose ``compare`` knew no such key."""
    if (wanted := plan.config["fit_winner"]) is not None:
        return wanted
    if plan.config["study"] != "compare":
        return False
    config, folder = Path("config.yaml"), Path(plan.folder)
    if config.is_file() and config.read_bytes().startswith(_WRITTEN_BY_COMPARE):
        return True
    # That line invites its own deletion.
    return any((place / SCRIPT_FILE).exists() for place in (folder, folder / OUTDATED))
