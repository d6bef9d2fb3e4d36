"""The grid and the tree against trying all pairs."""

import numpy as np
import pytest

from motefx.engine.behaviors import neighbors


class Crowd:
    def __init__(self, random, count, spread):
        self.position = np.float32(random.integers(-spread, spread + 1, (2, count)))
        self.owner = random.integers(0, 3, count, np.int32)

    def __len__(self):
        return len(self.owner)


@pytest.mark.parametrize("most_pairs", [0, 2**21], ids=["tree", "grid"])
@pytest.mark.parametrize("spread", [0, 8, 5000])
@pytest.mark.parametrize("counts", [(0, 9), (9, 0), (1, 1), (40, 301), (301, 17)])
def test_they_agree_with_all_pairs(monkeypatch, most_pairs, spread, counts):
    monkeypatch.setattr(neighbors, "_MOST_PAIRS", most_pairs)
    random = np.random.default_rng(spread)
    seekers, targets = (Crowd(random, count, spread) for count in counts)
    # Whole numbers, so that many targets lie exactly at the reach.
    reach, amount = np.float32(random.integers(0, spread + 1, counts[0])), random.random(counts[0])
    gaps = np.hypot(*(seekers.position[..., None] - targets.position[:, None]).astype(float))
    gaps[(gaps > reach[:, None]) | (seekers.owner[:, None] != targets.owner)] = np.inf

    total = neighbors.sum_within(seekers, targets, reach, amount)
    assert total == pytest.approx(amount @ np.isfinite(gaps), abs=1e-9)
    found, way = neighbors.nearest_within(seekers, targets, reach)
    least = gaps.min(1, initial=np.inf)
    assert found.tolist() == np.flatnonzero(least < np.inf).tolist()
    assert np.hypot(*way) == pytest.approx(least[found])
