import re
from dataclasses import replace

import numpy as np
import pytest

from kinesic.models import storage
from kinesic.models.classifiers.serving import RadialElm
from kinesic.models.features.specification import FRAME_FEATURES
from kinesic.models.storage import load_model, save_model
from kinesic.sensors.errors import ModelError
from tests.needs import ROOT


@pytest.fixture
def path(model, tmp_path):
    save_model(model, tmp_path / "m.kinesic")
    return tmp_path / "m.kinesic"


def test_a_model_reads_back_whatever_its_memory_order(model, path):
    elm = RadialElm(
        model.elm.projection, np.asfortranarray(model.elm.centres), model.elm.output_weights
    )
    save_model(replace(model, elm=elm), path)
    loaded = load_model(path)
    assert loaded.metadata == model.metadata
    np.testing.assert_array_equal(loaded.elm.centres, model.elm.centres)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not a kinesic model, or a damaged one"),
        (lambda data: b"label,score\n" * 9, "not a kinesic model, or a damaged one"),
        (lambda data: data[: len(data) // 2], "not a kinesic model, or a damaged one"),
        (lambda data: data[:-99] + bytes([data[-99] ^ 1]) + data[-98:], "checksum does not match"),
        (lambda data: data.replace(b'"version":"2"', b'"version":"3"'), "version 3 is newer"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(path, damage, cause):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ModelError, match=f"{re.escape(str(path))}: .*{cause}"):
        load_model(path)


def test_arrays_that_do_not_fit_together_are_refused(model, path):
    elm = RadialElm(model.elm.projection, model.elm.centres[:5], model.elm.output_weights)
    save_model(replace(model, elm=elm), path)
    with pytest.raises(ModelError, match=r"elm\.output_weights has shape"):
        load_model(path)


def test_features_that_this_code_does_not_compute_are_refused(model, path):
    features = model.metadata.features
    other = features.model_copy(update={"frames": features.frames | {"rate_hz": 30}})
    save_model(model.with_metadata(features=other), path)
    with pytest.raises(ModelError, match=r"features that this kinesic does not compute \(rate_hz"):
        load_model(path)


def test_a_released_model_is_refused_once_the_code_computes_other_features(monkeypatch):
    monkeypatch.setitem(FRAME_FEATURES, "travel_weight", 3)
    with pytest.raises(ModelError, match="travel_weight"):
        load_model(ROOT / "tests/released/0.1.0/data/models/taught.kinesic")


def test_an_oversized_file_is_refused_unread(path, monkeypatch):
    monkeypatch.setattr(storage, "MAX_BYTES", 1000)
    with pytest.raises(ModelError, match="larger than"):
        load_model(path)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ModelError, match="everyday"):
        load_model("evryday")
