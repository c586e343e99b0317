"""Code as a notebook runs it: in a ``__main__`` that no worker can import."""

CENTROID = """
import functools
import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

KINDS = {"a", "b", "c", "d"}

@functools.cache
def first_axis():
    return 0

def centre(rows):
    return rows.mean(first_axis())

class Centroid(ClassifierMixin, BaseEstimator):
    def __init__(self, power=2, random_state=None):
        self.power, self.random_state = power, random_state

    def fit(self, X, y):
        assert "a" in KINDS and Centroid
        self.classes_ = np.unique(y)
        self.centres_ = np.array([centre(X[y == label]) for label in self.classes_])
        return self

    def predict(self, X):
        distances = (abs(X[:, None] - self.centres_) ** self.power).sum(axis=2)
        return self.classes_[distances.argmin(axis=1)]
"""


def run_cell(text, name="In[1]"):
    names = {"__name__": "__main__", "__file__": name}
    exec(compile(text, name, "exec"), names)
    return names
