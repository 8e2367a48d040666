"""Find the order that best fits pairwise chances of precedence and adjacency."""

import numpy as np

# Ten items never have more than 1,260 distinct states at a step, so that beam prunes none.
EXACT_UP_TO, EXACT_WIDTH = 10, 1260
WIDTH = 100
FLAGS_IN_A_NUMBER = 50  # with room left in 64 bits for the last item


def best_order(penalty: np.ndarray, bonus: np.ndarray) -> list[int]:
    """The order of least cost: exact for up to ten items, by beam search for more.

    An order pays ``penalty[i, j]`` if i comes anywhere before j, and earns ``bonus[i, j]`` if j
    comes straight after i. The cost of finishing an order depends only on the items left and the
    last one placed, so of the beginnings that share those, only the cheapest is kept.

    >>> best_order(np.array([[0, 1, 1], [0, 0, 1], [0, 0, 0]]), np.zeros((3, 3)))
    [2, 1, 0]
    """
    size = len(penalty)
    width = EXACT_WIDTH if size <= EXACT_UP_TO else WIDTH
    orders = np.zeros((1, 0), dtype=int)
    left = np.ones((1, size), dtype=bool)
    costs = np.zeros(1)
    for step in range(size):
        extended = costs[:, None] + left @ penalty.T - (bonus[orders[:, -1]] if step else 0)
        beginning, item = np.nonzero(left)
        # Rounding lets equal costs tie alike on every machine.
        ranking = np.argsort(extended[left].round(9), kind="stable")
        state = _row_numbers(left)[beginning] * size + item
        _, cheapest = np.unique(state[ranking], return_index=True)
        kept = ranking[np.sort(cheapest)[:width]]
        beginning, item = beginning[kept], item[kept]
        orders = np.column_stack([orders[beginning], item])
        left = left[beginning] & (np.arange(size) != item[:, None])
        costs = extended[beginning, item]
    return orders[0].tolist()


def _row_numbers(rows: np.ndarray) -> np.ndarray:
    """A number for each row of flags, the same for equal rows."""
    if rows.shape[1] <= FLAGS_IN_A_NUMBER:
        return rows @ (1 << np.arange(rows.shape[1]))
    packed = np.packbits(rows, axis=1)
    return np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_inverse=True)[1]
