"""The probability with which each training clip is sampled."""

import numpy as np

from kinesic.models.pretrained.recipes.clip_bank import FRAME_RATE_HZ, ClipBank
from kinesic.sensors.arrays import Floats

# Of the crops, this share shows a label, and of those this share is drawn if the label can be.
_LABELLED_SHARE, _DRAWN_SHARE = 0.6, 0.45
_DRAWN_BACKGROUND_SHARE = 0.17
# The labels that are harder to tell from other movements are shown more often.
_LABEL_WEIGHTS = {"punch": 1.5, "throw": 1.5, "wave": 1.5, "squat": 1.3, "jump": 0.6}
_LABEL_WEIGHTS |= {
    "kick": 1.3,
    "stand_up": 0.6,
    "sit_down": 0.8,
    "swipe_left": 1.2,
    "swipe_right": 1.2,
}
# People are side-on in the first two, and badly tracked. The third has many small classes.
_SOURCE_WEIGHTS = {"nw-ucla": 0.5, "sbu": 0.5, "accad": 0.4}
# At their peak, G3D's punches look like any hand that is quickly raised.
_GROUP_WEIGHTS = {"punch in g3d": 0.4}


def clip_chances(bank: ClipBank) -> Floats:
    """The probability of sampling each clip of the bank.

    Each label gets its share, and within that each data set gets about the same. In the background,
    each class counts by the root of its length.
    """
    groups = [
        f"{label} in {source}" if label else str(number)
        for label, source, number in zip(bank.labels, bank.sources, bank.classes, strict=True)
    ]
    numbers = np.unique(groups, return_inverse=True)[1]
    lengths = bank.lasts - bank.firsts + 2 * FRAME_RATE_HZ
    powers = [0.8 if label else 0.5 for label in bank.labels]
    chances = lengths / np.bincount(numbers, lengths)[numbers] ** powers
    chances *= [_SOURCE_WEIGHTS.get(source, 1) for source in bank.sources]
    chances *= [_GROUP_WEIGHTS.get(group, 1) for group in groups]

    weights = {label: _LABEL_WEIGHTS.get(label, 1) for label in bank.labels if label}
    shares = {label: _LABELLED_SHARE * x / sum(weights.values()) for label, x in weights.items()}
    is_drawn = np.array(bank.sources) == "drawn"
    for label, share in (*shares.items(), (None, 1 - _LABELLED_SHARE)):
        among = np.array([other == label for other in bank.labels])
        drawn_share = _DRAWN_SHARE if label else _DRAWN_BACKGROUND_SHARE
        drawn, real = among & is_drawn, among & ~is_drawn
        chances[drawn] *= drawn_share / (chances[drawn].sum() or 1)
        chances[real] *= (1 - drawn_share) / (chances[real].sum() or 1)
        chances[among] *= share / (chances[among].sum() or 1)
    return np.asarray(chances / chances.sum())
