"""Read the recordings that a model is scored on, each with its true labels."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from kinesic.models.evaluation.events import Labelled
from kinesic.models.takes.folder import check_subjects, read_takes
from kinesic.models.takes.joining import trial_streams
from kinesic.models.takes.performer import performer
from kinesic.models.takes.public_sets import load_set
from kinesic.models.takes.reading import Part, Tracked
from kinesic.models.takes.spans import trimmed
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import NO_OPTIONS
from kinesic.sensors.formats.summary import summarise
from kinesic.sensors.frames import Label, Recording, marked_label
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.raw import ReadOptions
from kinesic.sensors.progress import Progress, reporting, silent

_CLIP_SET_GLOBS = {"machete": "training/Sub_*", "intellirehab": "Simplified"}


class TruthReader:
    """Reads a folder of takes, UTKinect, Machete or IntelliRehab.

    With `wanted` it reads only those people. `notes` gathers what the user should know, and
    `subjects` the people who were read.
    """

    def __init__(
        self,
        root: Path,
        options: ReadOptions = NO_OPTIONS,
        wanted: Collection[str] = (),
        progress: Progress = silent,
    ) -> None:
        self.notes: list[str] = []
        self.subjects: set[str] = set()
        self._root, self._options, self._progress = root, options, progress
        self._wanted = wanted

    def recordings(self, joined: bool = False) -> Iterator[Labelled]:
        """Yield each recording with its true labels.

        `joined` joins each person's clips into streams. The public sets' clips are always joined.
        """
        root = self._root
        clip_sets = [name for name, pattern in _CLIP_SET_GLOBS.items() if any(root.glob(pattern))]
        if clip_sets:
            clips = self._load_public(clip_sets[0])
            yield from self._as_labelled(_joined_streams(map(trimmed, clips)))
        elif any(root.glob("actionLabel*.txt")):
            if joined:
                raise KinesicError("--joined is for clips, and UTKinect is continuous")
            yield from self._as_labelled(self._load_public("utkinect"))
        elif joined:
            clips = [c for _, tracked, truth in self._takes() for c in _as_clips(tracked, truth)]
            yield from self._as_labelled(_joined_streams(clips))
        else:
            for part, _, truth in self._takes():
                recording = Recording(part.header, part.entries.__iter__, "part")
                yield Labelled(part.name, recording, truth, summarise(recording).duration_s)

    def _load_public(self, name: str) -> list[Motion]:
        self._options.refuse("a public data set")
        motions = load_set(name, self._root)
        check_subjects(self._wanted, {motion.subject for motion in motions})
        return [x for x in motions if x.subject in self._wanted or not self._wanted]

    def _as_labelled(self, motions: list[Motion]) -> Iterator[Labelled]:
        for motion in reporting(motions, "Recognising", self._progress):
            self.subjects.add(motion.subject)
            yield Labelled.of(motion)

    def _takes(self) -> Iterator[tuple[Part, Tracked, list[Label]]]:
        reading = self._root, self._options, self._wanted, self.notes, self._progress
        for kind, _, part, tracked in read_takes(*reading):
            self.subjects.add(part.header.subject or "")
            if kind == "background":
                yield part, tracked, []
            elif kind == "clip":
                yield part, tracked, list(trimmed(tracked.motions[0]).labels)
            else:
                self.notes += tracked.notes
                yield part, tracked, [x for x in tracked.labels if not marked_label(x.name)]


def _as_clips(tracked: Tracked, truth: list[Label]) -> Iterator[Motion]:
    """A labelled clip of the performer, and one of anyone else whom a label names."""
    people = tracked.people()
    main = performer(people) if people else None
    for person in people:
        bodies = {person.body, None} if person is main else {person.body}
        labels = tuple(replace(label, body=None) for label in truth if label.body in bodies)
        if labels or person is main:
            yield replace(person, labels=labels)


def _joined_streams(clips: Iterable[Motion]) -> list[Motion]:
    streams = trial_streams(list(clips))
    return [replace(x, name=f"{x.subject or 'everyone'}, joined clips") for x in streams]
