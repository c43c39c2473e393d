"""The recipes for `arcade` and `rehab`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from kinesic.models.evaluation.events import Tally
from kinesic.models.heads.head import Head
from kinesic.models.interaction.angles import JOINTS, joint_angles
from kinesic.models.messages import LIMBS
from kinesic.models.model import Model
from kinesic.models.pretrained.recipes.calibration import with_confidences
from kinesic.models.pretrained.recipes.classes import TRAINING_SETS
from kinesic.models.pretrained.recipes.clip_labels import arm_excursions
from kinesic.models.pretrained.recipes.drawing import drawn_gestures
from kinesic.models.takes import transforms
from kinesic.models.takes.joining import join
from kinesic.models.takes.public_sets import CONTINUOUS_SETS, CREDITS, as_takes, card
from kinesic.models.takes.reading import unbroken_pieces
from kinesic.models.takes.spans import actions_in
from kinesic.models.training.fitter import FitSettings
from kinesic.models.training.head_training import HeadTraining
from kinesic.models.training.known_movements import KnownMovements
from kinesic.models.training.settings import TrainingSettings
from kinesic.models.training.trials import left_out_trials
from kinesic.sensors.frames import IGNORED, Label
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion
from kinesic.sensors.progress import silent

_SHARED_SETTINGS = TrainingSettings(
    manner_deg=8,
    speeds=(0.7, 1.5),
    performances=120,
    background_minutes=30,
    frozen_poses=300,
    label_draw=(1000, 150.0),
    background_draw=(20_000, 3000.0),
    fit=FitSettings(nodes=700, svm_windows=15_000),
    phase_steps=3000,
    tried_folds=1,
)
_STRICTEST_THRESHOLD, _MIN_IOU = 0.88, 0.25
_CLIPS_PER_TWO_ARMED_COPY = 3
_DRAWN_CLIPS_PER_LABEL = 100
_PEAKS_OF_SHORTENED_RAISES_DEG, _HOLDS_AT_THE_TOP_S = (45, 100), (1.5, 4.0)


@dataclass(frozen=True)
class Recipe:
    """How to train a model on the classes of one data set, `source`.

    Each other set in `lookalikes` is background, except for the classes named there, which are too
    like the model's labels.
    """

    name: str
    description: str
    source: str
    lookalikes: Mapping[str, str]
    settings: TrainingSettings
    threshold: float
    # The gestures of `everyday` that are synthesised as more background.
    drawn: tuple[str, ...]
    # The exercises of one arm that both may do, and whether that may be at the same moment.
    paired: Mapping[str, bool] = field(default_factory=dict)

    def takes(self, data: Path, sources: Collection[str] | None = None) -> list[Motion]:
        """Load the training takes from `data`, the folder that holds the data sets."""
        takes = []
        for source in sources or (self.source, *self.lookalikes):
            for take in as_takes(data, source):
                if source == self.source:
                    takes.append(_with_true_side(take))
                    continue
                alike = [x for x in take.labels if x.name in self.lookalikes[source].split()]
                if source in CONTINUOUS_SETS or not alike:
                    ignored = tuple(replace(label, name=IGNORED) for label in alike)
                    takes.append(replace(take, labels=ignored))
        return takes

    def train(self, takes: Sequence[Motion], known: KnownMovements) -> Model:
        recorded = [piece for take in takes for piece in unbroken_pieces(take)]
        pieces = recorded.copy()
        of_one_arm = [x for x in pieces if x.labels and _exercise_of(x) in self.paired]
        rng = np.random.default_rng(0)
        for clip in of_one_arm[::_CLIPS_PER_TWO_ARMED_COPY]:
            pieces += _with_both_arms(clip, together=self.paired[_exercise_of(clip)])
        raises = [clip for clip in of_one_arm if _exercise_of(clip).startswith("shoulder")]
        pieces += [_held_at_top(clip, rng) for clip in raises]
        pieces += filter(None, (_partial_raise(clip, rng) for clip in raises * 2))
        pieces += self._drawn_background()
        training = HeadTraining(pieces, self.settings, known)
        head = training.completed(self._calibrated_head(training, pieces), recorded or pieces)
        # The front end and the known movements were learned from all the data sets.
        credits = tuple(CREDITS[source] for source in TRAINING_SETS)
        about = replace(card(takes, self.description, seed=0), training_data=credits)
        return Model(self.name, (replace(head, card=about),))

    def _calibrated_head(self, training: HeadTraining, takes: Sequence[Motion]) -> Head:
        """Train a head as teaching does, and calibrate its confidences on left-out people."""
        head = training.head()
        trials = left_out_trials(takes, head, training.head, self.settings, silent)

        def on_left_out_people(candidate: Head) -> Tally:
            outcomes = (trial.scored.outcome(Model.of(candidate)) for trial in trials)
            return Tally.pooled(outcome.tally(_MIN_IOU) for outcome in outcomes)

        gestures = tuple(
            replace(gesture, threshold=self.threshold, strictest=_STRICTEST_THRESHOLD)
            for gesture in head.gestures
        )
        return with_confidences(replace(head, gestures=gestures), on_left_out_people)

    def _drawn_background(self) -> list[Motion]:
        """Synthesise some `everyday` gestures as background, in more styles than the data sets."""
        return [
            replace(clip, labels=tuple(x for x in clip.labels if x.role == "source_class"))
            for clip in drawn_gestures(_DRAWN_CLIPS_PER_LABEL)
            if any(action.name in self.drawn for action in actions_in(clip))
        ]


def _exercise_of(clip: Motion) -> str:
    return clip.label.rpartition("_")[0]


def _held_at_top(clip: Motion, rng: np.random.Generator) -> Motion:
    """Make a raise of one arm pause at the top, and label it from the hold's last second.

    So it is recognised by how the arm comes down, however long the hold.
    """
    hold_s = rng.uniform(*_HOLDS_AT_THE_TOP_S)
    held = transforms.dwelling(clip, hold_s)
    lowers_s = float(held.times_s[np.diff(held.times_s).argmax() + 1])
    label = replace(held.labels[0], start_s=min(lowers_s, held.labels[0].end_s) - 1)
    times_s = np.arange(held.times_s[0], held.times_s[-1], 1 / 30)
    return replace(held, times_s=times_s, joints=held.at(times_s), labels=(label,))


def _partial_raise(clip: Motion, rng: np.random.Generator) -> Motion | None:
    """Make a raise of one arm turn back early. Returns `None` if the clip has no whole raise."""
    side = LIMBS[1] if clip.label.endswith("_right") else LIMBS[0]
    angles = joint_angles(clip.joints)[:, JOINTS.index(("shoulder", side))]
    high = np.flatnonzero(angles > rng.uniform(*_PEAKS_OF_SHORTENED_RAISES_DEG))
    if not (len(high) and 2 < high[0] < high[-1] < len(angles) - 3):
        return None
    rise = clip.cut(*clip.times_s[[0, high[0] - 1]])
    fall = clip.cut(*clip.times_s[[high[-1] + 1, -1]])
    short = join([rise, fall], [0, rng.uniform(0, 0.3), 0])
    actions = actions_in(short)
    if len(actions) != 2:
        return None
    short = replace(short, labels=(replace(actions[0], end_s=actions[1].end_s),))
    return transforms.at_speed(short, rng.uniform(0.5, 1.0))


def _with_both_arms(clip: Motion, together: bool) -> Iterator[Motion]:
    """Yield two-armed versions of a one-armed exercise.

    In the first, one arm rises as the other falls. With `together`, a second has both in step.
    """
    other = Joint.SHOULDER_RIGHT if clip.label.endswith("_left") else Joint.SHOULDER_LEFT
    action = clip.clip_of(clip.labels[0])
    if len(action.times_s) < 2:
        return
    lag_s = action.duration_s / 2
    runs = [(join([action, action], [0.3, 0, lag_s + 0.3]), lag_s)]
    if together:
        runs.append((clip, 0.0))
    for first, delay_s in runs:
        mirror = transforms.shifted(transforms.mirrored(first), first.times_s[0] + delay_s)
        labels = [replace(x, name=transforms.opposite(x.name)) for x in mirror.labels]
        start_s, end_s = float(first.times_s[0]), float(first.times_s[-1])
        whole = Label("both arms", start_s, end_s, role="source_class")
        both = transforms.with_arms_of(first, mirror, [other])
        yield replace(both, labels=(*first.labels, *labels, whole))


def _with_true_side(clip: Motion) -> Motion:
    """Correct the side in the label of a clip by IntelliRehab's subject 202.

    That subject mostly uses the other arm than the class's name says.
    """
    if clip.subject != "intellirehab/202" or "side_tap" in clip.label:
        return clip
    idle_side = "_right" if arm_excursions(clip).argmax() == 0 else "_left"
    if not clip.label.endswith(idle_side):
        return clip
    return replace(clip, labels=(replace(clip.labels[0], name=transforms.opposite(clip.label)),))


ARCADE = Recipe(
    "arcade",
    "Machete's whole-body game gestures.",
    "machete",
    {
        "utkinect": "push pick_up",
        "g3d": "punch_left punch_right kick_left kick_right golf_swing crouch flap",
        "utd-mhad": "boxing push squat baseball_swing",
        "msr-action3d": "forward_punch side_boxing forward_kick side_kick golf_swing",
        "florence3d": "",
        "intellirehab": "side_tap_left side_tap_right",
    },
    replace(_SHARED_SETTINGS, either_side=True),
    threshold=0.6,
    drawn=("wave", "clap", "walk"),
)

# Whether both arms may do each at once. Flexion of both shoulders is a class of its own.
_ARM_EXERCISES = {"elbow_flexion": True, "shoulder_abduction": True, "shoulder_flexion": False}
REHAB = Recipe(
    "rehab",
    "Rehabilitation exercises, standing or seated. `kinesic reps` counts any.",
    "intellirehab",
    {
        "utkinect": "",
        "g3d": "flap",
        "utd-mhad": "arm_curl",
        "msr-action3d": "side_kick",
        "florence3d": "",
        "machete": "sidekick_left sidekick_right fly_eagle",
    },
    replace(
        _SHARED_SETTINGS,
        gestures={f"{name}_{side}": {"group": side} for name in _ARM_EXERCISES for side in LIMBS},
        manner_deg=12,
        performances=300,
        label_draw=(1500, 500.0),
        background_draw=(25_000, 12_000.0),
        fit=_SHARED_SETTINGS.fit._replace(nodes=1100),
    ),
    threshold=0.5,
    drawn=("wave", "clap", "walk", "throw", "push", "punch", "swipe_left", "swipe_right"),
    paired=_ARM_EXERCISES,
)

RECIPES = {recipe.name: recipe for recipe in (ARCADE, REHAB)}
