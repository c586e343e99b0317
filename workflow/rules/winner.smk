rule winner:
    """Fit the best classifier on the whole table, calibrate it and save it."""
    input:
        rules.aggregate.output,
        rules.statistics.output,
        ancient(study.table_files),
        # Only for the order: a fit that fails must not cost the report.
        [] if study.is_current("winner") else rules.report.output.page,
        study.rerun_if_stale("winner"),
    output:
        record=f"{study.folder}/winner.json",
        stamp=study.stamps["winner"],
    log:
        f"{study.folder}/logs/winner.log",
    localrule: True
    run:
        study.run_stage("winner", log[0])
