"""Transforms of a motion, which imitate other performers, sensors and rooms."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from kinesic.models.takes.spans import actions_in
from kinesic.models.tracking.room import NEARLY_LEVEL_COSINE
from kinesic.models.tracking.skeleton import BONE, OTHER_SIDE, hip_centre, measure, norms, unit
from kinesic.sensors.arrays import Floats
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion

J = Joint
_LIMB_ROOTS = (J.SHOULDER_LEFT, J.SHOULDER_RIGHT, J.HIP_LEFT, J.HIP_RIGHT)
# The joint at which each upper arm, forearm, thigh and shin starts.
_BONE_STARTS = np.array([root + step for root in _LIMB_ROOTS for step in (0, 1)])
# `(joints, bones)`: 1 if the joint is further down the bone's limb. Each limb has four joints.
_IS_MOVED_BY_BONE = np.array(
    [[start < joint and start // 4 == joint // 4 for start in _BONE_STARTS] for joint in Joint],
    float,
)
LEGS = [*range(J.KNEE_LEFT, J.FOOT_LEFT + 1), *range(J.KNEE_RIGHT, J.FOOT_RIGHT + 1)]
_OPPOSITES = {
    case(word): case(other)
    for pair in (("left", "right"), ("clockwise", "anticlockwise"))
    for word, other in (pair, pair[::-1])
    for case in (str.lower, str.title, str.upper)
}
_SIDE_WORD = re.compile(
    r"(?<![A-Za-z])(left|right|(anti)?clockwise|LEFT|RIGHT)(?![a-z])|(Left|Right)(?![a-z])"
)


def mirrored(motion: Motion) -> Motion:
    """Swap a motion's left and right. The labels keep their names."""
    return replace(motion, joints=motion.joints[:, OTHER_SIDE] * (-1, 1, 1))


def backwards(motion: Motion) -> Motion:
    sum_s = float(motion.times_s[0] + motion.times_s[-1])
    labels = (replace(x, start_s=sum_s - x.end_s, end_s=sum_s - x.start_s) for x in motion.labels)
    times_s = sum_s - motion.times_s[::-1]
    return replace(motion, times_s=times_s, joints=motion.joints[::-1], labels=tuple(labels))


def opposite(name: str) -> str:
    """The name of an action's mirror image."""
    return _SIDE_WORD.sub(lambda word: _OPPOSITES[word[0]], name)


def mirrored_if_valid(
    motion: Motion, names: Collection[str], either_side: bool | Collection[str]
) -> Motion:
    """Mirror a motion and rename its labels, if that is still one of the actions in `names`.

    Otherwise the motion is returned unchanged. `either_side` names the actions that a mirror leaves
    the same. `True` is all with no side in their name, such as "next".
    """
    renamed = {label.name: opposite(label.name) for label in motion.labels}
    for name in renamed.keys() & set(names):
        if renamed[name] != name and renamed[name] in names:
            continue
        is_same = renamed[name] == name if either_side is True else name in (either_side or ())
        if not is_same:
            return motion
        renamed[name] = name
    labels = tuple(replace(label, name=renamed[label.name]) for label in motion.labels)
    return replace(mirrored(motion), labels=labels)


def retimed(motion: Motion, before_s: Floats, after_s: Floats) -> Motion:
    """Move frames and labels in time, by the piecewise linear map from `before_s` to `after_s`."""

    def moved(time_s: float) -> float:
        return float(np.interp(time_s, before_s, after_s))

    times_s = np.interp(motion.times_s, before_s, after_s)
    labels = (replace(x, start_s=moved(x.start_s), end_s=moved(x.end_s)) for x in motion.labels)
    return replace(motion, times_s=times_s, labels=tuple(labels))


def shifted(motion: Motion, start_s: float) -> Motion:
    return retimed(motion, motion.times_s, motion.times_s - motion.times_s[0] + start_s)


def at_speed(motion: Motion, speed: float) -> Motion:
    return retimed(motion, motion.times_s, motion.times_s / speed)


def unevenly_paced(motion: Motion, rng: np.random.Generator, spread: float) -> Motion:
    """Speed some parts of a motion up and slow others down, changing about twice a second."""
    knots_s = np.linspace(motion.times_s[0], motion.times_s[-1], 3 + int(motion.duration_s * 1.5))
    steps_s = np.diff(knots_s) * np.exp(rng.normal(0, spread, len(knots_s) - 1))
    return retimed(motion, knots_s, knots_s[0] + np.concatenate([[0], steps_s.cumsum()]))


def dwelling(motion: Motion, pause_s: float) -> Motion:
    """Insert a pause where the body is furthest from both its first pose and its last."""
    away = [np.nansum(norms(motion.joints - motion.joints[end]), axis=(1, 2)) for end in (0, -1)]
    is_later = np.arange(len(motion.times_s)) > np.argmax(np.minimum(*away))
    return retimed(motion, motion.times_s, motion.times_s + np.where(is_later, pause_s, 0.0))


def prolonged(clip: Motion, rounds: int, margin: float) -> Motion:
    """Lengthen a clip's action by playing it back and forth `rounds` more times.

    The share `margin` of the action at each end is not repeated.
    """
    action = actions_in(clip)[0]
    inset_s = margin * (action.end_s - action.start_s)
    first, last = np.searchsorted(clip.times_s, [action.start_s + inset_s, action.end_s - inset_s])
    last = min(last, len(clip.times_s) - 1)
    there_and_back = [*range(last, first, -1), *range(first, last)]
    order = np.array([*range(last), *there_and_back * rounds, *range(last, len(clip.times_s))])
    steps_s = np.abs(np.diff(clip.times_s[order]))
    times_s = clip.times_s[0] + np.concatenate([[0], steps_s.cumsum()])
    turn_s, added_s = float(clip.times_s[last]), float(times_s[-1] - clip.times_s[-1])
    labels = tuple(
        replace(
            label,
            start_s=label.start_s + (added_s if label.start_s > turn_s else 0.0),
            end_s=label.end_s + (added_s if label.end_s >= turn_s or label is action else 0.0),
        )
        for label in clip.labels
    )
    return replace(clip, times_s=times_s, joints=clip.joints[order], labels=labels)


def rotated(motion: Motion, turn_deg: float = 0, tilt_deg: float = 0) -> Motion:
    """Turn the person about the vertical through their hips, and then tilt the sensor."""
    pivot = np.nan_to_num(hip_centre(motion.joints[0]))
    rotation = Rotation.from_euler("yx", [turn_deg, tilt_deg], degrees=True).as_matrix()
    return replace(motion, joints=(motion.joints - pivot) @ rotation.T + pivot)


def levelled(motion: Motion) -> Motion:
    """Rotate a motion upright, if the torso is never near the sensor's vertical."""
    torsos = np.nan_to_num(measure(motion.joints)[0][:, BONE["torso"]])
    if not torsos.any() or torsos[:, 1].max() > NEARLY_LEVEL_COSINE:
        return motion
    turn = Rotation.align_vectors((0, 1, 0), torsos.sum(axis=0))[0].as_matrix()
    return replace(motion, joints=motion.joints @ turn.T, floor=None)


def restyled(motion: Motion, rng: np.random.Generator, spread_deg: float) -> Motion:
    """Imitate another person's build and manner, by varying each limb bone's length and angle.

    A bone is off by one angle where it starts and by another where it is furthest from there.
    """
    bones = motion.joints[:, _BONE_STARTS + 1] - motion.joints[:, _BONE_STARTS]
    away = np.minimum(norms(unit(bones) - unit(bones[:1])), 1)
    at_rest, in_motion = rng.normal(0, np.radians(spread_deg), (2, len(_BONE_STARTS), 3))
    turned = bones + np.cross(0.7 * at_rest * (1 - away) + in_motion * away, bones)
    shifts = np.nan_to_num(turned * rng.uniform(0.93, 1.07, (len(_BONE_STARTS), 1)) - bones)
    return replace(motion, joints=motion.joints + _IS_MOVED_BY_BONE @ shifts)


def exaggerated(motion: Motion, factor: float) -> Motion:
    """Scale the whole movement by `factor`, measured from its first pose."""
    return replace(motion, joints=motion.joints[:1] + factor * (motion.joints - motion.joints[:1]))


def noisy(motion: Motion, rng: np.random.Generator, noise_m: float | Floats) -> Motion:
    return replace(motion, joints=motion.joints + rng.normal(0, 1, motion.joints.shape) * noise_m)


def glitching(motion: Motion, rng: np.random.Generator, share: float) -> Motion:
    """Add tracking glitches: now and then, a limb is displaced for two frames."""
    lost = rng.random((len(motion.joints) // 2 + 1, len(_BONE_STARTS), 1)) < share
    shifts = np.repeat(lost * rng.normal(0, 0.1, (*lost.shape[:2], 3)), 2, axis=0)
    return replace(motion, joints=motion.joints + _IS_MOVED_BY_BONE @ shifts[: len(motion.joints)])


def seated(motion: Motion, rng: np.random.Generator, jitter_m: float) -> Motion:
    """Replace the legs with seated ones, which jitter as a sensor's guesses do."""
    joints = motion.joints.copy()
    across = np.nan_to_num(np.median(joints[:, J.HIP_RIGHT] - joints[:, J.HIP_LEFT], axis=0))
    forward, down = unit(np.cross((0, 1, 0), across)), np.array([0, -1, 0])
    slope = rng.uniform(0, 0.8)
    for hip in (J.HIP_LEFT, J.HIP_RIGHT):
        knee = 0.42 * unit(forward + slope * down + rng.normal(0, 0.15, 3))
        ankle = knee + 0.38 * unit(down + rng.normal(0, 0.25, 3))
        joints[:, hip + 1 : hip + 4] = joints[:, hip, None] + [knee, ankle, ankle + 0.1 * forward]
    joints[:, LEGS] += rng.normal(0, jitter_m, joints[:, LEGS].shape)
    return replace(motion, joints=joints)


def flailing(motion: Motion, rng: np.random.Generator, spread_deg: float) -> Motion:
    """Make the legs swing at random, as they do when a sensor has lost them without knowing."""
    joints = motion.joints.copy()
    for hip in (J.HIP_LEFT, J.HIP_RIGHT):
        for root in (hip, hip + 1)[: rng.integers(1, 3)]:
            swing = gaussian_filter1d(rng.normal(0, 1, (len(joints), 3)), rng.uniform(1, 4), axis=0)
            turns = Rotation.from_rotvec(swing / swing.std() * spread_deg, degrees=True).as_matrix()
            limb = joints[:, root + 1 : hip + 4]
            limb[:] = joints[:, root, None] + (limb - joints[:, root, None]) @ turns
    return replace(motion, joints=joints)


def legless(motion: Motion) -> Motion:
    joints = motion.joints.copy()
    joints[:, LEGS] = np.nan
    return replace(motion, joints=joints)


def with_arms_of(motion: Motion, donor: Motion, shoulders: Collection[Joint]) -> Motion:
    """Replace the arms at these shoulders with the donor's arms at the same times."""
    given = donor.at(motion.times_s)
    turn = Rotation.from_euler("y", _heading_rad(motion) - _heading_rad(donor)).as_matrix()
    joints = motion.joints.copy()
    for shoulder in shoulders:
        arm = given[:, shoulder + 1 : shoulder + 4] - given[:, shoulder, None]
        joints[:, shoulder + 1 : shoulder + 4] = joints[:, shoulder, None] + arm @ turn.T
    return replace(motion, joints=joints)


def _heading_rad(motion: Motion) -> float:
    across = motion.joints[:, J.SHOULDER_RIGHT] - motion.joints[:, J.SHOULDER_LEFT]
    x, _, z = np.nansum(across, axis=0)
    return float(np.arctan2(-z, x))


def with_scaled_swing(motion: Motion, factor: float) -> Motion:
    """Scale the limbs' swing by `factor`, about their mean position over a second or so."""
    poses = motion.joints - hip_centre(motion.joints)[:, None]
    frames_a_second = (len(poses) - 1) / motion.duration_s
    swing = poses - gaussian_filter1d(poses, 0.25 * frames_a_second, axis=0, mode="nearest")
    return replace(motion, joints=motion.joints + (factor - 1) * np.nan_to_num(swing))
