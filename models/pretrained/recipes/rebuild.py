"""Build the shipped models, two at a time, and calibrate `everyday`."""

import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from kinesic.models.pretrained.recipes import everyday
from kinesic.models.pretrained.recipes.arcade_and_rehab import RECIPES
from kinesic.models.pretrained.recipes.classes import TRAINING_SETS
from kinesic.models.pretrained.recipes.drawing import drawn_gestures, drawn_others
from kinesic.models.pretrained.recipes.everyday_takes import training_clips
from kinesic.models.pretrained.recipes.left_out import FOLDS, Fold, LeftOut, calibrated_on
from kinesic.models.pretrained.recipes.movements import known_movements
from kinesic.models.pretrained.recipes.network import EncoderSettings
from kinesic.models.pretrained.recipes.pool import Pool, played_pool
from kinesic.models.storage import SUFFIX, load_model, save_model
from kinesic.models.training.known_movements import KnownMovements

NAMES = ["everyday", *RECIPES]
_FOLD_OF_MODEL = {f"everyday-{fold.name}": fold for fold in FOLDS}
_DRAWN_CLIPS_PER_LABEL, _POOL_CROPS = 1000, 160_000
# Each takes a core and about 6 GB, and as much disk.
_WORKER_PROCESSES = 2
# Without these, glibc gives each step's arrays back to the system, which doubles their cost.
_MALLOC_ENV = dict.fromkeys(("MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_"), str(2**30))


def rebuild(data: Path, output: Path, names: list[str]) -> None:
    """Write these models to the folder `output`. `everyday` comes with its left-out models.

    The others are heads on the front end of the `everyday` in `output`, or else of the shipped one.
    """
    output.mkdir(parents=True, exist_ok=True)
    os.environ.update(_MALLOC_ENV)
    workers = partial(ProcessPoolExecutor, _WORKER_PROCESSES, multiprocessing.get_context("spawn"))
    if "everyday" in names:
        with workers() as executor:
            build = partial(_build_everyday, data, output)
            list(executor.map(build, ["everyday", *_FOLD_OF_MODEL]))
    # New workers, because the first ones' pools fill the memory.
    with workers() as executor:
        heads = [name for name in names if name in RECIPES]
        jobs = [executor.submit(_build_head, data, output, name) for name in heads]
        if "everyday" in names:
            _calibrate(data, output)
        for job in jobs:
            job.result()


@cache
def _pool(data: Path) -> Pool:
    """This worker's copy of the pool. Each model takes from it the crops that it may see."""
    clips = [clip for source in TRAINING_SETS for clip in training_clips(data, source)]
    clips += drawn_gestures(_DRAWN_CLIPS_PER_LABEL) + drawn_others(_DRAWN_CLIPS_PER_LABEL // 3)
    common = [clip for clip in clips if not any(fold.leaves_out(data, clip) for fold in FOLDS)]
    return played_pool(clips, common[::5], _POOL_CROPS, seed=0)


def _build_everyday(data: Path, output: Path, name: str) -> None:
    print(f"Training {name}", file=sys.stderr)
    path, fold = output / f"{name}{SUFFIX}", _FOLD_OF_MODEL.get(name, Fold(name))
    with threadpool_limits(1):
        pool = _pool(data)
        clips = [clip for clip in pool.bank.clips if not fold.leaves_out(data, clip)]
        model = everyday.trained(pool, clips, EncoderSettings())
        save_model(model, path)
        if name not in _FOLD_OF_MODEL:
            known_movements(data, model.heads[0].front_end, fold).save(path)


def _build_head(data: Path, output: Path, name: str) -> None:
    print(f"Training {name}", file=sys.stderr)
    rebuilt, recipe = output / f"everyday{SUFFIX}", RECIPES[name]
    known = KnownMovements.load(rebuilt) if rebuilt.exists() else KnownMovements.load()
    with threadpool_limits(1):
        save_model(recipe.train(recipe.takes(data), known), output / f"{name}{SUFFIX}")


def _calibrate(data: Path, output: Path) -> None:
    """Calibrate `everyday` and its left-out models.

    Each left-out model is calibrated on the sets that the others left out, so that it can be scored
    on those that it left out itself.
    """
    print("Calibrating on the left-out data sets", file=sys.stderr)
    paths = {name: output / f"{name}{SUFFIX}" for name in ("everyday", *_FOLD_OF_MODEL)}
    models = {name: load_model(path) for name, path in paths.items()}
    left_out = {name: LeftOut(models[name], f.clips(data)) for name, f in _FOLD_OF_MODEL.items()}
    for name, model in models.items():
        without = left_out[name].clips if name in left_out else {}
        save_model(calibrated_on(model, [*left_out.values()], without), paths[name])
