import numpy as np
import pytest

from kinesic.sensors.layouts import AZURE, KINECT_V1, KINECT_V2, OPENNI


@pytest.mark.parametrize(
    ("layout", "count", "sources"),
    [
        (KINECT_V1, 20, list(range(20))),
        (KINECT_V2, 25, [0, 1, 20, *range(3, 20)]),
        (AZURE, 32, [0, 1, 7.5, 26, 5, 6, 7, 8, 12, 13, 14, 15, *range(18, 26)]),
        (OPENNI, 15, [10.5, 2, 1, 0, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11, 12, 13, 14, 14]),
    ],
)
def test_each_common_joint_comes_from_the_right_one(layout, count, sources):
    numbered = np.repeat(np.arange(count, dtype=float)[:, None], 3, axis=1)
    assert len(layout) == count
    assert layout.to_common(numbered)[:, 0].tolist() == sources
