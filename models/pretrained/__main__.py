"""Rebuild the shipped models: `python -m kinesic.models.pretrained DATA OUTPUT [NAME ...]`."""

import argparse
import sys
from pathlib import Path

from kinesic.models.pretrained.recipes import RECIPES, background_motions
from kinesic.models.storage import SUFFIX, save_model
from kinesic.models.training.teaching.background import BACKGROUND_FILE, save_background


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the shipped models.")
    parser.add_argument("data", type=Path, help="the folder that holds the public data sets")
    parser.add_argument("output", type=Path, help="the folder to write the models to")
    parser.add_argument("names", nargs="*", default=[*RECIPES, "background"], help="what to build")
    arguments = parser.parse_args()
    for name in arguments.names:
        print(f"Training {name}", file=sys.stderr)
        if name == "background":
            save_background(background_motions(arguments.data), arguments.output / BACKGROUND_FILE)
        else:
            recipe = RECIPES[name]
            model = recipe.train(recipe.takes(arguments.data))
            save_model(model, arguments.output / f"{name}{SUFFIX}")


if __name__ == "__main__":
    main()
