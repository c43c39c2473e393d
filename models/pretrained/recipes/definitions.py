"""What each label of `everyday` means, as ranges that a person could check.

This table draws the synthetic examples, says which other classes of the data sets are excused, and
gives the words that tell users how to perform a label. The trained model still decides.

A place is `(right, up, ahead)` in metres on the standard body, whose arm reaches 0.51. The right
hand's is measured from its shoulder, and the right foot's and the hips' from where they are when
standing. The left side is the mirror image.
"""

from typing import Literal, NamedTuple

from kinesic.models.heads.head import StrokeKind

Range = tuple[float, float]
Place = tuple[float, float, float]
# The ranges of a place's three coordinates.
Box = tuple[Range, Range, Range]
# "hands" move together as mirror images, and "feet" take turns.
Mover = Literal["hand", "hands", "foot", "feet", "hips"]


class Way(NamedTuple):
    """One way to perform a label: a stroke from a place in `start` to a place in `end`."""

    words: str
    mover: Mover
    start: Box
    end: Box
    # The stroke's direction, and how far it may stray from that.
    toward: Place
    within_deg: float
    far_m: Range
    seconds: Range
    # How far the middle of the stroke may bulge from a straight line, as a share of its length.
    bulge: Place = (0, 0, 0)
    # How long the limb stays at the end. With `None`, it goes to and fro without a stop.
    stay_s: Range | None = (0, 0.5)
    # Where both hands are before and after.
    hands_rest: Box = ((0.02, 0.08), (-0.51, -0.48), (0.0, 0.1))

    def described(self) -> str:
        """The `words`, with the ranges filled in."""
        (near_cm, far_cm), (quick_s, slow_s) = (round(100 * m) for m in self.far_m), self.seconds
        low_cm, high_cm = (round(100 * m) for m in self.end[1])
        lowest = f"{-low_cm} cm below" if low_cm < 0 else low_cm
        return self.words.format(
            far=f"{near_cm} to {far_cm} cm",
            time=f"{quick_s:g} to {slow_s:g} s",
            height=f"between {lowest} and {high_cm} cm above your shoulder",
        )


class Definition(NamedTuple):
    """One label. It is counted if it has a kind of `stroke`, and otherwise sustained."""

    # Labels of one group exclude each other.
    group: str
    ways: tuple[Way, ...]
    stroke: StrokeKind | None = None
    # The least time between two of its events.
    least_gap_s: float = 0.6
    # How long a sustained label's score must stay high, so that one step is no walk.
    hold_s: float = 0.0
    # Its relative sampling weight in training.
    weight: float = 1.0


_LEFT, _RIGHT, _UP, _DOWN, _AHEAD = (-1, 0, 0), (1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1)
_BEFORE_CHEST = ((-0.42, 0.5), (-0.3, 0.25), (0.03, 0.45))
_DRAWN_BACK = ((-0.12, 0.15), (-0.42, 0.1), (-0.05, 0.26))
_STRETCHED_OUT = ((-0.25, 0.2), (-0.15, 0.2), (0.38, 0.51))
_GUARD = ((-0.12, 0.05), (-0.18, 0.05), (0.14, 0.28))
_WOUND_UP = ((-0.05, 0.48), (-0.48, 0.05), (-0.15, 0.2))
_ON_TARGET = ((-0.2, 0.12), (-0.08, 0.3), (0.33, 0.51))
_BY_THE_EAR = ((0.0, 0.28), (0.02, 0.42), (-0.25, 0.16))
_AFTER_RELEASE = ((-0.25, 0.15), (-0.3, 0.25), (0.3, 0.51))
_FOREARM_UP = ((-0.05, 0.42), (-0.08, 0.4), (0.03, 0.42))
_OVERHEAD = ((-0.25, 0.48), (0.15, 0.5), (-0.03, 0.4))
_HANGING = ((0.0, 0.1), (-0.5, -0.35), (0.0, 0.25))
_BESIDE_HEAD = ((0.06, 0.32), (0.1, 0.3), (-0.03, 0.28))
_ABOVE_HEAD = ((-0.03, 0.3), (0.3, 0.51), (-0.03, 0.36))
_PALMS_MEET = ((-0.15, -0.09), (-0.3, 0.15), (0.2, 0.42))
_PALMS_APART = ((-0.12, 0.3), (-0.3, 0.15), (0.15, 0.42))
_STANDING = ((-0.03, 0.03), (-0.02, 0.0), (-0.03, 0.03))
_FOOT_READY = ((-0.05, 0.1), (0.0, 0.2), (-0.35, 0.05))
_FOOT_OUT = ((-0.25, 0.75), (0.1, 0.8), (-0.05, 0.8))
_FOOT_LIFTED = ((-0.04, 0.04), (0.04, 0.35), (-0.2, 0.25))
_KNEES_BENT = ((-0.03, 0.03), (-0.22, -0.02), (-0.12, 0.03))
_IN_THE_AIR = ((-0.1, 0.1), (0.06, 0.4), (-0.1, 0.1))
_CROUCHED = ((-0.05, 0.05), (-0.55, -0.16), (-0.22, 0.05))
_SEATED = ((-0.05, 0.05), (-0.45, -0.25), (-0.48, -0.3))

# fmt: off
_SWIPE_LEFT = Way(
    "Sweep a raised hand {far} to your left in {time}, {height}.",
    "hand", _BEFORE_CHEST, _BEFORE_CHEST, _LEFT, 30, (0.25, 0.8), (0.2, 1.0), (0, 0, 0.3))
_SWIPE_RIGHT = _SWIPE_LEFT._replace(words=_SWIPE_LEFT.words.replace("left", "right"), toward=_RIGHT)
_PUNCH = Way(
    "Thrust a fist {far} forward in {time}, {height}.",
    "hand", _DRAWN_BACK, _STRETCHED_OUT, _AHEAD, 55, (0.2, 0.6), (0.12, 0.36), (0.2, 0, 0))
_SWING = Way(
    "With both fists up, a hook or an uppercut of {far} will do too.",
    "hand", _WOUND_UP, _ON_TARGET, (-0.3, 0.4, 1), 50, (0.25, 0.8), (0.15, 0.4), (0.2, -0.15, 0.1),
    (0, 0.3), _GUARD)
_PUSH = Way(
    "Press a hand {far} forward in {time}, {height}.",
    "hand", _DRAWN_BACK, _STRETCHED_OUT, _AHEAD, 45, (0.18, 0.5), (0.45, 1.1), stay_s=(0.05, 0.8))
_SHOVE = _PUSH._replace(words="Or press both, in {time}.", mover="hands", seconds=(0.2, 1.0))
_THROW = Way(
    "From beside your head, fling a hand {far} forward and down in {time}.",
    "hand", _BY_THE_EAR, _AFTER_RELEASE, (0, -0.5, 1), 35, (0.35, 0.8), (0.2, 0.55), (0, 0.3, 0.1),
    (0, 0.15))
_KICK = Way(
    "Swing a foot {far} out in {time}, to the front or the side.",
    "foot", _FOOT_READY, _FOOT_OUT, (0.5, 0.5, 0.8), 75, (0.4, 1.0), (0.2, 0.75), (0, -0.2, 0),
    (0, 0.1))
_JUMP = Way(
    "Spring off the floor, so that your hips rise {far} in {time}.",
    "hips", _KNEES_BENT, _IN_THE_AIR, _UP, 25, (0.12, 0.6), (0.22, 0.5), stay_s=(0, 0))
_SQUAT = Way(
    "Lower your hips {far} in {time}, and come up again.",
    "hips", _STANDING, _CROUCHED, _DOWN, 35, (0.18, 0.55), (0.3, 2.5))
_SIT_DOWN = Way(
    "Lower your hips {far} back onto a seat in {time}.",
    "hips", _STANDING, _SEATED, (0, -1, -1), 20, (0.4, 0.65), (0.7, 4.0), (0, 0, -0.1))
_STAND_UP = Way(
    "Rise {far} from a seat in {time}.",
    "hips", _SEATED, _STANDING, (0, 1, 1), 20, (0.4, 0.65), (0.6, 4.0), (0, -0.15, 0))
_WAVE = Way(
    "Swing a hand {far} from side to side, {height}. Take {time} each way.",
    "hand", _FOREARM_UP, _FOREARM_UP, _RIGHT, 30, (0.06, 0.4), (0.13, 0.45), (0, 0.1, 0), None)
_WIDE_WAVE = Way(
    "Or swing the whole arm {far} overhead, in {time} each way.",
    "hand", _OVERHEAD, _OVERHEAD, (1, -0.3, 0), 30, (0.2, 0.7), (0.3, 1.1), (0, 0.25, 0), None)
_WAVE_BOTH = _WIDE_WAVE._replace(words="Both arms will do too.", mover="hands")
_CLAP = Way(
    "Bring each hand {far} in to meet the other, again and again, in {time} each way.",
    "hands", _PALMS_APART, _PALMS_MEET, _LEFT, 30, (0.07, 0.4), (0.11, 0.42), stay_s=None)
_RAISE_HAND = Way(
    "Hold a hand up for a second, {height}.",
    "hand", _HANGING, _ABOVE_HEAD, _UP, 35, (0.45, 1.0), (0.4, 1.3), (0.2, 0, 0.35), (1, 3))
_RAISE_LOW = _RAISE_HAND._replace(words="Beside your head will do too.", end=_BESIDE_HEAD)
_WALK = Way(
    "Walk, or lift each foot {far} in turn on the spot.",
    "feet", _STANDING, _FOOT_LIFTED, _UP, 75, (0.1, 0.4), (0.18, 0.45), stay_s=None)
# fmt: on

DEFINITIONS = {
    "clap": Definition("hands up", (_CLAP,), hold_s=0.13),
    "jump": Definition("legs", (_JUMP,), "leap", least_gap_s=0.3, weight=0.6),
    "kick": Definition("legs", (_KICK,), "kick", least_gap_s=0.4),
    "punch": Definition("thrust", (_PUNCH, _SWING), "thrust", least_gap_s=0.25, weight=1.8),
    "push": Definition("thrust", (_PUSH, _SHOVE), "slow thrust"),
    "raise_hand": Definition("hands up", (_RAISE_HAND, _RAISE_LOW), hold_s=0.47),
    "sit_down": Definition("legs", (_SIT_DOWN,), "descent", weight=0.6),
    "squat": Definition("legs", (_SQUAT,), "dip"),
    "stand_up": Definition("legs", (_STAND_UP,), "ascent", weight=0.6),
    "swipe_left": Definition("sweep", (_SWIPE_LEFT,), "sweep left", weight=1.5),
    "swipe_right": Definition("sweep", (_SWIPE_RIGHT,), "sweep right", weight=1.5),
    "throw": Definition("thrust", (_THROW,), "throw"),
    "walk": Definition("walk", (_WALK,), hold_s=0.67),
    "wave": Definition("hands up", (_WAVE, _WIDE_WAVE, _WAVE_BOTH), hold_s=0.27, weight=1.8),
}
LABELS = tuple(DEFINITIONS)
SWIPES = ("swipe_left", "swipe_right")
# The counted labels, and the kind of stroke that each is.
STROKES = {name: label.stroke for name, label in DEFINITIONS.items() if label.stroke}
ON_LEGS = {name for name, label in DEFINITIONS.items() if label.group in ("legs", "walk")}
