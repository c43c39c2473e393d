"""Poses and hand movements that are drawn by code, and the messages that they give."""

from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from kinesic.models.interaction.poses import POSES
from kinesic.models.recognizer import EXTRAS, Recognizer
from kinesic.models.tracking.skeleton import BONE, REST
from tests.key_poses import BOTH, RIGHT, Key, animate, direction, reaching, with_bones


def changed(**bones):
    pose = REST.copy()
    for name, way in bones.items():
        pose[BONE[name]] = np.divide(way, np.linalg.norm(way))
    return pose


def arms(way):
    left = (-way[0], *way[1:])
    return changed(upper_arm_left=left, forearm_left=left, upper_arm_right=way, forearm_right=way)


SHAPES = {
    "t_pose": arms((1, 0, 0)),
    "hands_up": arms((0.5, 1, 0)),
    "lean_left": changed(torso=(-0.4, 1, 0)),
    "lean_right": changed(torso=(0.4, 1, 0)),
    "crouching": with_bones(
        changed(torso=(0, 1, -0.7)), BOTH, thigh=direction(70), shin=direction(-40)
    ),
    "sitting": with_bones(REST, BOTH, thigh=direction(90)),
    "lying": REST @ Rotation.from_euler("x", 90, degrees=True).as_matrix().T,
}


def held(shape):
    """Someone who rests, holds this shape for 2 s, and rests again."""
    keys = [
        Key(0, REST),
        Key(1, REST),
        Key(0.2, shape),
        Key(2, shape),
        Key(0.2, REST),
        Key(1, REST),
    ]
    return replace(animate(keys), floor=(0, 1, 0, 1))


def messages_of(model, frames, *types, **options):
    """The recogniser's messages of these types."""
    extras = [name for name in types if name in EXTRAS]
    messages = Recognizer(model, **options).run(list(frames), "window" in types, extras)
    return [message for message in messages if message.type in types]


def posed(model, motion, **options):
    messages = messages_of(model, motion.frames(), "action", "action_end", **options)
    return [message for message in messages if message.label in POSES]


def hand(*steps):
    """Each step is the seconds that it takes, and the right wrist's place from its shoulder."""
    return animate([Key(seconds, reaching(REST, RIGHT, place)) for seconds, place in steps])


def choices(model, frames, **options):
    return messages_of(model, frames, "select", **options)
