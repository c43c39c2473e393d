"""Google's two BlazePose models on LiteRT: one finds people, and one finds a person's joints."""

import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import cv2
import flatbuffers
import numpy as np
from ai_edge_litert.interpreter import Interpreter
from ai_edge_litert.schema_py_generated import ModelT

from kinesic.sensors.arrays import Floats, Picture, sigmoid
from kinesic.sensors.camera.landmarks import Landmarks
from kinesic.sensors.errors import KinesicError

_LEAST_PERSON_SCORE = 0.5
_CROP_SIDE_IN_BODY_RADII = 2.5
# The centre of each of the detector's anchors, as a fraction of its input's side.
_ANCHORS = np.array(
    [
        ((column + 0.5) / cells, (row + 0.5) / cells)
        for cells, copies in ((28, 2), (14, 2), (7, 6))
        for row in range(cells)
        for column in range(cells)
        for _ in range(copies)
    ]
)


class Region(NamedTuple):
    """A person's place in a picture, as three points in pixels.

    `hips` is the centre of a circle round the person, `top` is on that circle, and `face` is the
    middle of the face.
    """

    hips: Floats
    top: Floats
    face: Floats

    @property
    def radius(self) -> float:
        return float(np.linalg.norm(self.top - self.hips))


class Found(NamedTuple):
    """A person's landmarks, the region to search next, and the chance that it is a person.

    `pixels` are the landmarks' places in the picture.
    """

    landmarks: Landmarks
    pixels: Floats
    region: Region
    presence: float


class _Network:
    """One LiteRT model whose input is a square crop of a picture."""

    def __init__(self, path: Path, side: int, output_sizes: list[int]) -> None:
        self._side = side
        try:
            with _without_stderr():
                content = _pruned(path.read_bytes(), output_sizes)
                self._model = Interpreter(model_content=content, num_threads=1)
                self._model.allocate_tensors()
            by_size = {
                output["shape"].prod(): output["index"]
                for output in self._model.get_output_details()
            }
            self._outputs = [by_size[size] for size in output_sizes]
        except (ValueError, RuntimeError, LookupError, TypeError, struct.error):
            raise KinesicError(f"{path} is damaged, or is another model: fetch it again") from None
        self._input = self._model.get_input_details()[0]["index"]

    def run(self, picture: Picture, crop: Floats, black: float, border: int) -> list[Floats]:
        """Run the model on a crop of the picture, and return its outputs.

        `crop` is a `(2, 3)` affine map from fractions of the input to pixels. Colour values are
        scaled to run from `black` to 1.
        """
        side = self._side
        to_pixels = crop / (side, side, 1)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        square = cv2.warpAffine(picture, to_pixels, (side, side), flags=flags, borderMode=border)
        rgb = cv2.cvtColor(square, cv2.COLOR_BGR2RGB).astype(np.float32)
        self._model.set_tensor(self._input, (rgb * ((1 - black) / 255) + black)[None])
        self._model.invoke()
        return [self._model.get_tensor(index)[0] for index in self._outputs]


def _pruned(content: bytes, sizes: list[int]) -> bytes:
    """A model with only the steps that lead to the outputs of these sizes.

    The landmark model spends nearly half its time on a mask and a heat map that are not used.
    """
    model = ModelT.InitFromPackedBuf(content, 0)
    graph = model.subgraphs[0]
    if len(graph.outputs) == len(sizes):
        return content
    graph.outputs = [x for x in graph.outputs if np.prod(graph.tensors[x].shape) in sizes]
    needed, steps = set(graph.outputs), []
    for step in reversed(graph.operators):
        if needed.intersection(step.outputs):
            needed.update(step.inputs)
            steps.append(step)
    graph.operators, model.signatureDefs = steps[::-1], None
    builder = flatbuffers.Builder(len(content))
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


class Detector:
    """Finds everyone in a picture whose face can be seen."""

    def __init__(self, path: Path) -> None:
        self._network = _Network(path, 224, [12 * len(_ANCHORS), len(_ANCHORS)])

    def __call__(
        self, picture: Picture, middle: Floats, side: float
    ) -> Iterator[tuple[Region, float]]:
        """Yield the region and the score from 0 to 1 of each person in a square, the best first."""
        corner = middle - side / 2
        crop = np.column_stack([side * np.eye(2), corner])
        boxes, logits = self._network.run(picture, crop, -1, cv2.BORDER_CONSTANT)
        found = np.flatnonzero(sigmoid(logits[:, 0]) > _LEAST_PERSON_SCORE)
        scores, boxes = sigmoid(logits[found, 0]), boxes[found].reshape(-1, 6, 2) / 224
        # Each anchor gives a face's middle and size, and then four points.
        points = (boxes[:, [2, 3, 0]] + _ANCHORS[found, None]) * side + corner
        while scores.any():
            best = scores.argmax()
            distances = np.linalg.norm(points[:, 2] - points[best, 2], axis=1)
            same_face = distances <= 0.6 * abs(boxes[best, 1, 0]) * side
            region = Region(*np.average(points, axis=0, weights=scores * same_face))
            yield region, float(scores[best])
            scores[same_face] = 0


class Landmarker:
    """Finds the joints of the one person in a region, and where to look for them next."""

    def __init__(self, path: Path) -> None:
        self._network = _Network(path, 256, [39 * 5, 1, 39 * 3])

    def __call__(self, picture: Picture, region: Region) -> Found | None:
        """Return what is seen in the region, or `None` if nobody is there."""
        if not region.radius > 1:
            return None
        down = (region.hips - region.top) / region.radius
        # Its columns are the crop's right and down, as they lie in the picture.
        turn = np.array([[down[1], down[0]], [-down[0], down[1]]])
        stretch = _CROP_SIDE_IN_BODY_RADII * region.radius * turn
        crop = np.column_stack([stretch, region.hips - stretch.sum(axis=1) / 2])
        points, presence, world = self._network.run(picture, crop, 0, cv2.BORDER_REPLICATE)
        if not presence[0] > _LEAST_PERSON_SCORE:
            return None
        points, world = points.reshape(39, 5), world.reshape(39, 3)[:33].astype(float)
        pixels = points[:, :2] / 256 @ stretch.T + crop[:, 2]
        world[:, :2] = world[:, :2] @ turn.T
        size = np.array(picture.shape[1::-1])
        landmarks = Landmarks((pixels[:33] - size / 2) / size.max(), world, sigmoid(points[:33, 3]))
        region = Region(pixels[33], pixels[34], pixels[0])
        found = Found(landmarks, pixels[:33], region, float(presence[0]))
        return found if region.radius > 1 else None


@contextmanager
def _without_stderr() -> Iterator[None]:
    """Silence stderr, where LiteRT prints a start-up message that no setting turns off."""
    saved_stderr = os.dup(2)
    try:
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            yield
    finally:
        os.dup2(saved_stderr, 2)
        os.close(saved_stderr)
