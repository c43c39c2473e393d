"""What teaching knows beforehand, and heads on it, from an encoder that lacks a data set."""

from pathlib import Path

from kinesic.models.pretrained.recipes.left_out import FOLDS
from kinesic.models.pretrained.recipes.movements import known_movements
from kinesic.models.storage import load_model, save_model
from kinesic.models.training.known_movements import KnownMovements


def known_without(data, build, source):
    """It takes some minutes to learn, and is then kept in the folder `build`."""
    fold = next(fold for fold in FOLDS if source in fold.sources)
    path = build / f"everyday-{fold.name}.kinesic"
    try:
        return KnownMovements.load(path)
    except FileNotFoundError:
        known_movements(data, load_model(path).heads[0].front_end, fold).save(path)
        return KnownMovements.load(path)


def recipe_without(data, build, recipe, source, people=()):
    """`arcade` or `rehab` on an encoder that never saw `source`, and without some people.

    Unless `source` is the recipe's own, it is not among the background either. The model is kept
    in the folder `build`.
    """
    without = "-".join([source, *sorted(Path(person).name for person in people)])
    path = build / f"{recipe.name}-without-{without}.kinesic"
    if not path.exists():
        sources = [recipe.source, *(name for name in recipe.lookalikes if name != source)]
        takes = [take for take in recipe.takes(data, sources) if take.subject not in people]
        save_model(recipe.train(takes, known_without(data, build, source)), path)
    return load_model(path)
