"""The prior knowledge for teaching: an embedding of windows, and other people's movements in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save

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
# Signals are averaged over six equal parts of a window, and over 30% of its length before it.
WINDOW_PARTS = WindowLayout(((-0.3, 0.0), *level(6)), spread_cells=6)
_MOVEMENTS_SUFFIX = ".movements.safetensors"


@dataclass(frozen=True, eq=False)
class KnownMovements:
    """An embedding of a front end's windows, and other people's movements as `points` in it.

    Each point is the mean of several people's. Its name is the label of `everyday` that it shows,
    or else says what movement it is, or is empty. Their file lies beside the front end's model.
    """

    front_end: FrontEnd
    embedding: Projection
    points: Floats
    names: tuple[str, ...]

    @classmethod
    def load(cls, model_path: Path = PRETRAINED_FOLDER / f"everyday{SUFFIX}") -> "KnownMovements":
        with safe_open(model_path.with_suffix(_MOVEMENTS_SUFFIX), "numpy") as file:
            arrays = {x: file.get_tensor(x).astype(np.float32) for x in file.keys()}  # noqa: SIM118
            names = tuple(file.metadata()["names"].split(","))
        maps = (Affine(arrays[f"of_{s}.weights"], arrays[f"of_{s}.offsets"]) for s in SIGNALS)
        front_end = load_model(model_path).heads[0].front_end
        return cls(front_end, Projection(tuple(maps), on_sphere=True), arrays["points"], names)

    def save(self, model_path: Path) -> None:
        arrays = {"points": self.points}
        for signal, part in zip(SIGNALS, self.embedding.maps, strict=True):
            arrays |= {f"of_{signal}.weights": part.weights, f"of_{signal}.offsets": part.offsets}
        float16 = {name: np.ascontiguousarray(array, np.float16) for name, array in arrays.items()}
        with replacing(model_path.with_suffix(_MOVEMENTS_SUFFIX)) as draft:
            draft.write(save(float16, {"names": ",".join(self.names)}))

    def examples(
        self, data: TrainingSet, numbers: Ints, targets: Floats, weights: Floats
    ) -> Examples:
        """Embed the windows with these numbers, which must be in order."""
        means = zip(*(data.means(signal, WINDOW_PARTS, numbers) for signal in SIGNALS), strict=True)
        points = np.concatenate([*map(self.embedding, means)])
        histograms = np.concatenate([*data.means("votes", HISTOGRAMS, numbers)])
        return Examples(points, histograms, targets, weights)

    def nearness(self, movement: Floats) -> Floats:
        """The cosine from each known point to a movement, which is given as some of its points."""
        # Not the mean, since a gesture that may be done with either hand lies in two places.
        cosines = self.points @ movement.T if len(movement) else np.zeros((len(self.points), 1))
        return np.asarray(np.quantile(cosines, 0.9, axis=1))

    def unlike(self, movements: Sequence[Floats], same_cosines: Floats | float) -> Floats:
        """The known points that match none of these movements, the nearest to them first.

        A point matches a movement if their cosine is at least its value in `same_cosines`.
        """
        nearness = np.max([self.nearness(points) for points in movements], axis=0)
        order = np.argsort(-nearness)
        return np.asarray(self.points[order[(nearness < same_cosines)[order]]])
