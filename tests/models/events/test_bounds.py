"""An action's start, peak and end, on motion whose timing is known and on real people."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kinesic.models.events.strokes import RULES, measure_stroke
from kinesic.models.messages import Action, ActionEnd
from kinesic.models.recognizer import Recognizer
from kinesic.models.storage import load_model
from kinesic.models.takes import transforms
from kinesic.models.takes.folder import read_folder
from kinesic.models.takes.joining import join
from kinesic.models.takes.public_sets import as_takes
from kinesic.models.takes.spans import standard_poses
from kinesic.models.tracking.skeleton import REST
from kinesic.models.training.teach import teach
from kinesic.sensors.datasets import utd_mhad
from kinesic.sensors.layouts import Joint
from tests.factories import acted, performed, taught_folder
from tests.key_poses import BOTH, LEFT, RIGHT, Key, animate, direction, reaching, with_bones

LOW = with_bones(REST, BOTH, thigh=direction(80), shin=direction(-25))


def through(*steps):
    """From the first pose, after a second in it, to each other one in so many seconds."""
    first, *rest = steps
    return animate([Key(0, first), Key(1, first), *(Key(*x) for x in rest), Key(3, rest[-1][1])])


def measured(motion, kind, near_s):
    stroke = measure_stroke(standard_poses(motion), RULES[kind], round(15 * near_s))
    return [hops / 15 for hops in stroke[:3]], stroke.side, stroke.is_over


def reported(model, motion):
    messages = Recognizer(model).run(list(motion.frames()), windows=False)
    return [message for message in messages if isinstance(message, Action | ActionEnd)]


def slowed(motion, times):
    slow = transforms.at_speed(motion, 1 / times)
    times_s = np.arange(slow.times_s[0], slow.times_s[-1], 1 / 30)
    return join([replace(slow, times_s=times_s, joints=slow.at(times_s))], [1, 2])


@settings(max_examples=20)
@given(st.floats(0.5, 5), st.floats(0.6, 1))
def test_a_stand_up_is_timed_alike_at_any_pace_and_whenever_it_is_announced(seconds, share):
    (start, peak, end), side, is_over = measured(
        through(LOW, (seconds, REST)), "ascent", 1 + share * seconds
    )
    # The first and last 3% of the way take a good part of the time, and are left out.
    assert (start - 1) / seconds == pytest.approx(0.12, abs=0.1)
    assert (peak - 1) / seconds == pytest.approx(0.77, abs=0.13)
    assert (end, side, is_over) == (peak, "both", True)


def test_a_held_squat_peaks_on_arriving_and_ends_on_getting_up():
    squat = through(REST, (1, LOW), (2, LOW), (1, REST))
    times_s, _, is_over = measured(squat, "dip", 2.1)
    assert (times_s, is_over) == (pytest.approx([1.2, 1.9, 4.8], abs=0.15), True)
    assert not measured(squat.cut(0, 3.5), "dip", 2.1)[2]


@pytest.mark.parametrize("sides", [LEFT, RIGHT, BOTH])
def test_a_thrust_is_of_the_arms_that_go_out_and_not_of_the_one_before(sides):
    guard = reaching(REST, BOTH, (0, 0, -0.2))
    earlier, out = (reaching(guard, arms, (0, 0, -0.5)) for arms in (LEFT, sides))
    combo = through(guard, (0.2, earlier), (0.3, guard), (0.2, out), (0.3, guard))
    times_s, side, _ = measured(combo, "thrust", 1.7)
    assert times_s == pytest.approx([1.5, 1.7, 2.0], abs=0.07)
    assert side == ("both" if sides == BOTH else sides[0])


def test_a_jump_is_announced_at_its_apex_and_ends_after_the_landing(model):
    jump = performed(model, "jump")
    apex_s = jump.times_s[jump.joints[:, Joint.HIP_CENTER, 1].argmax()]
    action, end = reported(model, jump)
    assert action.t == pytest.approx(apex_s, abs=0.21)
    assert end.peak_t == pytest.approx(apex_s, abs=0.07)
    assert end.start < apex_s - 0.15 < apex_s + 0.15 < end.end <= end.t


def test_an_action_still_ends_if_the_person_vanishes_in_the_middle_of_it(model):
    squat = performed(model, "squat")
    cut = squat.cut(0, reported(model, squat)[0].t + 0.1)
    action, end = reported(model, cut)
    assert end.id == action.id
    assert end.start <= end.peak_t <= end.end <= cut.times_s[-1]


@pytest.mark.parametrize("label", ["stand_up", "sit_down", "squat"])
def test_real_people_who_are_four_times_slower_take_four_times_as_long(model, data, label):
    clips = [clip for clip in utd_mhad.load(data / "utd-mhad") if clip.label == label][::3]
    ratios = []
    for clip in clips:
        ends = [reported(model, slowed(clip, times))[1::2] for times in (1, 4)]
        if all([end.label for end in each] == [label] for each in ends):
            usual_s, slow_s = (each[0].end - each[0].start for each in ends)
            ratios.append(slow_s / usual_s)
    assert np.mean(np.abs(np.array(ratios) - 4) <= 1) * len(ratios) >= 0.8 * len(clips)


def test_a_taught_gesture_lasts_as_long_as_its_movement_and_not_as_its_window(tmp_path):
    model, _ = teach(read_folder(taught_folder(tmp_path, {"lasso": ["lasso"] * 3})), "m")
    for seed in range(20, 28):
        take = acted("lasso", seed, idle_s=2)
        _, end = reported(model, take)
        assert (end.start, end.end) == pytest.approx((2, take.duration_s - 2), abs=0.12)


def test_a_raise_that_is_held_for_longer_than_any_window_is_measured_whole(data):
    clips = as_takes(data, "intellirehab")
    raises = [clip for clip in clips if clip.label == "shoulder_abduction_left"][::14]
    errors_s = []
    for clip in raises:
        paused = transforms.dwelling(join([clip], [2, 2]), 12)
        times_s = np.arange(paused.times_s[0], paused.times_s[-1], 1 / 30)
        held = replace(paused, times_s=times_s, joints=paused.at(times_s))
        ends = reported(load_model("rehab"), held)[1::2]
        errors_s += [end.start - held.labels[0].start_s for end in ends]
    assert np.sum(np.abs(errors_s) < 0.6) >= 0.7 * len(raises)
