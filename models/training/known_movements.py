"""The prior knowledge for teaching: an embedding of windows, and other people's movements in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from kinesic.models.features.affine import Affine
from kinesic.models.features.front_end import FrontEnd, Signal
from kinesic.models.features.windows import WindowLayout, level
from kinesic.models.heads.elm import Projection
from kinesic.models.heads.svm import HISTOGRAMS
from kinesic.models.storage import PRETRAINED_FOLDER, SUFFIX, load_model
from kinesic.models.training.fitter import Examples
from kinesic.models.training.training_set import TrainingSet
from kinesic.sensors.arrays import Floats, Ints
from kinesic.sensors.atomic import replacing

# The harmonics tell left from right, and the encoder's state what kind of movement it is.
SIGNALS: tuple[Signal, ...] = ("harmonics", "state")
LAYOUT = WindowLayout(((-0.3, 0.0), *level(6)), spread_cells=6)
_MOVEMENTS_SUFFIX = ".movements.safetensors"


@dataclass(frozen=True, eq=False)
class KnownMovements:
    """An embedding of a front end's windows, and other people's movements as `points` in it.

    Each point is the mean of several people's. Their file lies beside the front end's model.
    """

    front_end: FrontEnd
    embedding: Projection
    points: Floats

    @classmethod
    def load(cls, model_path: Path = PRETRAINED_FOLDER / f"everyday{SUFFIX}") -> "KnownMovements":
        float16 = load_file(model_path.with_suffix(_MOVEMENTS_SUFFIX))
        arrays = {name: array.astype(np.float32) for name, array in float16.items()}
        maps = (Affine(arrays[f"of_{s}.weights"], arrays[f"of_{s}.offsets"]) for s in SIGNALS)
        front_end = load_model(model_path).heads[0].front_end
        return cls(front_end, Projection(tuple(maps), on_sphere=True), arrays["points"])

    def save(self, model_path: Path) -> None:
        arrays = {"points": self.points}
        for signal, part in zip(SIGNALS, self.embedding.maps, strict=True):
            arrays |= {f"of_{signal}.weights": part.weights, f"of_{signal}.offsets": part.offsets}
        float16 = {name: np.ascontiguousarray(array, np.float16) for name, array in arrays.items()}
        with replacing(model_path.with_suffix(_MOVEMENTS_SUFFIX)) as draft:
            draft.write(save(float16))

    def examples(
        self, data: TrainingSet, numbers: Ints, targets: Floats, weights: Floats
    ) -> Examples:
        """Embed the windows with these numbers, which must be in order."""
        means = zip(*(data.means(signal, LAYOUT, numbers) for signal in SIGNALS), strict=True)
        points = np.concatenate([*map(self.embedding, means)])
        histograms = np.concatenate([*data.means("votes", HISTOGRAMS, numbers)])
        return Examples(points, histograms, targets, weights)

    def unlike(self, movements: Sequence[Floats], same_cosine: float) -> Floats:
        """The known points that match none of these movements, the nearest to them first.

        Each movement is given as some of its points.
        """
        # Not the mean, since a gesture that may be done with either hand lies in two places.
        cosines = [np.quantile(self.points @ x.T, 0.9, axis=1) for x in movements if len(x)]
        nearness = np.max(cosines, axis=0)
        order = np.argsort(-nearness)
        return np.asarray(self.points[order[nearness[order] < same_cosine]])
