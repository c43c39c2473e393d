import re
from dataclasses import replace

import numpy as np
import pytest

from kinesic.models import storage
from kinesic.models.classifiers.serving import RadialElm
from kinesic.models.storage import ModelError, load_model, save_model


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
        (lambda data: data.replace(b'"version":"1"', b'"version":"2"'), "version 2 is newer"),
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


def test_an_oversized_file_is_refused_unread(path, monkeypatch):
    monkeypatch.setattr(storage, "MAX_BYTES", 1000)
    with pytest.raises(ModelError, match="larger than"):
        load_model(path)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ModelError, match="everyday"):
        load_model("evryday")
