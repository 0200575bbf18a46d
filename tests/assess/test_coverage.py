"""The quick part of the grid in simulations.py. `make bench` runs the whole of it."""

import pytest

from tests.assess.simulations import LEAST_COVERAGE, MOST_FALSE_FINDINGS, WORLDS, World, simulate


@pytest.mark.slow
@pytest.mark.parametrize("world", [w for w in WORLDS if w.quick], ids=lambda world: world.name)
def test_intervals_cover_and_equal_models_seldom_differ(world):
    coverage, false, withheld = simulate(world, 300)
    assert min(coverage.values()) >= LEAST_COVERAGE, coverage
    assert max(false.values()) <= MOST_FALSE_FINDINGS, false
    assert withheld < 0.05


def test_the_simulation_would_notice_if_groups_were_ignored(monkeypatch):
    sample = World.sample

    def without_groups(world, random):
        cases = sample(world, random)
        return type(cases)(**vars(cases) | {"groups": None})

    monkeypatch.setattr(World, "sample", without_groups)
    coverage, false, _ = simulate(World("", 50, 20, 0.3), 60)
    assert coverage["accuracy"] < 0.75 and false["accuracy"] > 0.25
