"""Compiled products and factorisations, for two layouts of the rows.

The proximal solvers pass over whole rows, kept eight to a tile (``lanes``, ``tiles``,
``threaded_tiles``, ``small_systems``). The hinge solvers also pick single rows and columns out of
plain matrices (``dense``, ``cholesky``). Both use the Gram product of ``tiles``. Each has a
Cholesky, for the reasons that ``benchmarks/arithmetic.py`` gives.
"""
