"""Score a model's events against labelled recordings, through the live code path."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from kinesic.models.evaluation.events import Event, Tally, match_events
from kinesic.models.messages import Action, ActionEnd
from kinesic.models.model import DEFAULT_SENSITIVITY, Model
from kinesic.models.recognizer import Recognizer
from kinesic.models.training.folder import performance_in
from kinesic.models.training.folder_layout import BACKGROUND_FOLDER, label_name, recording_files
from kinesic.models.training.joining import trial_streams
from kinesic.models.training.takes import IGNORED, trimmed
from kinesic.sensors.datasets import intellirehab, machete, utkinect
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import NO_OPTIONS, open_recording
from kinesic.sensors.frames import Entry, Label
from kinesic.sensors.importing.raw import ReadOptions
from kinesic.sensors.motion import Motion
from kinesic.sensors.summary import summarise


@dataclass(frozen=True)
class Labelled:
    """A recording, and what really happens in it."""

    name: str
    entries: Iterable[Entry]
    truth: Sequence[Label]
    duration_s: float

    @classmethod
    def of(cls, motion: Motion) -> "Labelled":
        return cls(motion.name, motion.frames(), motion.labels, motion.duration_s)


@dataclass(frozen=True)
class Outcome:
    """What a model made of one recording."""

    name: str
    events: Sequence[Event]
    truth: Sequence[Label]
    duration_s: float

    def tally(self, min_iou: float) -> Tally:
        return match_events(self.events, self.truth, self.duration_s, min_iou)


def run_model(
    model: Model, labelled: Labelled, sensitivity: float = DEFAULT_SENSITIVITY
) -> Outcome:
    announced_s: dict[str, float] = {}
    events = []
    for message in Recognizer(model, sensitivity=sensitivity).run(labelled.entries):
        if isinstance(message, Action):
            announced_s[message.id] = message.t
        elif isinstance(message, ActionEnd):
            timing = message.start, message.end, announced_s.pop(message.id)
            events.append(Event(message.label, *timing, message.confidence, message.body))
    events.sort(key=lambda event: event.announced_s)
    truth = [own for label in labelled.truth if (own := _as_known(label, model))]
    return Outcome(labelled.name, events, truth, labelled.duration_s)


def _as_known(label: Label, model: Model) -> Label | None:
    """A model with `punch` is right about `punch_left`. An action that it lacks is background."""
    sideless = label.name.removesuffix("_left").removesuffix("_right")
    name = next((n for n in (label.name, sideless) if n in (*model.labels, IGNORED)), None)
    return replace(label, name=name) if name else None


def labelled_recordings(root: Path, options: ReadOptions = NO_OPTIONS) -> Iterator[Labelled]:
    """UTKinect; Machete or IntelliRehab, as joined clips; or a folder as `kinesic train` takes."""
    if not root.is_dir():
        raise KinesicError(f"{root} is not a folder")
    if any(root.glob("actionLabel*.txt")):
        yield from map(Labelled.of, utkinect.load(root))
    elif any(root.glob("training/Sub_*")) or (root / "Simplified").is_dir():
        load = intellirehab.load if (root / "Simplified").is_dir() else machete.load
        for stream in trial_streams([trimmed(clip) for clip in load(root)]):
            yield Labelled.of(replace(stream, name=f"{stream.name}, joined clips"))
    else:
        for path in recording_files(root):
            if labelled := _from_file(path, path.relative_to(root), options):
                yield labelled


def _from_file(path: Path, relative: Path, options: ReadOptions) -> Labelled | None:
    """`None` for a file that nothing says the truth about."""
    recording, top = open_recording(path, options), relative.parts[0]
    truth = [entry for entry in recording if isinstance(entry, Label)]
    if top == BACKGROUND_FOLDER:
        truth = []
    elif not truth:
        take = performance_in(recording, label_name(top)) if len(relative.parts) > 1 else None
        if take is None:
            return None
        truth = list(trimmed(take).labels)
    return Labelled(relative.as_posix(), recording, truth, summarise(recording).duration_s)
