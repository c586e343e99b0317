from pathlib import Path

from twinplane.pipeline.snakemake.host import host_of
from twinplane.pipeline.locations import CACHE

host = host_of(workflow, logger)

for path in host.config_files(workflow.basedir):

    configfile: path


study = host.study(config)

# A cached file's key says all that it depends on, so its inputs' dates mean nothing: see ancient().
# It is written whole or not at all, and another project may be reading it: see update().
TABLE = f"{CACHE}/{{data}}/table.parquet"
AUDIT = f"{CACHE}/{{data}}/audits/{{key}}.json"
SPLIT = f"{CACHE}/{{data}}/splits/{{key}}.npz"
NOISY = f"{CACHE}/{{data}}/noisy/{{key}}.npz"
CELL = f"{CACHE}/{{data}}/cells/{{key}}.json"


wildcard_constraints:
    data=r"[\w-]+",
    key=r"[\w-]+",


include: "workflow/rules/download.smk"
include: "workflow/rules/normalize.smk"
include: "workflow/rules/inject_noise.smk"
include: "workflow/rules/fit.smk"
include: "workflow/rules/aggregate.smk"
include: "workflow/rules/statistics.smk"
include: "workflow/rules/report.smk"


if study.audits:

    include: "workflow/rules/audit.smk"


if "winner" in study.stamps:

    include: "workflow/rules/winner.smk"


rule all:
    """The whole study. It names the cells too, so that a deleted one is computed again."""
    default_target: True
    input:
        rules.report.output,
        rules.statistics.output,
        rules.aggregate.output,
        study.cell_files,
        study.winner_files,
    localrule: True


include: "workflow/rules/targets.smk"


host.adopt(study, rules)


onsuccess:
    study.conclude()
