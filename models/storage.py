"""Model files: safetensors arrays with JSON metadata. Loading runs no code, and checks shapes."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from pydantic import ValidationError
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from kinesic.models.classifiers.encoder import Encoder
from kinesic.models.classifiers.serving import Affine, Chi2Svm, RadialElm
from kinesic.models.features.frames import HARMONICS
from kinesic.models.features.postures import KeyPostures
from kinesic.models.migrations import from_version_1
from kinesic.models.model import Metadata, Model
from kinesic.sensors.arrays import Floats
from kinesic.sensors.atomic import replacing
from kinesic.sensors.errors import KinesicError, first_complaint

FORMAT = "kinesic-model"
VERSION = 2
SUFFIX = ".kinesic"
MAX_BYTES = 200 * 2**20
DEFAULT_MODEL = "everyday"
PRETRAINED_FOLDER = Path(__file__).parent / "pretrained"


class ModelError(KinesicError):
    """A model cannot be found or read."""


def pretrained_names() -> list[str]:
    names = (path.stem for path in PRETRAINED_FOLDER.glob(f"*{SUFFIX}"))
    return sorted(names, key=lambda name: (name != DEFAULT_MODEL, name))


def load_model(name_or_path: str | Path = DEFAULT_MODEL) -> Model:
    """A pretrained model by its name, or any model by its file."""
    path = Path(name_or_path)
    if name_or_path in pretrained_names():
        path = PRETRAINED_FOLDER / f"{name_or_path}{SUFFIX}"
    if not path.is_file():
        raise ModelError(
            f"{name_or_path} is neither a file nor a pretrained model "
            f"({', '.join(pretrained_names())})"
        )
    try:
        return _read(path)
    except ModelError as error:
        raise ModelError(f"{path}: {error}") from None


def save_model(model: Model, path: Path) -> None:
    """The file appears whole or not at all."""
    arrays = {
        "postures.projection": model.postures.projection,
        "postures.centres": model.postures.centres,
        "postures.softness": np.array([model.postures.softness]),
        "elm.projection": model.elm.projection.weights,
        "elm.offsets": model.elm.projection.offsets,
        "elm.centres": model.elm.centres,
        "elm.output_weights": model.elm.output_weights,
        "svm.weights": model.svm.decision.weights,
        "svm.offsets": model.svm.decision.offsets,
    } | {f"prototypes.{name}": poses for name, poses in model.prototypes.items()}
    if encoder := model.encoder:
        arrays |= {
            "encoder.entry": encoder.entry.weights,
            "encoder.entry_offsets": encoder.entry.offsets,
            "encoder.taps": encoder.taps,
            "encoder.biases": encoder.biases,
            "encoder.exit": encoder.exit.weights,
            "encoder.exit_offsets": encoder.exit.offsets,
        }
    # safetensors scrambles an array that is not C-contiguous.
    arrays = {name: np.ascontiguousarray(array, np.float32) for name, array in arrays.items()}
    text = model.metadata.model_dump_json()
    header = {"format": FORMAT, "version": str(VERSION), "metadata": text}
    with replacing(path) as draft:
        draft.write(save(arrays, header | {"sha256": _digest(text, arrays)}))


def _digest(text: str, arrays: Mapping[str, Floats]) -> str:
    digest = hashlib.sha256(text.encode())
    for name in sorted(arrays):
        digest.update(name.encode() + arrays[name].tobytes())
    return digest.hexdigest()


def _read(path: Path) -> Model:
    if path.stat().st_size > MAX_BYTES:
        raise ModelError(f"larger than the {MAX_BYTES // 2**20} MB that a model may be")
    try:
        with safe_open(path, "numpy") as file:
            header = file.metadata() or {}
            _check_version(header)
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (SafetensorError, TypeError):
        raise ModelError("not a kinesic model, or a damaged one") from None
    except OSError as error:
        raise ModelError(str(error)) from None
    text = header.get("metadata", "")
    if header.get("sha256") != _digest(text, arrays):
        raise ModelError("the model is damaged: its checksum does not match")
    try:
        metadata = Metadata.model_validate_json(text)
    except ValidationError as error:
        raise ModelError(f"the model is damaged: {first_complaint(error)}") from None
    if header["version"] == "1":
        metadata = from_version_1(metadata)
    if unknown := metadata.features.unknown():
        raise ModelError(
            f"it was trained on features that this kinesic does not compute ({', '.join(unknown)})"
        )
    return _assemble(metadata, arrays)


def _check_version(header: Mapping[str, str]) -> None:
    if header.get("format") != FORMAT:
        raise ModelError("not a kinesic model")
    if header.get("version") not in ("1", str(VERSION)):
        raise ModelError(
            f"model format version {header.get('version')} is newer than this kinesic reads "
            f"({VERSION}): upgrade kinesic"
        )


def _assemble(metadata: Metadata, arrays: Mapping[str, Floats]) -> Model:
    def checked(name: str, *shape: int | None) -> Floats:
        """The array, if it has this shape. `None` is any size."""
        array = arrays.get(name)
        if array is None or array.dtype != np.float32 or not np.isfinite(array).all():
            raise ModelError(f"the model is damaged: {name} is missing or not finite float32")
        sizes = zip(shape, array.shape, strict=False)
        if array.ndim != len(shape) or not array.size or any(a not in (None, b) for a, b in sizes):
            raise ModelError(f"the model is damaged: {name} has shape {array.shape}, not {shape}")
        return array

    labels = [gesture.name for gesture in metadata.gestures]
    slow = checked("postures.projection", 9, None)
    postures = KeyPostures(
        slow,
        checked("postures.centres", None, 20 * slow.shape[1]),
        float(checked("postures.softness", 1)[0]),
    )
    encoder = None
    if layers := len(metadata.dilations):
        entry = checked("encoder.entry", HARMONICS.width + len(postures), None)
        channels = entry.shape[1]
        last = checked("encoder.exit", channels, None)
        encoder = Encoder(
            Affine(entry, checked("encoder.entry_offsets", channels)),
            checked("encoder.taps", layers, 3, channels, channels),
            checked("encoder.biases", layers, channels),
            metadata.dilations,
            Affine(last, checked("encoder.exit_offsets", last.shape[1])),
        )
    means = metadata.features.width(encoder.width if encoder else HARMONICS.width)
    projection = checked("elm.projection", means, None)
    centres = checked("elm.centres", None, projection.shape[1])
    elm = RadialElm(
        Affine(projection, checked("elm.offsets", projection.shape[1])),
        centres,
        checked("elm.output_weights", len(centres), len(labels)),
    )
    bins = len(metadata.features.histogram_cells) * len(postures)
    weights = checked("svm.weights", 3 * bins + (means if encoder else 0), len(labels))
    svm = Chi2Svm(Affine(weights, checked("svm.offsets", len(labels))))
    prototypes = {name: checked(f"prototypes.{name}", None, 20, 3) for name in labels}
    return Model(metadata, postures, encoder, elm, svm, prototypes)
