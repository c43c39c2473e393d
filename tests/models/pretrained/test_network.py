"""The encoder that is trained is the one that is served."""

import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from kinesic.models.features.encoder import RunningEncoder
from kinesic.models.pretrained.recipes.classes import LABELS
from kinesic.models.storage import load_model, save_model
from kinesic.models.takes.transforms import mirrored
from kinesic.models.tracking.slots import Slots
from kinesic.sensors.motion import Motion
from tests.factories import action_labels, performed, taught_folder, wandering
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


def test_a_mirror_image_reverses_the_state_of_the_shipped_encoder_but_for_the_votes(model):
    front_end, motion = model.heads[0].front_end, Motion(np.arange(90) / 15, wandering(90))
    plain, image = (front_end.signals(each)["state"] for each in (motion, mirrored(motion)))
    assert np.corrcoef(plain.ravel(), image[:, ::-1].ravel())[0, 1] > 0.9


@pytest.mark.usefixtures("torch")
def test_the_recipe_makes_a_model_that_is_saved_and_recognises(model, tmp_path):
    from kinesic.models.pretrained.recipes import everyday
    from kinesic.models.pretrained.recipes.drawn_gestures import drawn_gestures

    drawn = drawn_gestures([performed(model, "jump")], each=4, others=1)
    encoder = everyday.EncoderSettings(channels=32, steps=200, crops=16, learning_rate=0.01)
    head = everyday.HeadSettings(batches=5, fit=everyday.HEAD.fit._replace(nodes=100))
    trained = everyday.trained([], drawn, encoder, head)
    save_model(trained, tmp_path / "m")
    saved = load_model(tmp_path / "m")
    for label in ("squat", "kick"):
        assert action_labels(saved, performed(saved, label).frames()) == [label]


def test_kinesic_train_needs_no_training_framework(tmp_path):
    folder = taught_folder(tmp_path / "takes", {"lasso": ["lasso"]})
    code = """
import sys
from kinesic.service.cli.app import app
app(sys.argv[1:], standalone_mode=False)
sys.exit("torch" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", code, "train", folder, "-o", tmp_path / "m"], check=True)
