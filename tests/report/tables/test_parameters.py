from tests.made_up_results import fail, made_up_results, noise_setting
from twinplane.report.tables.parameters import parameters_table

NOISY = "gaussian 20% ×1"


def results_that_chose(clean, noisy):
    """Each gives (eta, nu) by repeat."""
    noise = [noise_setting(), noise_setting("gaussian", 0.2, 1)]
    results = made_up_results(["german"], ["RNPSVM"], noise)
    for cell in results["cells"]:
        eta, nu = (noisy if cell["noise"] == NOISY else clean)[cell["seed"]]
        cell["params"] = {"eta": eta, "nu": nu}
    return results


def texts(table):
    return [[entry.text for entry in row] for row in table.rows]


def test_a_score_is_shown_with_a_choice_of_its_own_fits():
    results = results_that_chose([(0.0625, 4)] * 3, [(1, 2), (8, 0.5), (8, 0.5)])
    table = parameters_table(results)
    assert table.header == ["Noise", "RNPSVM\neta, nu"]
    assert texts(table) == [["clean", "2⁻⁴, 2² (3/3)"], [NOISY, "2³, 2⁻¹ (2/3)"]]
    assert texts(parameters_table(results, noise=NOISY)) == [["german", "2³, 2⁻¹ (2/3)"]]
    assert [(row["Noise"], row["Commonest choice"]) for row in table.records] == [
        ("clean", "eta = 0.0625, nu = 4"),
        (NOISY, "eta = 8, nu = 0.5"),
    ]


def test_a_tie_goes_to_the_earliest_split_that_has_a_score():
    results = results_that_chose([(1, 1)] * 3, [(1, 2), (4, 2), (2, 1)])
    results["cells"].reverse()
    fail(results, seed=0)
    assert texts(parameters_table(results, noise=NOISY)) == [["german", "2², 2¹ (1/2)"]]


def test_classifiers_that_choose_nothing_have_no_column():
    assert parameters_table(made_up_results(2, 3)).header[1:] == ["model0\neta, nu", "model1\nC"]
