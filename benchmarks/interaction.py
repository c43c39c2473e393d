"""Measures side, progress, the pointer, selecting, poses and repetitions.

Usage: uv run benchmarks/interaction.py DATA BUILD [SECTION ...]

BUILD is the output of `python -m kinesic.models.pretrained`. The sections are named at the end.
"""

import sys
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from left_out_movements import known_without, recipe_without
from report import publish, show
from resting import is_seated, stillness
from scipy.interpolate import PchipInterpolator

from kinesic.models.evaluation.events import Labelled, Outcome
from kinesic.models.evaluation.splits import folds
from kinesic.models.interaction.angles import JOINTS, joint_angles
from kinesic.models.interaction.poses import POSES
from kinesic.models.interaction.repetitions import measure_exercise
from kinesic.models.messages import Window
from kinesic.models.pretrained.recipes.arcade_and_rehab import ARCADE, REHAB
from kinesic.models.pretrained.recipes.drawing import limb_bones
from kinesic.models.pretrained.recipes.everyday_takes import published_clips, training_clips
from kinesic.models.recognizer import Recognizer
from kinesic.models.storage import load_model
from kinesic.models.takes import transforms
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.joining import join, joined_clips, trial_streams
from kinesic.models.takes.public_sets import as_published, as_takes
from kinesic.models.takes.spans import actions_in
from kinesic.models.tracking.skeleton import BONE, LENGTHS_M, REST, standard_joints
from kinesic.models.tracking.tracker import Tracker
from kinesic.models.training.teach import teach
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion

DATA, BUILD = map(Path, sys.argv[1:3])
ONE_LIMB = ("hook", "uppercut", "punch", "kick", "sidekick")
EXERCISED = {
    "shoulder": "shoulder",
    "elbow": "elbow",
    "side_tap": "hip",
    "hurdle": "hip",
    "leg_raise": "hip",
    "": "knee",
}


def scored_half(clips):
    """The even subjects. The odd ones chose the settings."""
    even = folds((clip.subject for clip in clips), 2)[-1]
    return [clip for clip in clips if clip.subject in even]


def everyday(fold):
    return load_model(BUILD / f"everyday-{fold}.kinesic")


@cache
def without_the_scored(name):
    recipe = {"arcade": ARCADE, "rehab": REHAB}[name]
    scored = {clip.subject for clip in scored_half(as_takes(DATA, recipe.source))}
    return recipe_without(DATA, BUILD, recipe, recipe.source, scored)


@cache
def taught():
    teachers = [clip for clip in as_published(DATA, "machete") if clip.subject == "machete/u015"]
    names = {clip.label for clip in teachers}
    by_label = ([clip for clip in teachers if clip.label == name] for name in names)
    takes = [clip for clips in by_label for clip in clips[:3]]
    folder = Folder([join([take], [1, 1]) for take in sorted(takes, key=lambda c: c.name)])
    return teach(folder, "m", known=known_without(DATA, BUILD, "machete"))[0]


def messages(model, motion):
    return list(Recognizer(model).run(list(motion.frames())))


def side_row(name, model, source):
    right = []
    for clip in scored_half(published_clips(DATA, source)):
        kind, _, side = clip.label.rpartition("_")
        if kind in ONE_LIMB:
            wanted = (clip.label, "kick" if "kick" in kind else "punch")
            held = join([clip], [1, 1])
            events = Outcome.of(Labelled.of(held), messages(model, held), model).events
            hits = [event for event in events if event.label in wanted]
            right += [max(hits, key=lambda event: event.confidence).side == side] if hits else []
    return [name, len(right), f"{np.mean(right):.1%}"]


def side():
    rows = [
        side_row("`everyday`, Machete", everyday("e"), "machete"),
        side_row("`everyday`, G3D", everyday("d"), "g3d"),
        side_row("`arcade`", without_the_scored("arcade"), "machete"),
        side_row("Taught, Machete", taught(), "machete"),
    ]
    show(["", "Hits", "Side is right"], rows)


def progress_row(name, model, motions, quiet):
    counted = {gesture.name for gesture in model.gestures if gesture.kind == "counted"}
    errors, shown = [], []
    for motion in motions:
        # The gauge of a stroke is full at its peak.
        actions = [label for label in motion.labels if label.role == "to_peak"]
        actions = actions or [action for action in actions_in(motion) if action.name in counted]
        windows = [m for m in messages(model, motion) if isinstance(m, Window)] if actions else []
        for action in actions:
            for window in (w for w in windows if action.start_s <= w.end <= action.end_s):
                share = (window.end - action.start_s) / (action.end_s - action.start_s)
                shown.append(bool(window.progress) and window.progress.label == action.name)
                errors.append(abs(share - (window.progress.value if shown[-1] else 0)))
    nulls = (
        np.mean(
            [m.progress is None for x in motions for m in messages(model, x) if type(m) is Window]
        )
        for motions in (stillness(DATA, False)[:10] + stillness(DATA, True)[:10], quiet)
    )
    errors = np.array(errors)
    means = (f"{part.mean():.2f}" for part in (errors, errors[shown]))
    print(row := [name, *means, *(f"{share:.1%}" for share in nulls)], flush=True)
    return row


def progress():
    talk, chores = as_published(DATA, "seated-talk"), scored_half(training_clips(DATA, "cad60"))
    rows = [
        progress_row(f"`everyday`, {s}", everyday(f), scored_half(training_clips(DATA, s)), quiet)
        for s, f, quiet in (
            ("utd-mhad", "b", talk),
            ("g3d", "d", chores),
            ("kinder-gator", "a", talk),
        )
    ]
    machete, rehab = (
        trial_streams(scored_half(as_takes(DATA, s))) for s in ("machete", "intellirehab")
    )
    rows += [
        progress_row("`arcade`", without_the_scored("arcade"), machete, talk),
        progress_row("`rehab`", without_the_scored("rehab"), rehab, talk),
        progress_row("Taught, machete", taught(), machete, talk),
    ]
    header = ["`progress`", "Mean error", "While shown", "Null in stillness", "Null in daily life"]
    show(header, rows)


def pointed(motion):
    """For each frame, its `pointer` message or `None`."""
    said = Recognizer(load_model()).run(list(motion.frames()), False, ["pointer"])
    by_time = {m.t: m for m in reversed(list(said)) if m.type == "pointer"}
    return [by_time.get(time_s) for time_s in motion.times_s.tolist()]


def hand_at(*steps):
    """Each step is the seconds that it takes, and the right wrist's place from its shoulder."""
    keys_s, places = np.cumsum([seconds for seconds, _ in steps]), [place for _, place in steps]
    times_s = np.arange(0, keys_s[-1], 1 / 30)
    arm, bones = (
        [BONE["upper_arm_right"], BONE["forearm_right"]],
        np.tile(REST, (len(times_s), 1, 1)),
    )
    path = PchipInterpolator(keys_s, places)(times_s)
    bones[:, arm] = limb_bones(path, LENGTHS_M[arm], hint=(0.5, -1, 0.3))
    return Motion(times_s, standard_joints(bones) + np.array([0, -0.1, 2.5]))


def pointer():
    home, jitters = (0.05, 0.0, -0.3), []
    held = hand_at((0, home), (20.1, home))
    for still in stillness(DATA, False):
        jitter = still.joints - still.joints.mean(axis=0)
        shown = pointed(replace(still, joints=held.joints[: len(jitter)] + jitter))
        places = np.array([(p.x, p.y) for p in shown[60:]])
        jitters.append(np.linalg.norm(places - places.mean(axis=0), axis=1).max())
    lags = []
    for seconds in (0.4, 1, 3):
        left, right = (-0.15, 0, -0.3), (0.25, 0, -0.3)
        sweep = hand_at((0, left), (1, left), (seconds, right), (2, right))
        shown = [p.x if p else np.nan for p in pointed(sweep)]
        middle = np.interp((shown[15] + shown[-1]) / 2, shown[15:], sweep.times_s[15:])
        lags.append(1000 * (middle - 1 - seconds / 2))
    rows = [
        [
            "At rest, the furthest from its place: median and worst of 30 people's jitter",
            f"{np.median(jitters):.2%} and {max(jitters):.2%}",
        ],
        ["Lag in sweeps of 0.4, 1 and 3 s", ", ".join(f"{lag:.0f}" for lag in lags) + " ms"],
        ["Moved by drawn pushes, at worst", f"{max(drawn_pushes()):.1%}"],
    ]
    publish("pointer", ["As a share of the width", ""], rows)


def drawn_pushes():
    for x, y in ((-0.1, 0.1), (0.05, 0), (0.2, -0.1)):
        for seconds in (0.25, 0.7):
            start = np.array([x, y, -0.25])
            for end in (
                start + np.array([0, 0, -0.2]),
                start * 1.5,
                start + np.array([-0.04, 0.06, -0.2]),
            ):
                shown = pointed(
                    hand_at((0, start), (1, start), (seconds, end), (seconds, start), (1, start))
                )
                yield max(np.hypot(p.x - shown[29].x, p.y - shown[29].y) for p in shown[29:])


def said(motion, extras=(), **options):
    return list(Recognizer(load_model(), **options).run(list(motion.frames()), False, extras))


SELECTING = {
    "push": ("kinder-gator", "utd-mhad", "utkinect", "machete"),
    "swipe": ("kinder-gator", "utd-mhad", "slideshow"),
    "wave": ("kinder-gator", "utd-mhad", "utkinect"),
    "draw": ("kinder-gator", "utd-mhad"),
}


def selecting():
    rows = []
    for name, sources in SELECTING.items():
        for source in sources:
            clips = scored_half(published_clips(DATA, source))
            clips = [clip for clip in clips if clip.label.startswith(name)]
            results = [said(join([clip], [0.5, 0.5]), ["pointer", "select"]) for clip in clips]
            chosen = [x for x in results if any(message.type == "select" for message in x)]
            moves = [move for move in map(moved_before_selecting, chosen) if move is not None]
            near = f"{sum(move <= 0.1 for move in moves)} of {len(moves)}" if name == "push" else ""
            rows.append([name, source, f"{len(chosen)} of {len(clips)}", near])
    header = ["Movement", "Data set", "Clips that select", "Within 0.1 of where the pointer rested"]
    publish("select", header, rows)


def moved_before_selecting(messages):
    """From the first `select` to where the pointer last kept within 0.03 for 0.13 s, if ever."""
    select = next(m for m in messages if m.type == "select")
    shown = [m for m in messages if m.type == "pointer" and m.t <= select.t]
    # Most of Kinder-Gator's clips begin with a T-pose, in which the pointer rests too.
    shown = shown[max((i + 1 for i, m in enumerate(shown) if m.hand is None), default=0) :]
    places = np.array([(m.x, m.y) for m in shown])
    rests = (places[i - 5 : i] for i in range(len(places), 4, -1))
    rest = next((x for x in rests if np.ptp(x, axis=0).max() < 0.03), None)
    return None if rest is None else np.hypot(*(rest.mean(axis=0) - (select.x, select.y)))


# The classes whose clips show each pose, and Kinder-Gator's others in which a pose may be real.
SHOWING = {
    "t_pose": {"kinder-gator": "make_the_letter_t"},
    "hands_up": {"kinder-gator": "make_the_letter_y"},
    "lean": {"kinder-gator": "put_your_hands_on_your_hips_and_lean"},
    "sitting": {"gtu": "sit_and", "utd-mhad": "sit_down", "nw-ucla": "sit_down"},
    "crouching": {"hdm05": "squat", "utd-mhad": "squat", "gtu": "crouching"},
    "lying": {"hdm05": "lie_down"},
}
RELATED = ("make_the_letter", "fly_like", "do_two_jumping", "put_your_hands_on_your_hips_and_lean")


def poses_in(clip):
    """Without the T-pose with which most of Kinder-Gator's clips begin."""
    found = (m for m in said(clip, poses=True) if m.type == "action" and m.label in POSES)
    return [m for m in found if m.label != "t_pose" or m.start > clip.times_s[0] + 1]


def poses():
    rows, delays_s = [], []
    for pose, classes in SHOWING.items():
        for source, start in classes.items():
            clips = [c for c in as_published(DATA, source) if c.label.startswith(start)]
            found = {c: [m for m in poses_in(c) if m.label.startswith(pose)] for c in clips}
            delays_s += [m.t - m.start for messages in found.values() for m in messages]
            shares = [
                f"{sum(bool(found[c]) for c in x)} of {len(x)}" for x in (clips, scored_half(clips))
            ]
            rows.append(["Either lean" if pose == "lean" else f"`{pose}`", source, *shares])
    unrelated = [c for c in as_published(DATA, "kinder-gator") if not c.label.startswith(RELATED)]
    raised = {clip: bool(poses_in(clip)) for clip in unrelated}
    shares = [f"{np.mean([raised[c] for c in x]):.1%}" for x in (unrelated, scored_half(unrelated))]
    rows.append([f"Any pose, in {len(unrelated)} unrelated clips", "kinder-gator", *shares])
    delay = f"{1000 * np.median(delays_s):.0f} and {1000 * np.percentile(delays_s, 99):.0f} ms"
    rows.append(["From reaching a pose to its `action`: median and p99", "", delay, ""])
    publish("poses", ["", "Data set", "Found", "Of the even subjects"], rows)


def counts(motion):
    return Counter(
        {
            (e.joint, e.side): len(e.repetitions)
            for e in measure_exercise(Tracker().run(motion.frames()))
        }
    )


def sessions(clips):
    """One person's clips of one exercise, joined, and the count of the joint that it is for."""
    groups, rng = defaultdict(list), np.random.default_rng(0)
    for clip in clips:
        groups[clip.subject, clip.label, is_seated(clip)].append(clip)
    for (_, name, seated), series in groups.items():
        joint = next(joint for word, joint in EXERCISED.items() if word in name)
        joint = "knee" if seated and joint == "hip" else joint
        ranges = np.nansum([np.ptp(joint_angles(clip.joints), axis=0) for clip in series], axis=0)
        limb = max((x for x in JOINTS if x[0] == joint), key=lambda x: ranges[JOINTS.index(x)])
        yield name, len(series), counts(joined_clips(series, rng))[limb]


def repetitions():
    rows = []
    for source in ("intellirehab", "ui-prmd"):
        found = list(sessions(scored_half(as_published(DATA, source))))
        for name in sorted({name for name, _, _ in found}):
            print(name, [counted - done for exercise, done, counted in found if exercise == name])
        plain = [row for row in found if "side_tap" not in row[0] and "rotation" not in row[0]]
        small = "side taps" if source == "intellirehab" else "shoulder rotation"
        for title, results in {source: found, f"The same without {small}": plain}.items():
            done, counted = np.array([row[1:] for row in results]).T
            error = abs(done - counted).sum() / done.sum()
            rows.append([title, done.sum(), counted.sum(), f"{error:.1%}"])
    rng = np.random.default_rng(0)
    raises = full_raises()
    for name, stream, arms in abductions(raises, rng):
        found = counts(stream)
        counted = sum(found["shoulder", side] for side in ("left", "right")[:arms])
        done = arms * len(raises)
        rows.append([name, done, counted, f"{abs(done - counted) / done:.1%}"])
    still = sum(counts(m).total() for seated in (False, True) for m in stillness(DATA, seated))
    rows.append(["20 minutes of stillness", 0, still, ""])
    publish("repetitions", ["", "Done", "Counted", "Error"], rows)


def full_raises():
    clips = [c for c in as_takes(DATA, "intellirehab") if c.label == "shoulder_abduction_left"]
    high = [c for c in scored_half(clips) if np.nanmax(joint_angles(c.joints)[:, 0]) > 100]
    return [clip.clip_of(clip.labels[0]) for clip in high[::2][:15]]


def abductions(raises, rng):
    def cut_to(clip, degrees):
        low = ~(joint_angles(clip.joints)[:, 0] > degrees)
        cut = replace(clip, times_s=clip.times_s[: low.sum()], joints=clip.joints[low])
        return transforms.at_speed(cut, max(low.mean(), 0.5))

    def held(clip):
        paused = transforms.dwelling(clip, 5)
        times_s = np.arange(paused.times_s[0], paused.times_s[-1], 1 / 30)
        return replace(paused, times_s=times_s, joints=paused.at(times_s))

    def both(stream, lag_s):
        mirror = transforms.shifted(transforms.mirrored(stream), lag_s)
        return transforms.with_arms_of(stream, mirror, [Joint.SHOULDER_RIGHT])

    for degrees in (60, 90):
        yield (
            f"Abductions cut to {degrees}°",
            joined_clips([cut_to(c, degrees) for c in raises], rng),
            1,
        )
    yield "Both arms together", both(joined_clips(raises, rng), 0), 2
    paced = [transforms.at_speed(clip, clip.duration_s / 3) for clip in raises]
    yield (
        "One arm rising as the other falls",
        both(join(paced, [1, *[0] * (len(paced) - 1), 3]), 1.5),
        2,
    )
    yield (
        "With a 5 s hold at the top",
        joined_clips([*map(held, raises)], rng),
        1,
    )


def rehab_arms():
    raises = full_raises()
    rows = []
    for name, stream, arms in abductions(raises, np.random.default_rng(0)):
        found = [m for m in messages(without_the_scored("rehab"), stream) if m.type == "action"]
        right = sum(m.label == f"shoulder_abduction_{m.side}" for m in found)
        rows.append([name, arms * len(raises), right, len(found) - right])
    publish("rehab-edits", ["`rehab`", "Done", "Abductions", "Other labels"], rows)


SECTIONS = {
    "side": side,
    "progress": progress,
    "pointer": pointer,
    "select": selecting,
    "poses": poses,
    "repetitions": repetitions,
    "rehab": rehab_arms,
}

if __name__ == "__main__":
    for section in sys.argv[3:] or SECTIONS:
        SECTIONS[section]()
