import numpy as np

from twinplane.data.inference.numerals import read_numbers


class NumberColumn:
    holds = "amounts"

    def read(self, cells, name, options):
        return read_numbers(cells.columns[name], ".").under(".")

    def without_rare(self, cells, name, values):
        return values

    def check_splittable(self, cells, name, values, groups):
        pass

    def labels_and_classes(self, values):
        return np.asarray(values, float), []

    def relabels(self, column, labels):
        return False

    def warnings(self, features, labels, name):
        return []


COLUMN = NumberColumn()
