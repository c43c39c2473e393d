"""Small motions and recordings whose answers are known."""

from dataclasses import replace

import numpy as np

from kinesic.models.messages import Action, Presence
from kinesic.models.recognizer import Recognizer
from kinesic.models.takes.joining import join
from kinesic.models.takes.reading import parts_of
from kinesic.models.takes.transforms import noisy, restyled
from kinesic.models.tracking.skeleton import BONE, REST, hip_centre, standard_joints, unit
from kinesic.sensors.formats.files import open_recording, save_recording
from kinesic.sensors.frames import Body, Header, Label, Recording
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion
from kinesic.service.runtime.demo import performance
from tests.key_poses import BOTH, RIGHT, Key, animate, direction, reaching, with_bones

STANDING = standard_joints(REST) + np.array([0.1, 0.05, 2.5])


def wandering(frames, seed=0):
    """Poses `(frames, 20, 3)` of someone whose every bone drifts at random."""
    rng = np.random.default_rng(seed)
    directions = unit(REST + rng.normal(0, 0.05, (frames, *REST.shape)).cumsum(axis=0))
    return standard_joints(directions) + rng.normal(0, 0.01, (frames, 1, 3)).cumsum(0) + STANDING[0]


def motions_in(recording):
    return [motion for part in parts_of(recording) for motion in part.tracked().motions]


def resized(motion, size):
    pivot = hip_centre(motion.joints[0])
    return replace(motion, joints=(motion.joints - pivot) * size + pivot)


def renamed(model, names):
    """A copy of a model of one head, with `names` in place of its labels."""
    (head,) = model.heads
    gestures = tuple(replace(g, name=name) for g, name in zip(head.gestures, names, strict=True))
    prototypes = {new: head.prototypes[old] for new, old in zip(names, head.labels, strict=True)}
    return replace(model, heads=(replace(head, gestures=gestures, prototypes=prototypes),))


def performed(model, *labels):
    """The labels' prototypes as one motion."""
    return motions_in(performance(model, labels))[0]


def recording_of(entries, **header):
    entries = list(entries)
    return Recording(Header(entries[0].layout, **header), lambda: iter(entries), "test")


def saved(recording, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    save_recording(recording, path)
    return path


def together(*sequences):
    """Several people's frames, one frame of each at a time, in the same view."""
    return [
        replace(frames[0], bodies=tuple(body for frame in frames for body in frame.bodies))
        for frames in zip(*sequences, strict=False)
    ]


def actions(model, entries, **options):
    return [m for m in Recognizer(model, **options).run(entries) if isinstance(m, Action)]


def action_labels(model, entries, **options):
    return [action.label for action in actions(model, entries, **options)]


def in_layout(frame, layout, body_id="1", **fields):
    """A frame of the common skeleton as another sensor would give it."""
    joints = frame.bodies[0].joints
    arranged = np.repeat(joints[Joint.SHOULDER_CENTER][None], len(layout), axis=0)
    named = {joint.name.lower(): joints[joint] for joint in Joint}
    stand_ins = {name: named[joint] for joint, names in layout.stand_ins.items() for name in names}
    for index, name in enumerate(layout.joints):
        arranged[index] = (stand_ins | named).get(name, arranged[index])
    return replace(frame, layout=layout, bodies=(Body(body_id, arranged, **fields),))


# Where the right arm points at each step of some made-up gestures: x right, y up, z behind.
DOWN = (0, -1, 0)
ARM_PATHS = {
    "lasso": [DOWN, (1, 1, 0), (0, 1, -1), (-0.5, 1, 0), (0, 1, 1), (1, 1, 0), DOWN],
    "chop": [DOWN, (1, 0, 0), (-0.7, 1, -0.6), (1, -0.3, -0.3), (0, 0, -1), DOWN],
    "point up": [DOWN, *[(0.3, 1, 0)] * 7, DOWN],
    "nothing": [DOWN] * 4,
}


def acted(gesture, seed=0, idle_s=1.0):
    """A made-up gesture between idle ends, a little different for each seed."""
    rng, path = np.random.default_rng(seed), np.array(ARM_PATHS[gesture], dtype=float)
    directions = np.repeat(REST[None], len(path), axis=0)
    directions[:, [BONE["upper_arm_right"], BONE["forearm_right"]]] = unit(path)[:, None]
    keys = Motion(np.arange(len(path)) * rng.uniform(0.3, 0.4), directions)
    times_s = np.arange(0, keys.duration_s + 2 * idle_s, 1 / 30)
    joints = standard_joints(unit(keys.at(times_s - idle_s))) + STANDING[0]
    return noisy(restyled(Motion(times_s, joints), rng, 3), rng, 0.002)


def taught_folder(folder, takes):
    """`takes` gives, for each label, the gestures that its takes really show."""
    for label, gestures in takes.items():
        for number, gesture in enumerate(gestures):
            take = recording_of(acted(gesture, seed=len(label) + number).frames())
            saved(take, folder / label / f"{number}.jsonl")
    return folder


def exercising(bones, peaks_deg, hold_s, thigh_deg=0):
    """Right bones that swing forward to each peak in 1 s, hold, return in 2 s and rest for 1 s."""
    start = with_bones(REST, BOTH, thigh=direction(thigh_deg))
    keys_s = np.cumsum([0, *[1, 1, hold_s, 2] * len(peaks_deg), 2.5])
    keys_deg = [0, *(angle for peak in peaks_deg for angle in (0, peak, peak, 0)), 0]
    times_s = np.arange(0, keys_s[-1], 1 / 30)
    angles = np.interp(times_s, keys_s, keys_deg)
    poses = [with_bones(start, RIGHT, **dict.fromkeys(bones, direction(a))) for a in angles]
    return Motion(times_s, standard_joints(np.array(poses)) + STANDING[0])


# The labels of the `clips` fixture, and the made-up gestures that they show.
GESTURES = {"cut": "chop", "rope": "lasso"}


def pointing(x, push):
    """A right hand that points at `x`, and then pushes this many times."""
    home, out = (reaching(REST, RIGHT, (x, 0, z)) for z in (-0.22, -0.4))
    return animate([Key(0, home), Key(1.5, home), *[Key(0.4, out), Key(0.4, home)] * push])


def labels_in(path):
    found = (entry for entry in open_recording(path) if isinstance(entry, Label))
    return sorted((round(x.start_s, 1), round(x.end_s, 1), x.name) for x in found)


def jointed(change):
    """A function that applies `change` to the joints of everyone in a frame."""
    return lambda frame: replace(
        frame, bodies=tuple(replace(body, joints=change(body.joints)) for body in frame.bodies)
    )


def crowded(frames, people):
    """The frames with this many copies of their one person."""
    return [
        replace(f, bodies=tuple(replace(f.bodies[0], id=str(n)) for n in range(people)))
        for f in frames
    ]


def as_take(motion, label):
    return replace(motion, labels=(Label(label, motion.times_s[0], motion.times_s[-1]),))


def take_of(clip, label=None):
    """A clip as a user records it, with a second of stillness at each end."""
    take = join([clip], [1, 1])
    return replace(take, labels=(Label(label, 0, take.duration_s),) if label else (), subject="")


def story(messages):
    """Who entered, acted and left, as (body, player, state or label)."""
    reported = (m for m in messages if isinstance(m, Presence | Action))
    return [(m.body, m.player, m.state if isinstance(m, Presence) else m.label) for m in reported]
