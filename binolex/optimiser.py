"""Adam (Kingma and Ba 2015), for the small networks that are trained in numpy."""

from collections.abc import Sequence

import numpy as np

from binolex.arrays import Floats


class Adam:
    """It changes the arrays in place, and uses up the gradients. `decay` is AdamW's."""

    def __init__(self, arrays: Sequence[Floats], decay: float = 0) -> None:
        self._arrays, self._decay, self._steps = arrays, decay, 0
        self._means = [np.zeros_like(array) for array in arrays]
        self._squares = [np.zeros_like(array) for array in arrays]

    def step(self, gradients: Sequence[Floats], rates: Sequence[float]) -> None:
        self._steps += 1
        unbiased = (1 - 0.99**self._steps) ** 0.5
        rows = zip(self._arrays, gradients, self._means, self._squares, rates, strict=True)
        # In place, since new arrays would cost more than the arithmetic does.
        for array, gradient, mean, square, rate in rows:
            mean *= 0.9
            mean += gradient  # ten times the mean
            square *= 0.99
            square += np.square(gradient, out=gradient)  # and a hundred times the mean square
            size = np.sqrt(square, out=gradient)
            size += 1e-7 * unbiased
            change = np.divide(mean, size, out=gradient)
            change *= rate * unbiased
            if self._decay:
                array *= 1 - rate * self._decay
            array -= change
