"""Write made-up recordings into the folder `samples`, for following the guides without a sensor.

The people are drawn by code, or synthesised from the shipped models' prototypes. They show how the
commands work, and say nothing about accuracy.

Usage: python make_samples.py
"""

from pathlib import Path

import numpy as np

from kinesic.models.storage import load_model
from kinesic.models.takes import transforms
from kinesic.models.takes.joining import join
from kinesic.models.tracking.pose import RATE_HZ
from kinesic.models.tracking.skeleton import BONE, REST, standard_joints
from kinesic.sensors.formats.files import save_recording
from kinesic.sensors.frames import Header, Recording
from kinesic.sensors.layouts import KINECT_V1
from kinesic.sensors.motion import Motion

FOLDER = Path("samples")
IN_FRONT_OF_THE_SENSOR_M = (0, 0, 2.5)
PROTOTYPES = {
    label: joints
    for model in ("arcade", "everyday")
    for label, joints in load_model(model).prototypes.items()
}
rng = np.random.default_rng(0)


def movement(label):
    """A label's prototype, in a slightly different manner and pace each time."""
    joints = PROTOTYPES[label] + IN_FRONT_OF_THE_SENSOR_M
    motion = Motion(np.arange(len(joints)) / RATE_HZ, joints)
    return transforms.at_speed(transforms.restyled(motion, rng, 4), rng.uniform(0.85, 1.15))


def arm_raise(peak_deg):
    """The right arm rises to the front, pauses at this angle, and comes down."""
    times_s = np.arange(0, 3, 1 / 30)
    angles = np.radians(np.interp(times_s, [0, 1, 1.5, 3], [0, peak_deg, peak_deg, 0]))
    bones = np.tile(REST, (len(times_s), 1, 1))
    for name in ("upper_arm_right", "forearm_right"):
        bones[:, BONE[name]] = np.column_stack([0 * angles, -np.cos(angles), -np.sin(angles)])
    return Motion(times_s, standard_joints(bones) + IN_FRONT_OF_THE_SENSOR_M)


def save(name, movements, subject=None):
    """Save movements as one recording, with a rest before and after each."""
    motion = transforms.noisy(join(movements, [1.5] * (len(movements) + 1)), rng, 0.002)
    path = FOLDER / name
    path.parent.mkdir(parents=True, exist_ok=True)
    save_recording(Recording(Header(KINECT_V1, subject), motion.frames, name), path)


for take in (1, 2, 3):
    save(f"takes/golf_swing/{take}.jsonl", [movement("golf_swing")])
    save(f"takes/fly/{take}.jsonl", [movement("fly_eagle")])
    save(f"ducking/{take}.jsonl", [movement("duck")])

visit = ["wave", "golf_swing", "duck", "fly_eagle", "squat"]
save("visit.jsonl", [movement(label) for label in visit])

save("raises.csv", [arm_raise(peak_deg) for peak_deg in (130, 125, 120, 105, 70)])

for person in ("a", "b", "c", "d"):
    for label in ("kick", "punch", "squat", "wave"):
        save(f"study/{label}/{person}.jsonl", [movement(label)], subject=person)

print(f"The recordings are in the folder {FOLDER}.")
