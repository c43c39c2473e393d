"""The encoder that is trained is the one that is served."""

import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from kinesic.models.features.encoder import RunningEncoder
from kinesic.models.pretrained.recipes.definitions import LABELS
from kinesic.models.storage import load_model, save_model
from kinesic.models.tracking.slots import Slots
from tests.factories import action_labels, performed, taught_folder
from tests.needs import need


@pytest.fixture
def torch():
    need(find_spec("torch"), "the extra `rebuild`")
    return __import__("torch")


def test_what_is_served_is_what_was_trained(torch):
    from kinesic.models.pretrained.recipes.network import (
        LABEL_TEMPERATURE,
        EncoderSettings,
        Network,
    )

    rng, network = np.random.default_rng(0), Network(7, EncoderSettings(channels=16)).eval()
    rows, (mean, scale) = rng.normal(size=(30, 7)), rng.uniform(0.5, 2, (2, 7))
    logits = network(torch.tensor((rows - mean) * scale).float()[None])[1].detach()[0]
    logits[:, : len(LABELS)] /= LABEL_TEMPERATURE
    slots = Slots(30)
    running = RunningEncoder(network.exported(mean, scale), slots)
    _, (served,) = running.step(slots.step([0], 30), rows[None])
    np.testing.assert_allclose(served, logits.sigmoid(), atol=1e-5)


@pytest.mark.usefixtures("torch")
def test_the_recipe_makes_a_model_that_is_saved_and_recognises(tmp_path):
    from kinesic.models.pretrained.recipes import everyday
    from kinesic.models.pretrained.recipes.drawing import drawn_gestures
    from kinesic.models.pretrained.recipes.pool import played_pool

    drawn = drawn_gestures(4)
    settings = everyday.EncoderSettings(channels=32, steps=300, crops=16, learning_rate=0.01)
    trained = everyday.trained(played_pool(drawn, drawn, 1000, seed=0), drawn, settings)
    save_model(trained, tmp_path / "m")
    saved = load_model(tmp_path / "m")
    for label in ("squat", "kick"):
        assert set(action_labels(saved, performed(saved, label).frames())) == {label}


def test_kinesic_train_needs_no_training_framework(tmp_path):
    folder = taught_folder(tmp_path / "takes", {"lasso": ["lasso"]})
    code = """
import sys
from kinesic.service.cli.app import app
app(sys.argv[1:], standalone_mode=False)
sys.exit("torch" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", code, "train", folder, "-o", tmp_path / "m"], check=True)
