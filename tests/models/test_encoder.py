"""Learning an encoder. `features/test_engine.py` shows that it runs the same in any steps."""

import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pytest

from kinesic.models.features.encoder import RunningEncoder
from kinesic.models.pretrained.recipes.fitting import train
from kinesic.models.pretrained.recipes.head_fitter import EncoderSettings, RecipeSettings
from kinesic.models.storage import load_model, save_model
from kinesic.models.takes.spans import SourceClass
from kinesic.models.tracking.slots import Slots
from kinesic.sensors.frames import Label
from tests.factories import acted, action_labels, taught_folder
from tests.needs import need

SMALL = EncoderSettings(channels=16, dilations=(1, 2, 4), width=8, steps=250, learning_rate=0.01)


@pytest.fixture
def torch():
    need(find_spec("torch"), "the extra `rebuild`")
    return __import__("torch")


def test_what_is_served_is_what_was_trained(torch):
    from kinesic.models.pretrained.recipes.encoder_fitter import Network

    rng, network = np.random.default_rng(0), Network(7, SMALL).eval()
    rows, (mean, scale) = rng.normal(size=(30, 7)), rng.uniform(0.5, 2, (2, 7))
    trained = network(torch.tensor((rows - mean) * scale).float()[None]).sigmoid().detach()[0]
    slots = Slots(30)
    running = RunningEncoder(network.exported(mean, scale), slots)
    _, (served,) = running.step(slots.step([0], 30), rows[None])
    np.testing.assert_allclose(served, trained, atol=1e-5)


@pytest.mark.usefixtures("torch")
def test_a_model_with_a_new_encoder_is_saved_and_recognises(tmp_path):
    def take(name, seed):
        clip = acted(name, seed)
        action = [Label(name, 1, clip.duration_s - 1)] * (name != "point up")
        return replace(clip, labels=(*action, SourceClass(name, 0, clip.duration_s)))

    takes = [take(name, seed) for name in ("lasso", "chop", "point up") for seed in range(3)]
    settings = RecipeSettings(
        encoder=SMALL, performances=30, windows=6000, projected=16, hidden=100, tried_folds=0
    )
    save_model(train(takes, "m", replace(settings, thresholds=(0.4, 0.4))), tmp_path / "m")
    model = load_model(tmp_path / "m")
    found = [action_labels(model, acted(n, 9).frames()) for n in ("lasso", "chop", "point up")]
    assert found == [["lasso"], ["chop"], []]


def test_kinesic_train_needs_no_training_framework(tmp_path):
    folder = taught_folder(tmp_path / "takes", {"lasso": ["lasso"]})
    code = """
import sys
from kinesic.service.cli.app import app
app(sys.argv[1:], standalone_mode=False)
sys.exit("torch" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", code, "train", folder, "-o", tmp_path / "m"], check=True)
