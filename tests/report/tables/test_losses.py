from tests.made_up_results import made_up_results, noise_setting
from tests.report.printed_studies import with_guesser
from twinplane.report.tables.losses import loss_tables
from twinplane.stats.study import analyse_study

NAMES = ["A", "B", "Majority"]


def statistics_with_a_guesser():
    results = made_up_results(5, NAMES, [noise_setting(), noise_setting("gaussian", 0.9, 4)])
    with_guesser(results, 0.95)
    return analyse_study(results)


def test_the_majority_guess_is_not_bold_though_it_loses_least():
    for table in loss_tables(statistics_with_a_guesser(), NAMES):
        [[_, *entries]] = table.rows
        assert entries[2].value < entries[0].value < entries[1].value
        assert [entry.bold for entry in entries] == [True, False, False]


def test_a_relative_loss_ends_at_all_of_the_accuracy():
    statistics = statistics_with_a_guesser()
    wide = [-0.5, 1.839]
    statistics["settings"][1]["losses"]["A"].update(relative_interval=wide, equalised_interval=wide)
    notes = [table.rows[0][1].note for table in loss_tables(statistics, NAMES)]
    assert notes == ["−50.0 to 100.0", "−50.0 to 183.9"]
