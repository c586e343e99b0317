rule statistics:
    """Rank the classifiers and test their differences, for each noise setting."""
    input:
        rules.aggregate.output,
        study.rerun_if_stale("statistics"),
    output:
        statistics=report(f"{study.folder}/statistics.json", category="Scores"),
        stamp=study.stamps["statistics"],
    log:
        f"{study.folder}/logs/statistics.log",
    localrule: True
    run:
        study.run_stage("statistics", log[0])
