rule report:
    """Write the page, the tables and the figures."""
    input:
        rules.aggregate.output,
        rules.statistics.output,
        study.rerun_if_stale("report"),
    output:
        page=report(f"{study.folder}/report.html", category="Report"),
        tables=report(
            directory(f"{study.folder}/tables"), patterns=["{name}.csv"], category="Tables"
        ),
        figures=report(
            directory(f"{study.folder}/figures"), patterns=["{name}.png"], category="Figures"
        ),
        summary=f"{study.folder}/summary.txt",
        stamp=study.stamps["report"],
    log:
        f"{study.folder}/logs/report.log",
    localrule: True
    run:
        study.run_stage("report", log[0])
