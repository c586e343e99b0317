import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from twinplane.solvers.arithmetic import portable

# One-hot columns, wrong labels and large penalties: planes collapse, and rounding decides where.
RNPSVM_PLANES = """
import numpy as np
from twinplane import RNPSVM
random = np.random.default_rng(0)
X = np.c_[random.normal(size=(400, 6)), np.eye(5)[random.integers(5, size=400)]]
y = (X[:, 0] + 2 * random.normal(size=400) > 0).astype(int)
for nu, eta in [(1, 0), (4, 0), (16, 0), (4, 16), (16, 32), (1, 1)]:
    print(RNPSVM(nu, eta).fit(X, y).coef_.tobytes().hex())
"""
L1NPSVM_PLANES = """
from sklearn.datasets import load_breast_cancer
from twinplane import L1NPSVM
X, y = load_breast_cancer(return_X_y=True)
print(L1NPSVM(0.05).fit((X - X.mean(0)) / X.std(0), y).coef_.tobytes().hex())
"""


@given(st.integers(1, 30), st.integers(1, 40), st.integers(0, 100))
def test_eigenvalues_and_vectors_are_lapacks(size, rank, seed):
    factor = np.random.default_rng(seed).normal(size=(size, rank)).round()
    values, vectors = portable.eigh(matrix := factor @ factor.T)
    assert values == pytest.approx(np.linalg.eigvalsh(matrix), abs=1e-10)
    np.testing.assert_allclose(matrix @ vectors, vectors * values, atol=1e-10)
    np.testing.assert_allclose(vectors.T @ vectors, np.eye(size), atol=1e-12)


def test_orthonormal_columns_span_the_same_space():
    columns = np.random.default_rng(0).normal(size=(9, 4)) * np.logspace(-6, 2, 9)[:, None]
    ours, theirs = portable.orthonormal(columns), np.linalg.qr(columns)[0]
    np.testing.assert_allclose(ours @ ours.T, theirs @ theirs.T, atol=1e-9)


def printed_under(code, **settings):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=os.environ | settings, text=True)


def test_rnpsvm_finds_the_same_bits_under_two_blas_kernels(capsys):
    exec(RNPSVM_PLANES, {})
    assert capsys.readouterr().out == printed_under(RNPSVM_PLANES, OPENBLAS_CORETYPE="Nehalem")


@pytest.mark.suite
def test_l1npsvm_compiled_for_a_plain_processor_finds_the_same_bits(capsys):
    exec(L1NPSVM_PLANES, {})
    plain = {"NUMBA_CPU_NAME": "generic", "OPENBLAS_CORETYPE": "Nehalem"}
    assert capsys.readouterr().out == printed_under(L1NPSVM_PLANES, **plain)
