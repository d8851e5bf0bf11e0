"""Seeded tables whose labels follow a MaxEnt model."""

import numpy as np
import pandas as pd

from helpers.maxent.selection import Examples


def simulated(seed, rows, attributes, values, classes, signal=2):
    random = np.random.RandomState(seed)
    table = random.randint(values, size=(rows, attributes))
    votes = sum(random.randn(values, classes)[column] for column in table.T)
    labels = (signal * votes / attributes**0.5 + random.gumbel(size=votes.shape)).argmax(axis=1)
    return Examples(pd.DataFrame(table).astype("category"), pd.Series(labels).astype("category"))
