"""What a script is given, and what it may return."""

from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV

from tests.evaluation.scripts.samples import (
    BY_SIGN,
    SIGNS,
    TEST,
    X,
    Y,
    cases,
    each_language,
    running,
    script,
    source,
    twice,
    write,
)
from twinplane.evaluation.scripts.connection import ScriptError

PARAMS = {
    "c": 2,
    "third": 1 / 3,
    "text": "é'\"); error('x') %d \\n\n",
    "digits": "12",
    "empty": "",
    "yes": True,
    "nothing": None,
    "sizes": [1, 2.5],
    "flags": [True, False],
    "square": [[1, 2], [3, 4]],
    "words": ["a", "b"],
    "mixed": [1, "a", None],
    "none": [],
    "nested": {"k": 3, "a b": {}},
}
EXPECTED = {
    "m": [
        "assert(isa(X_train, 'double') && isa(y_train, 'double') && iscolumn(y_train));",
        "assert(params.c, 2); assert(params.third, 1 / 3); assert(params.digits, '12');",
        """assert(params.text, ['é''"); error(''x'') %d \\n' char(10)]);""",
        "assert(params.empty, ''); assert(params.yes, true); assert(params.nothing, []);",
        "assert(params.sizes, [1 2.5]); assert(params.flags, [true false]);",
        "assert(params.square, [1 2; 3 4]); assert(params.words, {'a', 'b'});",
        "assert(params.mixed, {1, 'a', []}); assert(params.none, []);",
        "assert(params.nested.k, 3); assert(params.nested.('a b'), struct());",
    ],
    "R": [
        "stopifnot(is.double(X_train), is.matrix(X_train), is.double(y_train))",
        """text <- "é'\\"); error('x') %d \\\\n\\n" """,
        "stopifnot(identical(params, list(c = 2, third = 1 / 3, text = text, digits = '12',",
        "  empty = '', yes = TRUE, nothing = NULL, sizes = c(1, 2.5), flags = c(TRUE, FALSE),",
        "  square = rbind(c(1, 2), c(3, 4)), words = c('a', 'b'), mixed = list(1, 'a', NULL),",
        "  none = numeric(), nested = list(k = 3, `a b` = setNames(list(), character())))))",
    ],
    "py": [
        "assert X_train.dtype == float and y_train.dtype == int and y_train.ndim == 1",
        "assert X_train.flags.writeable and X_train.flags.c_contiguous",
        f"assert repr(params) == {repr(PARAMS)!r}",
    ],
}


@each_language
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_parameters_arrive_as_the_languages_own_values(suffix, locale, monkeypatch):
    monkeypatch.setenv("LC_ALL", locale)
    assert twice(script(suffix, *EXPECTED[suffix], BY_SIGN[suffix]), PARAMS) == SIGNS


@pytest.mark.parametrize(
    ("suffix", "body"),
    cases(
        ("m", "labels = y_train; scores = [X_train(:, 1:2), X_test(:, 3)];"),
        ("R", "list(labels = y_train, scores = cbind(X_train[, 1:2], X_test[, 3]))"),
        ("py", "X_train[:, 2] = X_test[:, 2]; return y_train, X_train"),
    ),
)
def test_every_bit_arrives_and_returns_also_when_a_pipe_cannot_hold_all(suffix, body):
    rng = np.random.default_rng(1)
    train, test = rng.normal(size=(2, 30_000, 3)) * 10.0 ** rng.integers(-300, 300, (2, 30_000, 3))
    train[:4, 0] = -0.0, 5e-324, np.inf, np.finfo(float).max
    y = rng.choice(["a", "b", "c"], len(train))
    with running(script(suffix, body)) as model:
        assert (model.fit(train, y).predict(test) == y).all()
        assert model.decision_function(test).tobytes() == np.c_[train[:, :2], test[:, 2]].tobytes()


@pytest.mark.parametrize(
    ("suffix", "body"),
    cases(
        ("m", "labels = [0 1 1 0];"),
        ("m", "labels = int8([0; 1; 1; 0]);"),
        ("m", "labels = sparse([0; 1; 1; 0]);"),
        ("m", "labels = {'0'; '1'; '1'; '0'};"),
        ("m", "labels = [0; 1; 1; 0]; scores = [];"),
        ("R", "factor(c(0, 1, 1, 0), levels = c(1, 0))"),
        ("R", "factor(X_test[, 1] > 0)"),
        ("R", "t(c(0L, 1L, 1L, 0L))"),
        ("R", "data.frame(guess = factor(c(0, 1, 1, 0)))"),
        ("R", "list(labels = c(a = 0, b = 1, c = 1, d = 0))"),
        ("py", "return 0, 1, 1, 0"),
        ("py", "return [[0], [1], [1], [0]], None"),
    ),
)
def test_labels_may_have_any_usual_shape_or_type(suffix, body):
    with running(script(suffix, body)) as model:
        assert model.fit(X, Y).predict(TEST).tolist() == SIGNS
        assert model.decision_function(TEST) is None


@pytest.mark.parametrize(
    ("suffix", "outputs", "body", "has_scores"),
    cases(
        ("m", "varargout", "varargout = {X_test(:, 1) > 0};", False),
        ("m", "varargout", "varargout = {X_test(:, 1) > 0, X_test(:, 1)};", True),
        ("m", "[a, b, unused]", "a = X_test(:, 1) > 0; b = X_test(:, 1)';", True),
    ),
)
def test_outputs_may_be_declared_in_any_way(suffix, outputs, body, has_scores):
    with running(write("rival.m", source(suffix, body).replace("labels", outputs))) as model:
        assert model.fit(X, Y).predict(TEST).tolist() == SIGNS
        assert (model.decision_function(TEST) is not None) == has_scores


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([[-1, -3], [-5, -4], [-9, -2], [0, -1]], [-2, 1, 7, -1]),
        ([[1, 1e-30], [0.25, 0.75], [0, 1], [1, 1e-40]], [1e-30, 0.75, 1, 1e-40]),
    ],
)
def test_two_columns_of_scores_become_one_that_keeps_their_order(scores, expected):
    with running(script("py", f"return {SIGNS}, {scores}")) as model:
        assert model.fit(X, Y).decision_function(TEST).tolist() == expected


@pytest.mark.parametrize(
    ("suffix", "body", "message"),
    cases(
        ("m", "labels = [0; 1];", "returned 2 labels for 4 test rows"),
        ("m", "labels = eye(4);", "returned 4 × 4 labels"),
        ("m", "labels = sign(X_test(:, 1));", "label -1, .* return labels > 0"),
        ("m", "labels = [1; 2; 2; 1];", "label 2, .* return labels - 1"),
        ("m", "labels = [0; NaN; 1; 0];", "label NaN"),
        ("m", "labels = '0110';", "labels must be .* numbers, not this char"),
        ("m", "labels = [0; 1; 1; 0]; scores = struct();", "second output, must be"),
        ("m", "labels = [0; 1; 1; 0]; scores = labels * 1i;", "complex"),
        ("m", "x = 1;", "'labels' undefined"),
        ("R", "c(0, NA, 1, 0)", "label NaN"),
        ("R", "factor(c('ill', 'well', 'ill', 'ill'))", "must be numbers, not 'ill'"),
        ("R", "list(c(0, 1, 1, 0), 1:4)", r"list\(labels = , scores = \)"),
        ("R", "invisible(NULL)", "no labels"),
        ("py", "pass", "no labels"),
        ("py", "return [0, 0.5, 1, 0]", r"label 0\.5"),
        ("py", "return {'labels': 1}", "not this dict"),
        ("py", "return [0, 1, 1, 0], [1, 2]", "2 × 1 scores for 4 test rows and 2 classes"),
        ("py", "return [0, 1, 1, 0], [float('nan')] * 4", "scores that hold NaN"),
    ),
)
def test_a_wrong_result_is_explained(suffix, body, message):
    with running(script(suffix, body)) as model, pytest.raises(ScriptError, match=message):
        model.fit(X, Y).decision_function(TEST)


@pytest.mark.parametrize(
    ("suffix", "body"),
    cases(
        (
            "m",
            "labels = y_train(1:4); scores = [rand, randn, rande + randg(2), randp(1e6)]; "
            "rand('seed', 1); randn('seed', 1);",
        ),
        (
            "R",
            "s <- c(runif(2), rnorm(1), sample(1e6, 1)); RNGkind('Wich', 'Box'); "
            "list(labels = y_train[1:4], scores = s)",
        ),
        (
            "py",
            "import random, numpy; "
            "return y_train[:4], [random.random(), *numpy.random.rand(3) + hash('a') % 9]",
        ),
    ),
)
def test_draws_depend_on_the_seed_and_not_on_earlier_calls(suffix, body):
    def draws(seed):
        with running(script(suffix, body), seed=seed) as model:
            return [model.fit(X, Y).decision_function(TEST) for _ in range(2)]

    first, second = draws(2**32 - 1)
    assert (first == second).all() and (first == draws(2**32 - 1)[0]).all()
    assert (first != draws(5)[0]).all()


def test_a_search_tunes_any_parameter_in_one_interpreter_with_one_call_a_fit():
    name = script(
        "py",
        "import os; open('calls', 'a').write(f'{os.getpid()} ')",
        "assert params['self'] == params['seed'] == 1",
        "return X_test[:, params['a__b']] > 0, X_test[:, params['a__b']]",
    )
    y = (X[:, 1] > 0).astype(int)
    with running(name, {"self": 1, "seed": 1}) as model:
        assert is_classifier(model)
        scoring = ["accuracy", "roc_auc"]
        search = GridSearchCV(model, {"a__b": [0, 1, 2]}, cv=2, scoring=scoring, refit="roc_auc")
        assert search.fit(X, y).best_params_ == {"a__b": 1}
        assert clone(model).get_params() == {"self": 1, "seed": 1}
    calls = Path("calls").read_text().split()
    assert len(calls) == 3 * 2 and len(set(calls)) == 1
    with pytest.raises(ScriptError, match="has ended"):
        search.predict(X)


def test_other_rows_or_parameters_get_a_new_answer():
    with running(script("py", "return X_test[:, 0] > params['cut']"), {"cut": 0}) as model:
        rows = TEST.copy()
        assert model.fit(X, Y).predict(rows).tolist() == SIGNS
        rows *= -1
        assert model.predict(rows).tolist() == [1, 0, 0, 1]
        assert model.set_params(cut=np.float32(2)).predict(rows).tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("suffix", "wait"),
    cases(
        ("m", "pause(0.2); tic;"), ("R", "Sys.sleep(0.2)"), ("py", "__import__('time').sleep(0.2)")
    ),
)
def test_the_time_in_the_script_is_kept(suffix, wait):
    with running(script(suffix, wait, BY_SIGN[suffix])) as model:
        model.fit(X, Y).predict(TEST)
    assert 0.19 < model.seconds_in_script_ < 100
