"""Each hinge model solves the problem that it states."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from reference.hinge_qp import fitted_solution, relative_gaps, stated_problem
from twinplane import IFTSVM, NPSVM, RPTSVM, SNPSVM, SRSVM, STWSVM, TBSVM, TWSVM, PinTSVM
from twinplane.fingerprint import fingerprint
from twinplane.models.base import TwoClasses

MODELS = [RPTSVM, TWSVM, TBSVM, STWSVM, NPSVM, SNPSVM, SRSVM, PinTSVM, IFTSVM]
SPARSE_MODELS = [NPSVM, SNPSVM, SRSVM]
GAPS = {"auto": 1e-6, "interior-point": 1e-6, "admm": 1e-3}

pytestmark = [
    pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning"),
    pytest.mark.usefixtures("unstandardised"),
]


def table(kind="plain", seed=0, rows=80, columns=4):
    random = np.random.default_rng(seed)
    y = (np.arange(rows) % 3 == 0).astype(int)
    noise = random.normal(size=(rows, 2 * rows if kind == "wide" else columns))
    X = noise + y[:, None]
    variants = {
        "uninformative": noise,
        "separable": X + 8 * y[:, None],
        "discrete": np.sign(X),
        "constant column": np.c_[X, np.full(rows, 3.3)],
        "repeated columns": np.c_[X, X],
        "one-hot": np.c_[X, np.eye(3)[random.integers(3, size=rows)]],
        "uneven scales": X * np.logspace(-2, 3, X.shape[1]),
        "far from zero": X + 100,
    }
    assert kind in ("plain", "wide", *variants)
    return variants.get(kind, X), y


KINDS = [
    "plain",
    "uninformative",
    "separable",
    "discrete",
    "constant column",
    "repeated columns",
    "one-hot",
    "uneven scales",
    "far from zero",
]


@pytest.mark.parametrize("solver", GAPS)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("model", MODELS)
def test_reaches_clarabels_optimum(model, kind, solver):
    X, y = table(kind)
    for C in (2**-5, 2**5):
        assert max(relative_gaps(model(C, solver=solver).fit(X, y), X, y)) < GAPS[solver]


@pytest.mark.parametrize("solver", GAPS)
@pytest.mark.parametrize("model", [model for model in MODELS if model is not TWSVM])
def test_reaches_the_optimum_with_more_columns_than_rows(model, solver):
    X, y = table("wide", rows=20)
    assert max(relative_gaps(model(solver=solver).fit(X, y), X, y)) < GAPS[solver]


@settings(max_examples=60)
@given(
    model=st.sampled_from(MODELS),
    solver=st.sampled_from(list(GAPS)),
    kind=st.sampled_from(KINDS),
    seed=st.integers(0, 1000),
    rows=st.integers(40, 120),
    powers=st.lists(st.integers(-5, 5), min_size=7, max_size=7),
    epsilon=st.sampled_from([0, 0.1, 0.5]),
    structure=st.sampled_from(["both", "own"]),
)
def test_every_parameter_enters_the_problem(
    model, solver, kind, seed, rows, powers, epsilon, structure
):
    X, y = table(kind, seed, rows)
    a, b, c, d, alpha, lam, weight = (2.0**power for power in powers)
    drawn = {"C": a if model is SRSVM else (a, b), "C_own": [c, d], "alpha": alpha, "lam": lam}
    drawn |= {"epsilon": epsilon, "structure": structure, "n_clusters": 1 + seed % 4}
    drawn |= {"tau": epsilon * 2, "radius": (1 + seed % 3) / 2}
    params = {name: value for name, value in drawn.items() if name in model().get_params()}
    fitted = model(**params, solver=solver, class_weight={0: 1, 1: weight}).fit(X, y)
    assert max(relative_gaps(fitted, X, y, (1.0, weight))) < GAPS[solver]


def test_snpsvm_without_structure_is_npsvm():
    X, y = table()
    structural, plain = SNPSVM(2, lam=0).fit(X, y), NPSVM(2).fit(X, y)
    np.testing.assert_array_equal(structural.coef_, plain.coef_)
    np.testing.assert_array_equal(structural.intercept_, plain.intercept_)
    assert not np.allclose(SNPSVM(2, lam=8).fit(X, y).coef_, plain.coef_, atol=1e-2)


@pytest.mark.parametrize("C", [1e-3, 0.1, 1, 30])
def test_srsvm_without_structure_is_svc(C):
    # With equal classes and a small C a whole range of biases is optimal: both take its middle.
    y = np.arange(60) % 2
    X = np.random.default_rng(0).normal(size=(60, 3)) + y[:, None]
    ours, theirs = SRSVM(C, lam=0).fit(X, y), SVC(C=C, kernel="linear", tol=1e-9).fit(X, y)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-4)
    np.testing.assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-4)


def test_rptsvms_planes_pass_through_the_class_means():
    X, y = table()
    model = RPTSVM().fit(X, y)
    means = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
    np.testing.assert_allclose((model.coef_ * means).sum(axis=1), -model.intercept_)


@pytest.mark.parametrize("solver", ["auto", "interior-point"])
def test_a_plane_that_is_only_a_bias_has_no_rounding_noise_in_w(solver):
    X, y = table("uninformative", rows=300, columns=2)
    model = NPSVM(solver=solver).fit(X, y)
    assert not model.coef_.any()
    np.testing.assert_allclose(model.intercept_, [-0.1, -1])


@pytest.mark.parametrize("kind", ["plain", "uninformative", "discrete", "one-hot"])
@pytest.mark.parametrize("model", MODELS)
def test_warm_starts_give_the_planes_of_separate_fits(model, kind):
    X, y = table(kind, rows=90)
    second = next((name for name in ("lam", "alpha") if hasattr(model(), name)), "C")
    powers = [8.0, 2**-5, 32.0, 0.25]
    candidates = [model(**{"C": C, second: other}) for C in powers for other in powers]
    if hasattr(model(), "epsilon"):
        candidates += [model(epsilon=0), model(epsilon=0.3, C_own=(2, 3))]
    for candidate, warm in zip(
        candidates, model.solve_planes(TwoClasses(X, y), candidates), strict=True
    ):
        candidate.fit(X, y)
        np.testing.assert_allclose(warm.z, np.c_[candidate.coef_, candidate.intercept_], rtol=1e-9)


@pytest.mark.parametrize("solver", GAPS)
@pytest.mark.parametrize("epsilon", [1, 2])
def test_a_band_wide_enough_for_both_classes_costs_nothing(solver, epsilon):
    X, y = table()
    model = NPSVM(epsilon=epsilon, solver=solver).fit(X, y)
    assert stated_problem(model, X, y, 0).objective(fitted_solution(model, 0)) < 1e-9


@pytest.mark.parametrize("solver", ["auto", "interior-point"])
@pytest.mark.parametrize("model", MODELS)
def test_huge_repeated_columns_do_not_round_the_ridge_away(model, solver):
    X, y = table("separable")
    X = 1e9 * np.c_[X, X]
    assert model(solver=solver).fit(X, y).score(X, y) == 1


@pytest.mark.parametrize("solver", GAPS)
@pytest.mark.parametrize("model", MODELS)
def test_warns_when_stopped_early(model, solver):
    with pytest.warns(ConvergenceWarning):
        fitted = model(solver=solver, max_iter=1).fit(*table())
    assert fitted.n_iter_ == 1


def test_tol_tightens_admm():
    X, y = table()
    assert max(relative_gaps(SNPSVM(solver="admm", tol=1e-7).fit(X, y), X, y)) < 1e-7


@pytest.mark.parametrize(
    "params",
    [
        {"C": 0},
        {"C": (1, 2, 3)},
        {"C": np.array(1.0)},
        {"C_own": (1, -1)},
        {"epsilon": -0.1},
        {"lam": -1},
        {"n_clusters": 0},
        {"structure": "other"},
        {"solver": "newton"},
        {"tol": 0},
        {"max_iter": 0},
    ],
    ids=str,
)
def test_a_bad_parameter_is_named(params):
    with pytest.raises(ValueError, match=next(iter(params))):
        SNPSVM(**params).fit(*table())


def sparse_table(rows, columns, entries):
    random = np.random.default_rng(0)
    X = sparse.random_array(
        (rows, columns), density=entries / columns, random_state=random, format="csr"
    )
    scores = X @ random.normal(size=columns)
    return X, (scores > np.median(scores)).astype(int)


@pytest.mark.parametrize("shape", [(150, 20), (60, 100)])
@pytest.mark.parametrize(
    "model", [NPSVM(4), SNPSVM(lam=8), SNPSVM(structure="own"), SRSVM(0.25, lam=8)], ids=str
)
def test_sparse_input_reaches_the_dense_optimum(model, shape):
    X, y = sparse_table(*shape, entries=5)
    assert max(relative_gaps(model.fit(X, y), X.toarray(), y)) < 1e-3


@pytest.mark.parametrize("model", SPARSE_MODELS)
def test_sparse_input_is_never_made_dense(model):
    X, y = sparse_table(400, 300_000, entries=20)
    tracemalloc.start()
    fitted = model().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.1 * 8 * 400 * 300_000
    assert fitted.score(X, y) > 0.95


def test_the_interior_point_refuses_sparse_input():
    with pytest.raises(ValueError, match="needs dense input"):
        NPSVM(solver="interior-point").fit(*sparse_table(20, 10, entries=3))


@pytest.mark.parametrize("shape", [(70_000, 4), (1500, 100), (150, 900)], ids=str)
@pytest.mark.parametrize("model", [RPTSVM(), SNPSVM(), NPSVM(solver="admm", tol=0.05)], ids=str)
def test_a_fit_does_not_depend_on_the_threads(model, shape):
    X, y = table("plain", 0, *shape)
    planes = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            planes.append(np.c_[model.fit(X, y).coef_, model.intercept_])
    np.testing.assert_array_equal(*planes)


def test_models_without_structure_do_not_import_the_clustering():
    plain = (model.__module__ for model in (NPSVM, RPTSVM, TBSVM, TWSVM))
    assert "twinplane.solvers.ward" not in fingerprint(*plain).modules
    assert "twinplane.solvers.ward" in fingerprint(SNPSVM.__module__).modules
