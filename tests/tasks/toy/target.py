import numpy as np


class Amounts:
    stratum = "quartile"
    guesser = ".DummyRegressor"

    def strata(self, labels):
        return 4 * labels.argsort().argsort() // len(labels)

    def stratum_name(self, stratum, classes):
        return str(stratum + 1)

    def describe(self, labels, classes):
        return f"Amounts: {labels.min():g} to {labels.max():g}"

    def parameter(self, name, value, classes):
        return value

    def answers(self, model, X, classes):
        return np.asarray(model.predict(X), float), None


TARGET = Amounts()
