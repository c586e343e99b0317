"""The audit stage: find a table's most suspect rows, for the report."""

from pathlib import Path

from twinplane.data.table import Table
from twinplane.errors import UserError
from twinplane.files import write_json
from twinplane.labels.facts import audit_facts


def write_audit(output: Path, table: Path) -> None:
    loaded = Table.load(table)
    try:
        write_json(output, {"facts": audit_facts(loaded), "warnings": []})
    except UserError as error:  # the comparison can do without it
        write_json(output, {"facts": None, "warnings": [f"Its labels were not audited. {error}"]})
