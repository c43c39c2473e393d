"""The table that maps each public data set's classes to the labels of `everyday`.

Training and scoring both go by this one table. A class that it does not name is none of the labels.
"""

from fnmatch import fnmatchcase
from typing import NamedTuple

from kinesic.sensors.motion import Motion

# For a swipe whose direction nothing but its movement tells.
EITHER_SWIPE = "swipe"
# The data sets of people who were shown no example, and of people who swipe through slides.
VISITORS, SLIDES = "kinder-gator", "slideshow"
# The data sets of daily life, in which nobody means to gesture.
ORDINARY = ("cad60", "reactidle", "seated-talk", "storytelling", "taboo", "wmft")


class Meaning(NamedTuple):
    """What one class of a data set means for `everyday`.

    `label` is the action that it shows. The `excused` labels are neither right nor wrong there.
    """

    label: str | None = None
    excused: tuple[str, ...] = ()


def _label(label: str, classes: str) -> dict[str, Meaning]:
    """Table entries for space-separated classes that all show this label."""
    return dict.fromkeys(classes.split(), Meaning(label))


def _same(classes: str) -> dict[str, Meaning]:
    """Table entries for space-separated classes, each of which has its label's name."""
    return {name: Meaning(name) for name in classes.split()}


def _excuse(labels: str, classes: str) -> dict[str, Meaning]:
    """Table entries for classes in which these labels are neither right nor wrong."""
    return dict.fromkeys(classes.split(), Meaning(excused=tuple(labels.split())))


# Parts of long class names.
_SWIPE_FROM = "swipe_across_an_imaginary_screen_in_front_of_you_from"
_BALL_FAR = "a_ball_as_far_as_you_can"
_COMBOS = "left_right_left_combo right_left_right_combo"

MEANINGS: dict[str, dict[str, Meaning]] = {
    "utkinect": _same("wave clap throw push walk sit_down stand_up")
    | _label("walk", "carry")
    | _excuse("squat walk", "pick_up"),
    "utd-mhad": _same("swipe_left swipe_right wave clap throw push walk sit_down stand_up squat")
    | _label("punch", "boxing")
    | _excuse("walk", "jog")
    | _excuse("swipe_left swipe_right", "tennis_forehand")
    | _excuse("throw", "tennis_serve basketball_shot bowling")
    | _excuse("throw squat", "pick_up_and_throw"),
    "msr-action3d": _label("wave", "high_arm_wave two_hand_wave")
    | _label("clap", "hand_clap")
    | _label("throw", "high_throw")
    | _label("punch", "forward_punch side_boxing")
    | _label("kick", "forward_kick side_kick")
    | _excuse("wave swipe_left swipe_right", "horizontal_arm_wave")
    | _excuse("walk", "jogging")
    | _excuse("throw", "tennis_serve hammer")
    | _excuse("throw squat", "pick_up_and_throw"),
    "florence3d": _same("wave clap sit_down stand_up") | _excuse("squat", "tie_lace"),
    "g3d": _same("wave clap walk jump")
    | _label("punch", "punch_left punch_right")
    | _label("kick", "kick_left kick_right")
    | _label("squat", "crouch")
    | _excuse("walk", "run climb")
    | _excuse("swipe_left swipe_right", "tennis_swing_*")
    | _excuse("throw", "tennis_serve throw_bowling_ball"),
    "machete": _same("push")
    | _label("punch", f"hook_left hook_right uppercut_left uppercut_right {_COMBOS}")
    | _label("kick", "kick_left kick_right sidekick_left sidekick_right")
    | _label("squat", "duck"),
    "intellirehab": {},
    "kinder-gator": _same("punch")
    | _label("jump", "jump jump_as_high_as_you_can")
    | _label("kick", f"kick_a_ball kick_a_ball_with_the_other_leg kick_{_BALL_FAR}")
    | _label("kick", f"kick_{_BALL_FAR}_with_the_other_leg")
    | _label("throw", f"throw_a_ball throw_a_ball_with_your_other_arm throw_{_BALL_FAR}")
    | _label("throw", f"throw_{_BALL_FAR}_with_the_other_arm")
    | _label(EITHER_SWIPE, f"{_SWIPE_FROM}_left_to_right {_SWIPE_FROM}_right_to_left")
    | _label("wave", "wave_your_hand wave_your_other_hand")
    | _label("walk", "walk_in_place walk_in_place_as_fast_as_you_can")
    | _label("push", "push_an_imaginary_button_in_front_of_you")
    | _label("raise_hand", "raise_your_hand raise_your_other_hand")
    | _excuse("walk", "run_in_place run_in_place_as_fast_as_you_can climb_and_imaginary_ladder")
    | _excuse("jump", "do_two_jumping_jacks")
    | _excuse("push raise_hand", "signal_someone_to_stop"),
    "nw-ucla": _same("throw sit_down stand_up")
    | _label("walk", "walk_around carry")
    | _excuse("walk", "drop_trash")
    | _excuse("squat walk", "pick_up_with_one_hand pick_up_with_two_hands"),
    "gtu": _label("wave", "left_handed_shaking right_handed_shaking")
    | _label("walk", "walking")
    | _label("squat", "crouching")
    | _label("clap", "sit_and_applause")
    | _excuse("sit_down stand_up squat", "standing_on_the_sandal_standing")
    | _excuse("walk", "one_right_left_step right_and_left_8_step_motion"),
    "ui-prmd": _label("squat", "deep_squat") | _excuse("sit_down stand_up squat", "sit_to_stand"),
    "cmu": _label("walk", "walk walk_on_uneven_terrain")
    | _label("jump", "jump forward_jump")
    | _excuse("walk", "run")
    | _excuse("jump raise_hand", "jump_up_to_grab jump_balance")
    | _excuse("walk kick jump squat", "salsa_dance indian_dance")
    | _excuse("walk kick jump squat punch push", "martial_arts_walks"),
    "hdm05": _label("squat", "squat_1_reps")
    | _label("jump", "hop_both_legs_1_hops")
    | _label("kick", "kick_l_front_1_reps")
    | _excuse("throw push jump", "throw_basketball")
    | _excuse("walk", "jog_left_circle_4_steps_r_start sneak_2_steps_l_start")
    | _excuse("squat sit_down", "deposit_floor_r lie_down_floor")
    | _excuse("raise_hand", "grab_high_r"),
    "sbu": _same("punch push kick") | _excuse("walk", "approach depart"),
    "accad": _excuse("walk jump", "*skip* *hop* *leap* *jump*")
    | _excuse("walk squat", "crouch walk_to_crouch *crouch_to_[wr]* run_to_crouch")
    | _excuse("walk squat", "*_box_* *[pt]_box")
    | _excuse("walk", "*run* side_step*")
    | _label("walk", "*walk*"),
    "wmft": {},
    "cad60": _excuse("walk", "random") | _excuse("raise_hand", "writing_on_whiteboard"),
    "seated-talk": {},
    "taboo": {},
    "reactidle": {},
    # Its elbows are made up, and can look like a punch's.
    "storytelling": _excuse("punch", "*"),
    "slideshow": _same("swipe_left swipe_right"),
    "imu-arm": _same("wave raise_hand"),
    "msrc12": _same("throw kick") | _label("squat", "duck") | _label("swipe_right", "push_right"),
}
TRAINING_SETS = tuple(source for source in MEANINGS if source != "msrc12")


def meaning(source: str, name: str) -> Meaning:
    """A class's meaning. The table's names may have wildcards, and the first that matches wins."""
    found = (meant for pattern, meant in MEANINGS[source].items() if fnmatchcase(name, pattern))
    return next(found, Meaning())


def source_of(clip: Motion) -> str:
    """The data set that a clip comes from. Its subject is `data set/person`."""
    return clip.subject.partition("/")[0]
