"""Score a model's events against labelled recordings, through the recogniser itself."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from kinesic.models.evaluation.events import Labelled, Outcome
from kinesic.models.model import DEFAULT_SENSITIVITY, Model
from kinesic.models.progress import Progress, silent
from kinesic.models.recognizer import Recognizer
from kinesic.models.takes.folder import performance_in
from kinesic.models.takes.folder_layout import BACKGROUND_FOLDER, label_name, recording_files
from kinesic.models.takes.joining import trial_streams
from kinesic.models.takes.public_sets import PUBLIC_SETS
from kinesic.models.takes.reading import parts_of
from kinesic.models.takes.spans import trimmed
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.files import NO_OPTIONS, open_recording
from kinesic.sensors.formats.summary import summarise
from kinesic.sensors.frames import Recording
from kinesic.sensors.motion import Motion
from kinesic.sensors.parsing.raw import ReadOptions


def run_model(
    model: Model,
    labelled: Labelled,
    sensitivity: float = DEFAULT_SENSITIVITY,
    sensitivities: Mapping[str, float] | None = None,
) -> Outcome:
    messages = Recognizer(model, sensitivity=sensitivity, sensitivities=sensitivities).run(
        labelled.entries, windows=False
    )
    return Outcome.of(labelled, messages, model)


def labelled_recordings(
    root: Path, options: ReadOptions = NO_OPTIONS, progress: Progress = silent
) -> Iterator[Labelled]:
    """UTKinect; Machete or IntelliRehab, as joined clips; or a folder as `kinesic train` takes."""
    if not root.is_dir():
        raise KinesicError(f"{root} is not a folder")
    sources = _public_streams(root) or list(recording_files(root))
    for done, source in enumerate(sources):
        if isinstance(source, Motion):
            parts = [Labelled.of(source)]
        else:
            parts = list(_parts(open_recording(source, options), source.relative_to(root)))
        for part in parts:
            progress("Recognising", done / len(sources))
            yield part


def _public_streams(root: Path) -> list[Motion | Path]:
    if any(root.glob("actionLabel*.txt")):
        return [*PUBLIC_SETS["utkinect"].load(root)]
    for name, sign in {"machete": "training/Sub_*", "intellirehab": "Simplified"}.items():
        if any(root.glob(sign)):
            streams = trial_streams([trimmed(clip) for clip in PUBLIC_SETS[name].load(root)])
            return [replace(stream, name=f"{stream.name}, joined clips") for stream in streams]
    return []


def _parts(recording: Recording, relative: Path) -> Iterator[Labelled]:
    """Nothing for a file that nothing says the truth about."""
    parts, top = parts_of(recording), relative.parts[0]
    labelled = any(part.labels for part in parts)
    for part in parts:
        own = replace(recording, read=part.entries.__iter__)
        truth = [] if top == BACKGROUND_FOLDER else part.labels
        if top != BACKGROUND_FOLDER and not labelled:
            take = performance_in(own, label_name(top)) if len(relative.parts) > 1 else None
            if take is None:
                continue
            truth = list(trimmed(take).labels)
        yield Labelled(relative.as_posix(), own, truth, summarise(own).duration_s)
