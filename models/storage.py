"""Load and save model files. Loading runs no code from the file, and checks all that it holds.

A file is safetensors. Its JSON metadata is the `Model`, with each array's name in place of it.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from kinesic.models.features.front_end import FEATURE_SETTINGS, RunningFrontEnd
from kinesic.models.heads.head import Head, RunningHead
from kinesic.models.model import MAX_HEADS, Model
from kinesic.models.older_formats import upgraded
from kinesic.models.tracking.skeleton import REST, standard_joints
from kinesic.models.tracking.slots import Slots
from kinesic.sensors.arrays import Floats
from kinesic.sensors.atomic import replacing
from kinesic.sensors.errors import ModelError

FORMAT = "kinesic-model"
VERSION = "4"
SUFFIX = ".kinesic"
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
        return _read_model_file(path)
    except ModelError as error:
        raise ModelError(f"{path}: {error}") from None


def save_model(model: Model, path: str | Path) -> None:
    """Write a model. The file appears whole or not at all."""
    arrays: dict[str, Floats] = {}

    def name_of(array: Floats | np.generic) -> object:
        if isinstance(array, np.generic):
            return array.item()
        # safetensors scrambles an array that is not C-contiguous.
        array = np.ascontiguousarray(array, np.float32)
        # Naming it by its content stores a shared front end once.
        name = _digest(str(array.shape), {"": array})[:16]
        arrays[name] = array
        return name

    text = msgspec.json.encode(model, enc_hook=name_of).decode()
    header = {"format": FORMAT, "version": VERSION, "metadata": text}
    with replacing(Path(path)) as draft:
        draft.write(save(arrays, header | {"sha256": _digest(text, arrays)}))


def _digest(text: str, arrays: Mapping[str, Floats]) -> str:
    digest = hashlib.sha256(text.encode())
    for name in sorted(arrays):
        digest.update(name.encode() + arrays[name].tobytes())
    return digest.hexdigest()


def _read_model_file(path: Path) -> Model:
    if path.stat().st_size > MAX_BYTES:
        raise ModelError(f"larger than the {MAX_BYTES // 2**20} MB that a model may be")
    try:
        with safe_open(path, "numpy") as file:
            header = file.metadata() or {}
            _check_version(header)
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (SafetensorError, TypeError, AttributeError, ValueError):  # NumPy lacks some dtypes.
        raise ModelError("not a kinesic model, or a damaged one") from None
    except OSError as error:
        raise ModelError(str(error)) from None
    keys = ("base." * depth + "metadata" for depth in range(MAX_HEADS))
    texts = [header[key] for key in keys if key in header]
    if not texts or header.get("sha256") != _digest("".join(texts), arrays):
        raise ModelError("the model is damaged: its checksum does not match")
    if not all(array.dtype == np.float32 and np.isfinite(array).all() for array in arrays.values()):
        raise ModelError("the model is damaged: an array is not finite float32")
    try:
        written = upgraded(header["version"], texts, arrays)
        model = msgspec.convert(written, Model, dec_hook=lambda _, name: arrays[name])
        _check_all_fields_read(written, msgspec.to_builtins(model, enc_hook=lambda _: None))
        for head in model.heads:
            _check_head(head)
    except (msgspec.DecodeError, ValueError, LookupError, TypeError, RecursionError) as error:
        raise ModelError(f"the model is damaged: {error}") from None
    return model


def _check_all_fields_read(written: Any, read: Any) -> None:
    """Refuse a file with a field that was not read, since the model would silently lack it."""
    if isinstance(written, dict):
        for field, value in written.items():
            if field not in read:
                raise ModelError(f"it has a field that this kinesic does not know ({field})")
            _check_all_fields_read(value, read[field])
    elif isinstance(written, list):
        for pair in zip(written, read, strict=True):
            _check_all_fields_read(*pair)


def _check_head(head: Head) -> None:
    """Check a head's features and prototypes, then score one hop to check its arrays' shapes."""
    settings = head.front_end.settings
    names = sorted(settings | FEATURE_SETTINGS)
    if unknown := [name for name in names if settings.get(name) != FEATURE_SETTINGS.get(name)]:
        raise ModelError(
            f"it was trained on features that this kinesic does not compute ({', '.join(unknown)})"
        )
    labels_with_prototypes = () if head.role == "veto" else head.labels
    for label in labels_with_prototypes:
        if head.prototypes[label].shape[1:] != (20, 3) or not head.prototypes[label].size:
            raise ValueError(f"the prototype of {label} is no sequence of poses")
    if head.svm:
        head = replace(head, svm=replace(head.svm, least_elm_score=-np.inf))
    slots = Slots(most_hops=1)
    front_end, running = RunningFrontEnd(head.front_end, slots), RunningHead(head, slots)
    step = slots.step([0], 1)
    signals = front_end.step(step, standard_joints(REST)[None, None], REST[None, :1])
    (_,) = running.step(step, signals, detailed=True)


def _check_version(header: Mapping[str, str]) -> None:
    if header.get("format") != FORMAT:
        raise ModelError("not a kinesic model")
    if not header.get("version", "").isdecimal():
        raise ModelError("the model is damaged: it has no format version")
    if header["version"] not in ("1", "2", "3", VERSION):
        raise ModelError(
            f"model format version {header.get('version')} is newer than this kinesic reads "
            f"({VERSION}): upgrade kinesic"
        )
