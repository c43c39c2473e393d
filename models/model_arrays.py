"""One part of a model as named arrays, and back again with every shape checked."""

from collections.abc import Mapping

import numpy as np

from kinesic.models.classifiers.embedding import Embedding
from kinesic.models.classifiers.encoder import Encoder
from kinesic.models.classifiers.phases import PHASES, PhaseNetwork
from kinesic.models.classifiers.serving import Affine, Chi2Svm, RadialElm
from kinesic.models.features.frames import HARMONICS
from kinesic.models.features.postures import KeyPostures
from kinesic.models.model import Metadata, Model, row_width
from kinesic.sensors.arrays import Floats
from kinesic.sensors.errors import ModelError

# The names of each affine map's weights and offsets.
_ENTRY = "encoder.entry", "encoder.entry_offsets"
_EXIT = "encoder.exit", "encoder.exit_offsets"
_PROJECTION = "elm.projection", "elm.offsets"
_STATE_PROJECTION = "elm.state_projection", "elm.state_offsets"
_SVM = "svm.weights", "svm.offsets"
_PHASE_HIDDEN = "phases.hidden", "phases.hidden_offsets"
_PHASE_OUTPUT = "phases.output", "phases.output_offsets"


def part_arrays(model: Model) -> dict[str, Floats]:
    """An encoder that it shares with its base is left out, with the key postures that feed it."""
    arrays = {"elm.centres": model.elm.centres, "elm.output_weights": model.elm.output_weights}
    arrays |= {f"prototypes.{g.name}": model.prototypes[g.name] for g in model.metadata.gestures}
    maps = {_SVM: model.svm.decision} if model.svm else {}
    if isinstance(projection := model.elm.projection, Embedding):
        maps |= {_PROJECTION: projection.of_harmonics, _STATE_PROJECTION: projection.of_state}
    elif isinstance(projection, Affine):
        maps[_PROJECTION] = projection
    if model.phases:
        maps |= {_PHASE_HIDDEN: model.phases.hidden, _PHASE_OUTPUT: model.phases.output}
    if not (model.base and model.encoder and model.encoder is model.base.encoder):
        arrays |= {
            "postures.projection": model.postures.projection,
            "postures.centres": model.postures.centres,
            "postures.softness": np.array([model.postures.softness]),
        }
        if encoder := model.encoder:
            arrays |= {"encoder.taps": encoder.taps, "encoder.biases": encoder.biases}
            maps |= {_ENTRY: encoder.entry, _EXIT: encoder.exit}
    for (weights, offsets), affine in maps.items():
        arrays |= {weights: affine.weights, offsets: affine.offsets}
    return arrays


def assemble(metadata: Metadata, arrays: Mapping[str, Floats], base: Model | None) -> Model:
    checked, labels = _Checked(arrays), [gesture.name for gesture in metadata.gestures]
    if base and "postures.centres" not in arrays:
        postures, encoder = base.postures, base.encoder
    else:
        postures = checked.postures()
        encoder = checked.encoder(metadata.dilations, len(postures)) if metadata.dilations else None
    if (metadata.embedded and not encoder) or (base and not metadata.embedded):
        raise ModelError("the model is damaged: its parts do not fit together")
    width, svm = metadata.features.width, None
    projection: Embedding | Affine
    if metadata.embedded and encoder:
        projection = Embedding(
            checked.affine(_PROJECTION, width(HARMONICS.width)),
            checked.affine(_STATE_PROJECTION, width(encoder.channels)),
        )
        projected = len(projection.of_harmonics.offsets) + len(projection.of_state.offsets)
    else:
        means = width(row_width(metadata, encoder))
        projection = checked.affine(_PROJECTION, means)
        projected, bins = (
            len(projection.offsets),
            len(metadata.features.histogram_cells) * len(postures),
        )
        svm = Chi2Svm(checked.affine(_SVM, 3 * bins + (means if encoder else 0), len(labels)))
    centres = checked.array("elm.centres", None, projected)
    outputs = checked.array("elm.output_weights", len(centres), len(labels) + metadata.embedded)
    prototypes = {name: checked.array(f"prototypes.{name}", None, 20, 3) for name in labels}
    prototypes = (base.prototypes if base else {}) | prototypes
    phases = checked.phases(len(metadata.phase_labels), encoder) if metadata.phase_labels else None
    elm = RadialElm(projection, centres, outputs)
    return Model(metadata, postures, encoder, elm, svm, prototypes, base, phases)


class _Checked:
    def __init__(self, arrays: Mapping[str, Floats]) -> None:
        self._arrays = arrays

    def array(self, name: str, *shape: int | None) -> Floats:
        """The array, if it has this shape. `None` is any size."""
        array = self._arrays.get(name)
        if array is None or array.dtype != np.float32 or not np.isfinite(array).all():
            raise ModelError(f"the model is damaged: {name} is missing or not finite float32")
        sizes = zip(shape, array.shape, strict=False)
        if array.ndim != len(shape) or not array.size or any(a not in (None, b) for a, b in sizes):
            raise ModelError(f"the model is damaged: {name} has shape {array.shape}, not {shape}")
        return array

    def affine(self, names: tuple[str, str], inputs: int, outputs: int | None = None) -> Affine:
        weights = self.array(names[0], inputs, outputs)
        return Affine(weights, self.array(names[1], weights.shape[1]))

    def postures(self) -> KeyPostures:
        slow = self.array("postures.projection", 9, None)
        centres = self.array("postures.centres", None, 20 * slow.shape[1])
        return KeyPostures(slow, centres, float(self.array("postures.softness", 1)[0]))

    def phases(self, labels: int, encoder: Encoder | None) -> PhaseNetwork:
        hidden = self.affine(_PHASE_HIDDEN, HARMONICS.width + (encoder.channels if encoder else 0))
        return PhaseNetwork(
            hidden, self.affine(_PHASE_OUTPUT, len(hidden.offsets), labels * PHASES + 1)
        )

    def encoder(self, dilations: tuple[int, ...], postures: int) -> Encoder:
        entry = self.affine(_ENTRY, HARMONICS.width + postures)
        layers, channels = len(dilations), len(entry.offsets)
        return Encoder(
            entry,
            self.array("encoder.taps", layers, 3, channels, channels),
            self.array("encoder.biases", layers, channels),
            dilations,
            self.affine(_EXIT, channels),
        )
