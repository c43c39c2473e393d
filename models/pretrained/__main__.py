"""Rebuild the shipped models: `python -m kinesic.models.pretrained DATA OUTPUT [NAME ...]`."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from threadpoolctl import threadpool_limits

from kinesic.models.pretrained.recipes import everyday
from kinesic.models.pretrained.recipes.arcade_and_rehab import RECIPES
from kinesic.models.pretrained.recipes.left_out import FOLDS, Fold, LeftOut, calibrated_on
from kinesic.models.pretrained.recipes.movements import known_movements
from kinesic.models.storage import SUFFIX, load_model, save_model

_NAMES = ["everyday", *RECIPES]
_LEFT_OUT = {f"everyday-{fold.name}": fold for fold in FOLDS}
# Each takes a core and about 8 GB.
_WORKERS = 2


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the shipped models.")
    parser.add_argument("data", type=Path, help="the folder that holds the public data sets")
    parser.add_argument("output", type=Path, help="the folder to write the models to")
    parser.add_argument("names", nargs="*", default=_NAMES, help=f"some of {', '.join(_NAMES)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(_NAMES):
        parser.error(f"there is no recipe for {min(unknown)}")
    arguments.output.mkdir(parents=True, exist_ok=True)
    names = [*_LEFT_OUT] * ("everyday" in arguments.names) + arguments.names
    with ProcessPoolExecutor(_WORKERS) as pool:
        for job in [pool.submit(_build, name, arguments.data, arguments.output) for name in names]:
            job.result()
    if "everyday" in names:
        _calibrate(arguments.data, arguments.output)


def _build(name: str, data: Path, output: Path) -> None:
    print(f"Training {name}", file=sys.stderr)
    with threadpool_limits(1):
        path = output / f"{name}{SUFFIX}"
        if recipe := RECIPES.get(name):
            save_model(recipe.train(recipe.takes(data)), path)
        else:
            fold = _LEFT_OUT.get(name, Fold(name))
            save_model(model := everyday.trained(everyday.takes(data, fold)), path)
            known_movements(data, model.heads[0].front_end, fold).save(path)


def _calibrate(data: Path, output: Path) -> None:
    """Each left-out model too, on the sets that the others left out, so that it can be scored."""
    print("Calibrating on the left-out data sets", file=sys.stderr)
    paths = {name: output / f"{name}{SUFFIX}" for name in ("everyday", *_LEFT_OUT)}
    models = {name: load_model(path) for name, path in paths.items()}
    left_out = {name: LeftOut.of(models[name], f.clips(data)) for name, f in _LEFT_OUT.items()}
    for name, model in models.items():
        without = left_out[name].scored if name in left_out else ()
        model = calibrated_on(model, [*left_out.values()], everyday.THRESHOLDS, without)
        save_model(model, paths[name])


if __name__ == "__main__":
    main()
