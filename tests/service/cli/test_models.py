"""`kinesic models` and `kinesic train`."""

import json
from dataclasses import replace

import pytest

from kinesic.models.storage import load_model, save_model
from kinesic.models.takes.joining import join
from kinesic.models.takes.transforms import mirrored
from tests.factories import acted, performed, recording_of, saved, taught_folder
from tests.serving import kinesic, labels, recognized, refusal


def test_models_lists_every_label(model):
    listing = kinesic("models").stdout
    assert all(label in listing for label in ("everyday", *model.labels))


def test_a_model_loses_labels_only_by_force(clips, model, tmp_path):
    save_model(replace(model, name="big"), path := tmp_path / "big.kinesic")
    before, train = path.read_bytes(), ("train", clips, "--subjects", "ann", "-o", path)
    assert "has labels that the new model lacks (clap, jump" in refusal(*train)
    assert path.read_bytes() == before
    assert kinesic(*train, "--force").returncode == 0
    assert load_model(path).labels == ("cut", "rope")


@pytest.mark.parametrize(("dtype", "shape", "size"), [("F8_E4M3", [4], 4), ("F32", [0, 2**62], 0)])
def test_a_model_with_an_impossible_array_is_named_among_the_others(tmp_path, dtype, shape, size):
    about = {"format": "kinesic-model", "version": "3"}
    array = {"dtype": dtype, "shape": shape, "data_offsets": [0, size]}
    header = json.dumps({"__metadata__": about, "a": array}).encode()
    (tmp_path / "models").mkdir()
    content = len(header).to_bytes(8, "little") + header + bytes(size)
    (tmp_path / "models" / "odd.kinesic").write_bytes(content)
    result = kinesic("models", "--data-dir", tmp_path)
    assert (result.returncode, "odd.kinesic: not a kinesic model" in result.stderr) == (0, True)


def test_train_reports_and_writes_a_model_that_recognises(tmp_path):
    takes = taught_folder(tmp_path / "takes", {"lasso": ["lasso"] * 3 + ["nothing"]})
    result = kinesic("train", takes, "--output", tmp_path / "mine.kinesic")
    assert "lasso (counted): 3 of 3 left-out takes recognised" in result.stdout
    assert "lasso/3.jsonl looks empty" in result.stdout
    assert "%" in result.stderr
    new = saved(recording_of(acted("lasso", 99).frames()), tmp_path / "new.jsonl")
    assert labels(recognized(new, "--model", tmp_path / "mine.kinesic")) == ["lasso"]

    assert "is not a model" in refusal("train", takes, "--output", new)
    assert "no take is labelled lsso" in refusal(
        "train", takes, "-o", tmp_path / "m", "--sustained", "lsso"
    )


def test_taught_models_are_listed_and_go_by_their_names(tmp_path, model):
    data, takes = tmp_path / "data", taught_folder(tmp_path / "takes", {"cut": ["chop"] * 2})
    (data / "models").mkdir(parents=True)
    arguments = "--base", "everyday", "--either-side", "cut", "-o", data / "models/wall.kinesic"
    assert kinesic("train", takes, *arguments).returncode == 0
    (data / "models/broken.kinesic").write_text("no")
    listed = kinesic("models", "--data-dir", data)
    assert "wall: Taught from 2 takes, on top of everyday." in listed.stdout
    assert "broken.kinesic: not a kinesic model" in listed.stderr

    show = join([performed(model, "kick", "squat"), mirrored(acted("chop", 9))], [0, 1, 0])
    path = saved(recording_of(show.frames()), tmp_path / "show.jsonl")
    named = "--model", "wall", "--data-dir", data
    assert labels(recognized(path, *named)) == ["kick", "squat", "cut"]
    assert labels(recognized(path, *named, "--only", "cut,Kick")) == ["kick", "cut"]
    assert "wall has no label 'cat'" in refusal("recognize", path, *named, "--only", "cat")
    assert "rehab, broken, wall)" in refusal(
        "recognize", path, "--model", "wal", "--data-dir", data
    )
