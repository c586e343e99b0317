import numpy as np
import pytest
from scipy import sparse

from reference.hinge_qp import stated_problem
from tests.models.samples import planes
from twinplane import NPSVM

pytestmark = pytest.mark.usefixtures("unstandardised")


@pytest.mark.parametrize("epsilon", [0, 0.1])
def test_wide_rows_that_a_plane_can_fit_exactly_do_not_stall_it(epsilon):
    y = np.arange(20) % 2
    X = np.random.default_rng(5).normal(size=(20, 45)) + y[:, None]
    model = NPSVM(32, epsilon=epsilon, max_iter=2000).fit(sparse.csr_array(X), y)
    assert model.converged_
    for k, z in enumerate(planes(model)):
        problem = stated_problem(model, X, y, k)
        assert problem.objective(z) <= (1 + 1e-3) * problem.optimum()
