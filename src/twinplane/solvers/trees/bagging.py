"""A forest: trees on bootstrap samples, shrunk as far as their out-of-bag votes advise."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from twinplane.solvers.compiled import jit
from twinplane.solvers.threads import in_order
from twinplane.solvers.trees.growth import grow
from twinplane.solvers.trees.shrinkage import shrunk_shares
from twinplane.solvers.trees.tree import Tree


class View(NamedTuple):
    """One form of the training rows. The trees take turns among the views."""

    X: np.ndarray  # float32 in C order
    copies: np.ndarray  # how many rows each stands for; 0 keeps it out of every bag


@dataclass(frozen=True)
class Bags:
    """Grown trees, before the strength of shrinkage is chosen."""

    trees: list[Tree]
    masses: list[np.ndarray]  # for each tree, each node's weight of each class
    votes: np.ndarray  # strengths × rows × classes: the sums of the out-of-bag shares
    voters: np.ndarray  # how many trees left each row out


@dataclass(frozen=True)
class Forest:
    trees: list[Tree]
    shares: list[np.ndarray]  # for each tree, each node's shrunk shares of the classes

    def probabilities(self, views: Sequence[np.ndarray], threads: int) -> np.ndarray:
        rows = np.arange(len(views[0]))
        votes = np.zeros((len(rows), self.shares[0].shape[1]))

        def descend(index: int) -> np.ndarray:
            return self.trees[index].leaves(views[index % len(views)], rows)

        found = in_order(descend, range(len(self.trees)), threads)
        for shares, leaves in zip(self.shares, found, strict=True):
            _add_votes(votes, rows, shares, leaves)
        return votes / votes.sum(axis=1, keepdims=True)


def grow_bags(
    views: Sequence[View],
    y: np.ndarray,
    weights: np.ndarray,
    classes: int,
    seeds: np.ndarray,
    strengths: Sequence[float],
    threads: int,
) -> Bags:
    """A tree for each seed. ``weights`` are those of one copy of each row."""
    width = views[0].X.shape[1]
    alone = round(math.sqrt(width))
    together = min(width, round(1.5 * math.sqrt(width)))

    def grow_one(index: int) -> tuple[Tree, np.ndarray, np.ndarray, np.ndarray]:
        X, copies = views[index % len(views)]
        rng = np.random.default_rng(seeds[index])
        counts, left_out = draw_bag(copies, rng)
        grown = grow(X, y, counts * weights, np.flatnonzero(counts), classes, alone, together, rng)
        *arrays, masses = (part.copy() for part in grown)  # copies free the room that was not used
        tree = Tree(*arrays)
        return tree, masses, left_out, tree.leaves(X, left_out)

    bags = Bags([], [], np.zeros((len(strengths), len(y), classes)), np.zeros(len(y), int))
    for tree, masses, left_out, leaves in in_order(grow_one, range(len(seeds)), threads):
        bags.trees.append(tree)
        bags.masses.append(masses)
        bags.voters[left_out] += 1
        for votes, strength in zip(bags.votes, strengths, strict=True):
            _add_votes(votes, left_out, shrunk_shares(tree.rights, masses, strength), leaves)
    return bags


def draw_bag(copies: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """How often each row is drawn, and which rows are out of the bag.

    Every copy is drawn a Poisson(1) number of times (Oza and Russell 2001). A row is out of the bag
    if its first copy is, as a new row may equal a training row too.
    """
    counts = rng.poisson(1.0, len(copies)) * (copies > 0)
    left_out = np.flatnonzero(counts == 0)
    if len(repeated := np.flatnonzero(copies > 1)):
        counts[repeated] += rng.poisson(copies[repeated] - 1)
    if not counts.any():  # which happens to a table of very few rows
        return copies, np.flatnonzero(copies == 0)
    return counts, left_out


def shrink(bags: Bags, strength: float) -> Forest:
    """The shares take the place of ``bags.masses``, to spare the memory."""
    for tree, masses in zip(bags.trees, bags.masses, strict=True):
        masses[:] = shrunk_shares(tree.rights, masses, strength)
    return Forest(bags.trees, bags.masses)


@jit
def _add_votes(votes: np.ndarray, rows: np.ndarray, shares: np.ndarray, leaves: np.ndarray) -> None:
    for i in range(len(rows)):
        for k in range(votes.shape[1]):
            votes[rows[i], k] += shares[leaves[i], k]
