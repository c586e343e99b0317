import re

from tests.made_up_results import fail, made_up_results, noise_setting
from twinplane.report.prose.words import score_format
from twinplane.report.tables.study import published_table
from twinplane.report.tables.table import to_markdown
from twinplane.report.tables.times import times_table
from twinplane.report.view import View
from twinplane.stats.study import analyse_study


def test_the_published_table_stands_beside_ours():
    noise = [noise_setting("gaussian", 0.2, 1)]
    results = made_up_results(
        ["pima", "bupa"], ["RNPSVM", "RPTSVM"], noise, published="rnpsvm-2019"
    )
    statistics = analyse_study(results)
    view = View(statistics["settings"][0], score_format("accuracy"), noise="gaussian")
    published = view.comparison["published"]
    text = to_markdown(published_table(view, published))
    ours = statistics["settings"][0]["scores"]["pima"]["RNPSVM"]["mean"]
    assert "Table 4 of Chen et al. (2019)" in text
    both = rf"\| pima \| ours \| \**{100 * ours:.2f} ± .*\n\|  \| paper \| \*\*70.66 ± 3.28\*\* \|"
    assert re.search(both, text)


def test_the_times_have_a_table_of_their_own():
    table = times_table(made_up_results(2, ["A", "B"]), ["A", "B"])
    assert "| data1 | 0.00010 | 0.00020 |" in to_markdown(table)


def test_the_times_keep_sizes_apart_and_a_model_that_ran_out_of_time():
    results = made_up_results(1, ["A", "B"], [noise_setting(), noise_setting("drop-rows", 0.5)])
    fail(results, "Passed the time limit", classifier="B", noise="clean")
    text = to_markdown(times_table(results, ["A", "B"]))
    assert "| data0 | all rows | 0.00010 | 3 of 3 unfinished |" in text
    assert "| data0 | drop-rows 50% | 0.00010 | 0.00020 |" in text
