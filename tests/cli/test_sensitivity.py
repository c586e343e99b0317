import pytest
from PIL import Image

from tests.made_up_results import fail, made_up_results, noise_setting
from twinplane.cli import main
from twinplane.report.figures.one_sensitivity import sensitivity_plot
from twinplane.results.storage import save_results

NOISY = "gaussian 20% ×1"


@pytest.fixture
def results():
    noise = [noise_setting(), noise_setting("gaussian", 0.2, 1)]
    results = made_up_results(["pima", "bupa"], ["Two", "One", "Untuned"], noise, repeats=2)
    del results["format_version"]
    fail(results, classifier="One", dataset="bupa")
    return results


@pytest.fixture
def sensitivity(results, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save_results(tmp_path / "results" / "mine", results)
    return lambda *words: (main(["sensitivity", *words]), "".join(capsys.readouterr()))


def test_it_draws_the_scores_of_that_dataset_and_noise_alone(results):
    mapped, line = sensitivity_plot(results, "pima", NOISY, []).draw().axes
    first, second = (
        cell["grid_scores"]
        for cell in results["cells"]
        if (cell["dataset"], cell["noise"], cell["classifier"]) == ("pima", NOISY, "One")
    )
    means = [50 * (a + b) for a, b in zip(first, second, strict=True)]
    assert line.lines[0].get_ydata() == pytest.approx(means)
    assert mapped.collections[0].colorbar.ax.get_ylabel() == line.get_ylabel() == "Accuracy (%)"


@pytest.mark.parametrize(("folder", "noise"), [("results/mine", "2"), (".", "gaussian 20% x1")])
def test_one_classifier_is_a_column_wide(sensitivity, folder, noise):
    options = ["--dataset", "pima", "--noise", noise, "--classifier", "One", "--out", "new/f.png"]
    code, said = sensitivity(folder, *options)
    assert code == 0
    assert f"on pima ({NOISY}), averaged over 2 splits" in said
    with Image.open("new/f.png") as image:
        assert image.width / image.info["dpi"][0] == pytest.approx(3.3, abs=0.01)


@pytest.mark.parametrize(("name", "start"), [("f.PDF", b"%PDF"), ("f.svg", b"<?xml")])
def test_the_suffix_chooses_the_format(sensitivity, tmp_path, name, start):
    assert sensitivity(".", "--dataset", "bupa", "--noise", "clean", "--out", name)[0] == 0
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("elsewhere", "has no finished study"),
        (". --noise 1", "Say which with --dataset. Choose from: pima, bupa."),
        (". --dataset pina --noise 1", "Did you mean 'pima'?"),
        (". --dataset pima --noise 3", f"The study has 1 (clean) and 2 ({NOISY})."),
        (". --dataset pima --noise 1 --classifier Tow", "There is no classifier 'Tow'"),
        (". --dataset pima --noise 1 --classifier Untuned", "has no `grid`"),
        (". --dataset bupa --noise 1 --classifier One", "See the report's failures"),
        (". --dataset pima --noise 1 --out f.doc", "ends in .pdf, .png or .svg"),
    ],
)
def test_bad_input_is_explained(sensitivity, tmp_path, options, message):
    code, said = sensitivity("--out", "f.pdf", *options.split())
    assert code == 1
    assert message in said
    assert not list(tmp_path.glob("f.*"))


def test_damaged_results_are_explained(sensitivity, tmp_path):
    (tmp_path / "results" / "mine" / "results.json").write_text("{")
    code, said = sensitivity(".", "--out", "f.pdf")
    assert code == 1
    assert "results.json is damaged. Run the study again." in said
