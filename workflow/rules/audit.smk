rule audit:
    """Find the rows of one dataset whose labels look wrong."""
    input:
        ancient(study.inputs(AUDIT)),
    output:
        update(AUDIT),
    log:
        Path(AUDIT).with_suffix(".log"),
    localrule: True
    run:
        study.make(output[0], log[0])
