from tests.pipeline.project import TINY


def test_a_new_label_redraws_the_report_and_recomputes_no_cell(project):
    small = {"datasets": ["bupa"], "repeats": 1}
    project.configure(**small).run(report=True)
    scores, statistics = project.scores(), project.json("statistics.json")
    project.configure(
        **small,
        classifiers=[{"name": "Majority", "label": "$M_0$"}],
        noise=[TINY["noise"][0] | {"label": r"$\sigma = 1$"}],
    )
    assert project.jobs() == {"aggregate": 1, "statistics": 1, "report": 1}
    project.run(report=True)
    table = (project.folder / "results/tiny/tables/summary.tex").read_text("utf-8")
    assert "$M_{0}$" in table
    assert r"$\sigma =1$" in table
    assert (project.scores(), project.json("statistics.json")) == (scores, statistics)
