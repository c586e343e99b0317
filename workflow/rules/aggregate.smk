rule aggregate:
    """Score the cells and gather them."""
    input:
        study.cell_files,
        study.data_files,
        ancient(study.host_files),
        study.rerun_if_stale("aggregate"),
    output:
        scores=report(f"{study.folder}/scores.csv", category="Scores"),
        results=f"{study.folder}/results.json",
        provenance=report(f"{study.folder}/provenance.json", category="Scores"),
        stamp=study.stamps["aggregate"],
    log:
        f"{study.folder}/logs/aggregate.log",
    localrule: True
    run:
        study.run_stage("aggregate", log[0])
