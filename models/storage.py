"""Model files: safetensors arrays with JSON metadata. Loading runs no code, and checks shapes."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from pydantic import ValidationError
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from kinesic.models.migrations import from_version_1
from kinesic.models.model import MAX_PARTS, Metadata, Model
from kinesic.models.model_arrays import assemble, part_arrays
from kinesic.sensors.arrays import Floats
from kinesic.sensors.atomic import replacing
from kinesic.sensors.errors import ModelError, first_complaint

FORMAT = "kinesic-model"
VERSION = 2
SUFFIX = ".kinesic"
# What the names of a base model's metadata and arrays start with.
_BASE = "base."
MAX_BYTES = 200 * 2**20
DEFAULT_MODEL = "everyday"
PRETRAINED_FOLDER = Path(__file__).parent / "pretrained"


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


def save_model(model: Model, path: str | Path) -> None:
    """The file appears whole or not at all."""
    parts = model.parts[::-1]
    # safetensors scrambles an array that is not C-contiguous.
    arrays = {
        _BASE * depth + name: np.ascontiguousarray(array, np.float32)
        for depth, part in enumerate(parts)
        for name, array in part_arrays(part).items()
    }
    texts = {
        f"{_BASE * d}metadata": part.metadata.model_dump_json() for d, part in enumerate(parts)
    }
    header = {"format": FORMAT, "version": str(VERSION), **texts}
    with replacing(Path(path)) as draft:
        draft.write(save(arrays, header | {"sha256": _digest("".join(texts.values()), arrays)}))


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
    prefixes = [_BASE * d for d in range(MAX_PARTS) if not d or f"{_BASE * d}metadata" in header]
    texts = [header.get(f"{prefix}metadata", "") for prefix in prefixes]
    if header.get("sha256") != _digest("".join(texts), arrays):
        raise ModelError("the model is damaged: its checksum does not match")
    model = None
    for prefix, text in zip(prefixes[::-1], texts[::-1], strict=True):
        own = {name[len(prefix) :]: a for name, a in arrays.items() if name.startswith(prefix)}
        model = assemble(_metadata(text, header["version"]), own, model)
    assert model
    return model


def _metadata(text: str, version: str) -> Metadata:
    try:
        metadata = Metadata.model_validate_json(text)
    except ValidationError as error:
        raise ModelError(f"the model is damaged: {first_complaint(error)}") from None
    if version == "1":
        metadata = from_version_1(metadata)
    if unknown := metadata.features.unknown():
        raise ModelError(
            f"it was trained on features that this kinesic does not compute ({', '.join(unknown)})"
        )
    return metadata


def _check_version(header: Mapping[str, str]) -> None:
    if header.get("format") != FORMAT:
        raise ModelError("not a kinesic model")
    if header.get("version") not in ("1", str(VERSION)):
        raise ModelError(
            f"model format version {header.get('version')} is newer than this kinesic reads "
            f"({VERSION}): upgrade kinesic"
        )
