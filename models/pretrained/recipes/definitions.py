"""Each label of `everyday`, and some other movements, as ranges that a person could check.

The synthetic examples are made from this table. It also says which other classes of the data sets
are excused, and tells users how to perform a label. The trained model still decides.

A place is `(right, up, ahead)` in metres on the standard body, whose arm reaches 0.51. The right
hand's is measured from its shoulder, and the right foot's and the hips' from where they are when
standing. The left side is the mirror image.
"""

from typing import Literal, NamedTuple

from kinesic.models.heads.head import StrokeKind

Range = tuple[float, float]
Place = tuple[float, float, float]
# "hands" move together as mirror images, and "feet" take turns.
Mover = Literal["hand", "hands", "foot", "feet", "hips"]


class Box(NamedTuple):
    """The ranges of a place's three coordinates."""

    right_m: Range
    up_m: Range
    ahead_m: Range


class Way(NamedTuple):
    """One way to perform a label: a stroke from a place in `start` to a place in `end`."""

    words: str
    mover: Mover
    start: Box
    end: Box
    # The stroke's direction, and how far it may stray from that.
    toward: Place
    within_deg: float
    length_m: Range
    seconds: Range
    # How far the middle of the stroke may bulge from a straight line, as a share of its length.
    bulge: Place = (0, 0, 0)
    # How long the limb stays at the end. With `None`, it goes to and fro without a stop.
    stay_s: Range | None = (0, 0.5)
    # Where both hands are before and after.
    hands_rest: Box = Box(right_m=(0.02, 0.08), up_m=(-0.51, -0.48), ahead_m=(0.0, 0.1))

    def described(self) -> str:
        """The `words`, with the ranges filled in."""
        (near_cm, far_cm), (quick_s, slow_s) = (round(100 * m) for m in self.length_m), self.seconds
        low_cm, high_cm = (round(100 * m) for m in self.end.up_m)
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
_BEFORE_CHEST = Box(right_m=(-0.42, 0.5), up_m=(-0.3, 0.25), ahead_m=(0.03, 0.45))
_DRAWN_BACK = Box(right_m=(-0.12, 0.15), up_m=(-0.42, 0.15), ahead_m=(-0.12, 0.26))
_STRETCHED_OUT = Box(right_m=(-0.25, 0.2), up_m=(-0.15, 0.25), ahead_m=(0.38, 0.51))
_GUARD = Box(right_m=(-0.12, 0.05), up_m=(-0.18, 0.05), ahead_m=(0.14, 0.28))
_WOUND_UP = Box(right_m=(-0.05, 0.5), up_m=(-0.5, 0.05), ahead_m=(-0.25, 0.2))
_ON_TARGET = Box(right_m=(-0.2, 0.12), up_m=(0.0, 0.42), ahead_m=(0.26, 0.51))
_BY_THE_EAR = Box(right_m=(0.0, 0.28), up_m=(0.02, 0.42), ahead_m=(-0.25, 0.16))
_AFTER_RELEASE = Box(right_m=(-0.25, 0.15), up_m=(-0.3, 0.25), ahead_m=(0.3, 0.51))
_FOREARM_UP = Box(right_m=(-0.05, 0.42), up_m=(-0.08, 0.4), ahead_m=(0.03, 0.42))
_BESIDE_SHOULDER = Box(right_m=(0.05, 0.3), up_m=(-0.11, 0.2), ahead_m=(0.08, 0.3))
_OVERHEAD = Box(right_m=(-0.25, 0.48), up_m=(0.15, 0.5), ahead_m=(-0.03, 0.4))
_HANGING = Box(right_m=(0.0, 0.1), up_m=(-0.5, -0.35), ahead_m=(0.0, 0.25))
_BESIDE_HEAD = Box(right_m=(0.06, 0.32), up_m=(0.1, 0.3), ahead_m=(-0.03, 0.28))
_ABOVE_HEAD = Box(right_m=(-0.03, 0.3), up_m=(0.3, 0.51), ahead_m=(-0.03, 0.36))
_PALMS_MEET = Box(right_m=(-0.15, -0.09), up_m=(-0.3, 0.15), ahead_m=(0.2, 0.42))
_PALMS_APART = Box(right_m=(-0.12, 0.3), up_m=(-0.3, 0.15), ahead_m=(0.15, 0.42))
_STANDING = Box(right_m=(-0.03, 0.03), up_m=(-0.02, 0.0), ahead_m=(-0.03, 0.03))
_FOOT_READY = Box(right_m=(-0.05, 0.1), up_m=(0.0, 0.2), ahead_m=(-0.35, 0.05))
_FOOT_OUT = Box(right_m=(-0.25, 0.75), up_m=(0.1, 0.8), ahead_m=(-0.05, 0.8))
_FOOT_LIFTED = Box(right_m=(-0.04, 0.04), up_m=(0.04, 0.35), ahead_m=(-0.2, 0.25))
_KNEES_BENT = Box(right_m=(-0.03, 0.03), up_m=(-0.22, -0.02), ahead_m=(-0.12, 0.03))
_IN_THE_AIR = Box(right_m=(-0.1, 0.1), up_m=(0.06, 0.4), ahead_m=(-0.1, 0.1))
_CROUCHED = Box(right_m=(-0.05, 0.05), up_m=(-0.55, -0.14), ahead_m=(-0.22, 0.05))
_SEATED = Box(right_m=(-0.05, 0.05), up_m=(-0.45, -0.25), ahead_m=(-0.48, -0.3))
_LOW = Box(right_m=(-0.2, 0.2), up_m=(-0.5, -0.2), ahead_m=(0, 0.4))
_BELOW_HEAD = Box(right_m=(-0.3, 0.5), up_m=(-0.4, 0.1), ahead_m=(0, 0.5))
_ANYWHERE = Box(right_m=(-0.25, 0.5), up_m=(-0.4, 0.5), ahead_m=(0, 0.45))
_AT_FACE = Box(right_m=(-0.2, 0.04), up_m=(-0.08, 0.26), ahead_m=(0.05, 0.24))
_IN_FRONT = Box(right_m=(-0.15, 0.15), up_m=(-0.38, -0.02), ahead_m=(0.12, 0.4))
_ON_TABLE = Box(right_m=(-0.25, 0.35), up_m=(-0.42, -0.18), ahead_m=(0.1, 0.48))
_ON_SHELF = Box(right_m=(-0.1, 0.3), up_m=(-0.2, 0.1), ahead_m=(0.25, 0.48))
_IN_PLACE = Box(right_m=(0, 0), up_m=(0, 0), ahead_m=(0, 0))
_NEARBY = Box(right_m=(-0.1, 0.3), up_m=(0, 0.12), ahead_m=(-0.3, 0.3))

# fmt: off
_SWIPE_LEFT = Way(
    "Sweep a raised hand {far} to your left in {time}, {height}.",
    mover="hand", start=_BEFORE_CHEST, end=_BEFORE_CHEST, toward=_LEFT, within_deg=30,
    length_m=(0.25, 0.8), seconds=(0.2, 1.0), bulge=(0, 0, 0.3))
_SWIPE_RIGHT = _SWIPE_LEFT._replace(words=_SWIPE_LEFT.words.replace("left", "right"), toward=_RIGHT)
_PUNCH = Way(
    "Thrust a fist {far} forward in {time}, {height}.",
    mover="hand", start=_DRAWN_BACK, end=_STRETCHED_OUT, toward=_AHEAD, within_deg=55,
    length_m=(0.2, 0.7), seconds=(0.14, 0.45), bulge=(0.2, 0, 0), stay_s=(0, 0.8))
_JAB = Way(
    "From a guard, {far} is enough.",
    mover="hand", start=_GUARD, end=_STRETCHED_OUT, toward=_AHEAD, within_deg=45,
    length_m=(0.17, 0.38), seconds=(0.13, 0.35), stay_s=(0, 0.5), hands_rest=_GUARD)
_SWING = Way(
    "With both fists up, a hook or an uppercut of {far} will do too.",
    mover="hand", start=_WOUND_UP, end=_ON_TARGET, toward=(-0.3, 0.5, 0.8), within_deg=55,
    length_m=(0.3, 0.95), seconds=(0.18, 0.42), bulge=(0.15, -0.15, 0.35), stay_s=(0, 0.3),
    hands_rest=_GUARD)
_PUSH = Way(
    "Press a hand {far} forward in {time}, {height}.",
    mover="hand", start=_DRAWN_BACK, end=_STRETCHED_OUT, toward=_AHEAD, within_deg=45,
    length_m=(0.18, 0.55), seconds=(0.55, 1.2), stay_s=(0.05, 0.8))
_SHOVE = _PUSH._replace(words="Or press both, in {time}.", mover="hands", seconds=(0.2, 1.0))
_THROW = Way(
    "From beside your head, fling a hand {far} forward and down in {time}.",
    mover="hand", start=_BY_THE_EAR, end=_AFTER_RELEASE, toward=(0, -0.5, 1), within_deg=35,
    length_m=(0.35, 0.8), seconds=(0.2, 0.55), bulge=(0, 0.3, 0.1), stay_s=(0, 0.15))
_KICK = Way(
    "Swing a foot {far} out in {time}, to the front or the side.",
    mover="foot", start=_FOOT_READY, end=_FOOT_OUT, toward=(0.5, 0.5, 0.8), within_deg=75,
    length_m=(0.4, 1.0), seconds=(0.2, 0.75), bulge=(0, -0.2, 0), stay_s=(0, 0.1))
_JUMP = Way(
    "Spring off the floor, so that your hips rise {far} in {time}.",
    mover="hips", start=_KNEES_BENT, end=_IN_THE_AIR, toward=_UP, within_deg=25,
    length_m=(0.12, 0.6), seconds=(0.22, 0.5), stay_s=(0, 0))
_SQUAT = Way(
    "Lower your hips {far} in {time}, and come up again.",
    mover="hips", start=_STANDING, end=_CROUCHED, toward=_DOWN, within_deg=35,
    length_m=(0.15, 0.55), seconds=(0.25, 2.5))
_SIT_DOWN = Way(
    "Lower your hips {far} back onto a seat in {time}.",
    mover="hips", start=_STANDING, end=_SEATED, toward=(0, -1, -1), within_deg=20,
    length_m=(0.4, 0.65), seconds=(0.7, 4.0), bulge=(0, 0, -0.1))
_STAND_UP = Way(
    "Rise {far} from a seat in {time}.",
    mover="hips", start=_SEATED, end=_STANDING, toward=(0, 1, 1), within_deg=20,
    length_m=(0.4, 0.65), seconds=(0.6, 4.0), bulge=(0, -0.15, 0))
_WAVE = Way(
    "Swing a hand {far} from side to side, {height}. Take {time} each way.",
    mover="hand", start=_FOREARM_UP, end=_FOREARM_UP, toward=_RIGHT, within_deg=30,
    length_m=(0.06, 0.4), seconds=(0.13, 0.45), bulge=(0, 0.1, 0), stay_s=None)
_WRIST_WAVE = Way(
    "Beside your shoulder, a quick wave that moves the wrist {far} will do.",
    mover="hand", start=_BESIDE_SHOULDER, end=_BESIDE_SHOULDER, toward=_RIGHT, within_deg=25,
    length_m=(0.04, 0.11), seconds=(0.16, 0.35), stay_s=None)
_WIDE_WAVE = Way(
    "Or swing the whole arm {far} overhead, in {time} each way.",
    mover="hand", start=_OVERHEAD, end=_OVERHEAD, toward=(1, -0.3, 0), within_deg=30,
    length_m=(0.2, 0.7), seconds=(0.3, 1.1), bulge=(0, 0.25, 0), stay_s=None)
_WAVE_BOTH = _WIDE_WAVE._replace(words="Both arms will do too.", mover="hands")
_CLAP = Way(
    "Bring each hand {far} in to meet the other, again and again, in {time} each way.",
    mover="hands", start=_PALMS_APART, end=_PALMS_MEET, toward=_LEFT, within_deg=30,
    length_m=(0.07, 0.4), seconds=(0.11, 0.42), stay_s=None)
_RAISE_HAND = Way(
    "Hold a hand up for a second, {height}.",
    mover="hand", start=_HANGING, end=_ABOVE_HEAD, toward=_UP, within_deg=35,
    length_m=(0.45, 1.0), seconds=(0.35, 1.3), bulge=(0.45, 0, 0.4), stay_s=(0.8, 2.5))
_RAISE_LOW = _RAISE_HAND._replace(words="Beside your head will do too.", end=_BESIDE_HEAD)
_WALK = Way(
    "Walk, or lift each foot {far} in turn on the spot.",
    mover="feet", start=_STANDING, end=_FOOT_LIFTED, toward=_UP, within_deg=75,
    length_m=(0.1, 0.4), seconds=(0.18, 0.45), stay_s=None)
_REACH = Way(
    words="", mover="hand", start=_LOW, end=_BELOW_HEAD, toward=_UP, within_deg=110,
    length_m=(0.15, 0.9), seconds=(0.6, 1.6), stay_s=(0.2, 3))
_FETCH = Way(
    words="", mover="hand", start=_LOW, end=_ON_TABLE, toward=_AHEAD, within_deg=120,
    length_m=(0.1, 0.5), seconds=(0.3, 1.0), stay_s=(0.05, 1))
_BEAT = Way(
    words="", mover="hand", start=_ANYWHERE, end=_ANYWHERE, toward=(0, 1, 0.4), within_deg=50,
    length_m=(0.08, 0.45), seconds=(0.15, 0.6), stay_s=None)
_STEP = Way(
    words="", mover="foot", start=_IN_PLACE, end=_NEARBY, toward=_UP, within_deg=180,
    length_m=(0.05, 0.35), seconds=(0.25, 0.8), bulge=(0, 0.3, 0))
# fmt: on
_WAVES = _WAVE, _WRIST_WAVE, _WIDE_WAVE, _WAVE_BOTH
_LIFT = _FETCH._replace(start=_ON_TABLE, end=_ON_SHELF, toward=_UP, within_deg=30)
_FIDGET = _BEAT._replace(within_deg=180, length_m=(0.01, 0.1), seconds=(0.15, 0.9))
_TALK = _FIDGET._replace(start=_IN_FRONT, end=_IN_FRONT, length_m=(0.01, 0.25), seconds=(0.25, 0.9))

DEFINITIONS = {
    "clap": Definition("hands up", (_CLAP,), hold_s=0.13),
    "jump": Definition("legs", (_JUMP,), "leap", least_gap_s=0.3, weight=0.6),
    "kick": Definition("legs", (_KICK,), "kick", least_gap_s=0.4),
    "punch": Definition("thrust", (_PUNCH, _JAB, _SWING), "thrust", least_gap_s=0.25, weight=1.8),
    "push": Definition("thrust", (_PUSH, _SHOVE), "slow thrust"),
    "raise_hand": Definition("hands up", (_RAISE_HAND, _RAISE_LOW), hold_s=0.47),
    "sit_down": Definition("legs", (_SIT_DOWN,), "descent", weight=0.6),
    "squat": Definition("legs", (_SQUAT,), "dip", weight=1.3),
    "stand_up": Definition("legs", (_STAND_UP,), "ascent", weight=0.6),
    "swipe_left": Definition("sweep", (_SWIPE_LEFT,), "sweep left", weight=1.5),
    "swipe_right": Definition("sweep", (_SWIPE_RIGHT,), "sweep right", weight=1.5),
    "throw": Definition("thrust", (_THROW,), "throw"),
    "walk": Definition("walk", (_WALK,), hold_s=0.67),
    "wave": Definition("hands up", _WAVES, hold_s=0.27, weight=2),
}
LABELS = tuple(DEFINITIONS)
SWIPES = ("swipe_left", "swipe_right")
# The counted labels, and the kind of stroke that each is.
STROKES = {name: label.stroke for name, label in DEFINITIONS.items() if label.stroke}
ON_LEGS = {name for name, label in DEFINITIONS.items() if label.group in ("legs", "walk")}

# Movements that are no label, by their class. Those that are "ordinary" count as daily life.
OTHER_MOVEMENTS = {
    "drawn/reach": _REACH,
    "drawn/pose": _REACH._replace(mover="hands", end=_ANYWHERE),
    "drawn/beat": _BEAT,
    "drawn/beats": _BEAT._replace(mover="hands"),
    "drawn/circles": _BEAT._replace(mover="hands", bulge=(0.4, 0, 0.4)),
    "ordinary/fetch": _FETCH,
    "ordinary/lift": _LIFT,
    "ordinary/carry": _FETCH._replace(mover="hands"),
    "ordinary/touch": _REACH._replace(end=_AT_FACE, bulge=(0.1, 0, 0.2)),
    "ordinary/rub": _FIDGET._replace(start=_AT_FACE, end=_AT_FACE),
    "ordinary/wash": _FIDGET._replace(mover="hands", start=_AT_FACE, end=_AT_FACE),
    "ordinary/talk": _TALK._replace(mover="hands"),
    "ordinary/step": _STEP,
}
