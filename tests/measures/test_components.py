import numpy as np
import pytest

from skoscope.measures.components import components, members


@pytest.mark.parametrize("strong", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_nodes_share_a_component_if_each_reaches_the_other(seed, strong):
    count = 12
    one, other = np.random.default_rng(seed).integers(count, size=(2, seed))
    reaches = np.eye(count, dtype=bool)
    reaches[one, other] = True
    if not strong:
        reaches[other, one] = True
    reaches = np.linalg.matrix_power(reaches, count)

    numbers = components(one, other, count, strong=strong)

    assert ((numbers[:, None] == numbers) == (reaches & reaches.T)).all()
    rows = members(numbers)
    assert sorted(rows[row].tolist() for row in range(len(rows))) == sorted(
        map(list, {tuple(np.flatnonzero(row)) for row in reaches & reaches.T})
    )
