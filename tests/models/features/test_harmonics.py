import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import sph_harm_y

from kinesic.models.features.harmonics import (
    DEGREES_AND_ORDERS,
    MODIFIED,
    HarmonicFeatures,
    harmonics,
)
from kinesic.models.tracking.skeleton import Pose
from kinesic.sensors.layouts import Joint
from tests.factories import STANDING

polars, azimuths = st.floats(0, np.pi), st.floats(0, 2 * np.pi)


def direction(polar, azimuth):
    return np.array(
        [np.sin(polar) * np.cos(azimuth), np.sin(polar) * np.sin(azimuth), np.cos(polar)]
    )


def scipy_real(degree, order, polar, azimuth):
    value = sph_harm_y(degree, abs(order), polar, azimuth)
    if order == 0:
        return value.real
    return np.sqrt(2) * (-1) ** order * (value.real if order > 0 else value.imag)


@given(polars, azimuths)
def test_harmonics_agree_with_scipy(polar, azimuth):
    expected = [scipy_real(*index, polar, azimuth) for index in DEGREES_AND_ORDERS]
    np.testing.assert_allclose(harmonics(direction(polar, azimuth)), expected, atol=1e-12)


@given(polars, azimuths)
def test_the_modified_harmonic_is_the_papers_equation_12(polar, azimuth):
    scale, legendre = np.sqrt(5 / (4 * np.pi * 24)), 3 * np.sin(polar) ** 2
    expected = np.sqrt(2) * scale * (2 * np.cos(azimuth) ** 2 - 1) * legendre
    np.testing.assert_allclose(harmonics(direction(polar, azimuth))[MODIFIED], expected, atol=1e-12)


def test_a_velocity_is_weighted_by_its_speed_and_rest_gives_nothing():
    features = HarmonicFeatures(directions=(), movers=(Joint.WRIST_RIGHT,), softness=0)
    velocities = np.zeros((2, 20, 3))
    velocities[1, Joint.WRIST_RIGHT] = (0, 1.5, 0)
    resting, rising = features(Pose(np.array([STANDING] * 2), velocities))
    assert not resting.any()
    np.testing.assert_allclose(rising, np.log(4) * np.append(harmonics(np.eye(3)[1]), 1))
