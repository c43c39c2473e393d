"""Load what the camera needs: the libraries of the extra `camera`, and the two pose models."""

import logging
import os
from importlib import import_module
from pathlib import Path

from platformdirs import user_cache_path

from kinesic.sensors.errors import KinesicError, MissingRuntimeError, how_to_install

DOWNLOADS = "https://storage.googleapis.com/mediapipe-assets/modules/"
DETECTOR, LANDMARKER = "pose_detection.tflite", "pose_landmark_full.tflite"
# Each file's place and version at Google, and its SHA-256.
_MODEL_SOURCES = {
    DETECTOR: (
        f"pose_detection/{DETECTOR}?generation=1782183650790966",
        "a63c614bef30d35947f13be361820b1e4e3bec9cfeebf4d11216a18373108e85",
    ),
    LANDMARKER: (
        f"pose_landmark/{LANDMARKER}?generation=1782183658450386",
        "e9a5c5cb17f736fafd4c2ec1da3b3d331d6edbe8a0d32395855aeb2cdfd64b9f",
    ),
}

logger = logging.getLogger(__name__)


def load_libraries() -> None:
    """Import the libraries of the extra `camera`, or raise an error on how to install them.

    Call this before importing a module that needs the extra.
    """
    # The logs of OpenCV and FFmpeg would show a network camera's address with its password.
    os.environ.update(OPENCV_LOG_LEVEL="SILENT", OPENCV_FFMPEG_LOGLEVEL="-8")
    try:
        for name in ("av", "cv2", "ai_edge_litert.interpreter", "pooch"):
            import_module(name)
    except ImportError as error:
        raise MissingRuntimeError(
            f"A camera or a video needs the extra `camera` ({error}). {how_to_install('camera')}"
        ) from None


def model_file(name: str, folder: Path | None) -> Path:
    """The path of a pose model, in `folder` if one is given and otherwise in the cache.

    A model that the cache lacks is downloaded.
    """
    import pooch

    place, sha256 = _MODEL_SOURCES[name]
    address = DOWNLOADS + place
    if folder is not None:
        if not (folder / name).is_file():
            raise KinesicError(f"--pose-models {folder} has no {name}: put {address} there")
        return folder / name
    cache = user_cache_path("kinesic", appauthor=False) / "pose-models"
    pooch.get_logger().setLevel(logging.ERROR)
    if not (cache / name).exists():
        logger.info("Downloading %s to %s. This is needed only once.", name, cache)
    try:
        return Path(pooch.retrieve(address, f"sha256:{sha256}", name, cache))
    except (OSError, ValueError) as error:
        cause = "its checksum is wrong" if type(error) is ValueError else type(error).__name__
        addresses = (DOWNLOADS + place for place, _ in _MODEL_SOURCES.values())
        raise MissingRuntimeError(
            f"{name} could not be downloaded ({cause}). Fetch {' and '.join(addresses)}, and save "
            f"them as {DETECTOR} and {LANDMARKER} in {cache}, or in a folder that you give as "
            "--pose-models."
        ) from None
