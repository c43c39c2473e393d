"""Choose the pictures in which people are looked for."""

from math import inf

# The models take fifteen poses a second, so more would only cost time.
_PICTURE_GAP_S = 1 / 15


class Pace:
    """Picks about fifteen of each second's pictures, as evenly as they allow."""

    def __init__(self) -> None:
        self._due_s = -inf

    def takes(self, time_s: float) -> bool:
        if time_s < self._due_s - _PICTURE_GAP_S / 4:
            return False
        self._due_s = max(self._due_s, time_s - _PICTURE_GAP_S / 2) + _PICTURE_GAP_S
        return True
