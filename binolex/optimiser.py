"""Adam (Kingma and Ba 2015), for the small networks that are trained in numpy."""

from collections.abc import Sequence

import numpy as np

from binolex.arrays import Floats


class Adam:
    """It changes the arrays in place. `decay` is AdamW's."""

    def __init__(self, arrays: Sequence[Floats], decay: float = 0) -> None:
        self._arrays, self._decay, self._steps = arrays, decay, 0
        self._means = [np.zeros_like(array) for array in arrays]
        self._squares = [np.zeros_like(array) for array in arrays]

    def step(self, gradients: Sequence[Floats], rates: Sequence[float]) -> None:
        self._steps += 1
        rows = zip(self._arrays, gradients, self._means, self._squares, rates, strict=True)
        for array, gradient, mean, square, rate in rows:
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            size = np.sqrt(square / (1 - 0.99**self._steps)) + 1e-8
            array -= rate * (self._decay * array + mean / size)
