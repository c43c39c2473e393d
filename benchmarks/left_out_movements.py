"""What teaching knows beforehand, as learned with a model that never saw some data set."""

from kinesic.models.pretrained.recipes.left_out import FOLDS
from kinesic.models.pretrained.recipes.movements import known_movements
from kinesic.models.storage import load_model
from kinesic.models.training.taught_fitter import KnownMovements


def known_without(data, build, source):
    """It takes some minutes to learn, and is then kept in the folder `build`."""
    fold = next(fold for fold in FOLDS if source in fold.sources)
    path = build / f"everyday-{fold.name}.kinesic"
    try:
        return KnownMovements.load(path)
    except FileNotFoundError:
        known_movements(data, load_model(path).heads[0].front_end, fold).save(path)
        return KnownMovements.load(path)
