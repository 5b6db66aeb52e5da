from typing import Any

import numpy as np


def read_seed(seed: Any) -> int | None:
    """A Python or NumPy integer as a plain `int`, which is all that Gymnasium takes."""
    if seed is None:
        return None
    if isinstance(seed, int | np.integer) and seed >= 0:
        return int(seed)
    raise ValueError(f"A seed is a whole number from 0, not {seed!r}")
