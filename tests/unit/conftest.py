import pytest
from hypothesis import settings

from helpers import ConfusionMatrix

# The same examples on every run, and no time limit that a busy machine could trip.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def people():
    """The 26 people of chapter 1."""
    return ConfusionMatrix([[20, 3], [2, 1]], ["healthy", "sick"])


@pytest.fixture
def flowers():
    """The 45 flowers of chapter 4."""
    cells = [[16, 0, 0], [0, 17, 1], [0, 0, 11]]
    return ConfusionMatrix(cells, ["setosa", "versicolor", "virginica"])
