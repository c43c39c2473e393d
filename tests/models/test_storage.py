import re
from dataclasses import replace

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import save_file

from kinesic.models import storage
from kinesic.models.features.front_end import FEATURE_SETTINGS
from kinesic.models.storage import load_model, save_model
from kinesic.sensors.errors import ModelError
from tests.needs import ROOT


@pytest.fixture
def path(model, tmp_path):
    save_model(model, tmp_path / "m.kinesic")
    return tmp_path / "m.kinesic"


def changed(model, part, **changes):
    """With some fields of one part of its head replaced."""
    (head,) = model.heads
    return replace(model, heads=(replace(head, **{part: replace(getattr(head, part), **changes)}),))


def test_a_model_reads_back_whatever_its_memory_order(model, path):
    (head,) = model.heads
    save_model(changed(model, "elm", centres=np.asfortranarray(head.elm.centres)), path)
    (loaded,) = load_model(path).heads
    assert (loaded.gestures, loaded.card, loaded.front_end) == (
        head.gestures,
        head.card,
        head.front_end,
    )
    np.testing.assert_array_equal(loaded.elm.centres, head.elm.centres)


def test_a_shared_front_end_is_stored_once(path):
    old = ROOT / "tests/released/0.2.0/data/models/on-everyday.kinesic"
    save_model(load_model(old), path)
    assert path.stat().st_size == pytest.approx(old.stat().st_size, rel=0.01)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not a kinesic model, or a damaged one"),
        (lambda data: b"label,score\n" * 9, "not a kinesic model, or a damaged one"),
        (lambda data: data[: len(data) // 2], "not a kinesic model, or a damaged one"),
        (lambda data: data[:-99] + bytes([data[-99] ^ 1]) + data[-98:], "checksum does not match"),
        (lambda data: data.replace(b'"version":"4"', b'"version":"5"'), "version 5 is newer"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(path, damage, cause):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ModelError, match=f"{re.escape(str(path))}: .*{cause}"):
        load_model(path)


@pytest.mark.parametrize(
    ("part", "changes"),
    [
        ("elm", {"centres": np.ones((5, 32))}),
        ("elm", {"output_weights": np.ones((400, 15))}),
        ("elm", {"centres": np.full((400, 32), np.nan)}),
        ("svm", {"reads_means": False}),
        ("svm", {"share": 2}),
        ("phases", {"labels": ("one",)}),
        ("front_end", {"encoder": None}),
    ],
)
def test_parts_that_do_not_fit_together_are_refused(model, path, part, changes):
    save_model(changed(model, part, **changes), path)
    with pytest.raises(ModelError, match="the model is damaged"):
        load_model(path)


@pytest.mark.parametrize("field", ["stroke", "delays", "least_elm_score"])
def test_a_field_that_is_not_known_is_refused(path, field):
    with safe_open(ROOT / "tests/released/0.3.0/data/models/on-everyday.kinesic", "numpy") as file:
        header = file.metadata()
        arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    text = header["metadata"].replace(f'"{field}"', '"renamed"')
    save_file(arrays, path, header | {"metadata": text, "sha256": storage._digest(text, arrays)})
    with pytest.raises(ModelError, match=r"a field that this kinesic does not know \(renamed\)"):
        load_model(path)


def test_features_that_this_code_does_not_compute_are_refused(model, path):
    save_model(changed(model, "front_end", settings=FEATURE_SETTINGS | {"rate_hz": 30}), path)
    with pytest.raises(ModelError, match=r"features that this kinesic does not compute \(rate_hz"):
        load_model(path)


def test_a_released_model_is_refused_once_the_code_computes_other_features(monkeypatch):
    monkeypatch.setitem(FEATURE_SETTINGS, "travel_weight", 3)
    with pytest.raises(ModelError, match="travel_weight"):
        load_model(ROOT / "tests/released/0.1.0/data/models/taught.kinesic")


def test_an_oversized_file_is_refused_unread(path, monkeypatch):
    monkeypatch.setattr(storage, "MAX_BYTES", 1000)
    with pytest.raises(ModelError, match="larger than"):
        load_model(path)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ModelError, match="everyday"):
        load_model("evryday")
