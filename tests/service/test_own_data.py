"""`train`, `score` and `evaluate` on a data set of one's own."""

import json
from dataclasses import replace

import pytest

from kinesic.models.storage import load_model, save_model
from kinesic.sensors.frames import Label
from tests.factories import acted, recording_of, saved
from tests.serving import kinesic, refusal

GESTURES = {"cut": "chop", "rope": "lasso"}


@pytest.fixture(scope="module")
def clips(tmp_path_factory):
    """Two bare clips of each gesture by each of three people."""
    root = tmp_path_factory.mktemp("clips")
    for number, subject in enumerate(["ann", "bo", "cy"] * 2):
        for label, gesture in GESTURES.items():
            clip = recording_of(acted(gesture, number, idle_s=0.05).frames(), subject=subject)
            saved(clip, root / label / f"{subject}-{number}.jsonl")
    return root


@pytest.fixture(scope="module")
def taught(clips, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "m.kinesic"
    result = kinesic("train", clips, "-o", path, "--subjects", "ann, bo", "--json")
    assert [gesture["takes"] for gesture in json.loads(result.stdout)["gestures"]] == [4, 4]
    return path


def test_bare_clips_give_no_delay_and_joined_ones_do(clips, taught):
    command = "score", clips, "--model", taught, "--subjects", "cy", "--json"
    bare, joined = kinesic(*command), json.loads(kinesic(*command, "--joined").stdout)
    figures = json.loads(bare.stdout)
    assert (figures["hits"], figures["median_delay_s"]) == (4, None)
    assert "use --joined" in bare.stderr
    assert [(x["clip"], x["predicted"]) for x in figures["clips"]] == [
        (f"{label}/cy-{number}.jsonl", label) for label in GESTURES for number in (2, 5)
    ]
    assert joined["hits"] == 4
    assert 0 < joined["median_delay_s"] < 0.5


def test_the_confusion_matrix_has_mistakes_misses_and_false_events(taught, tmp_path):
    shows = {"right": ("chop", "cut"), "wrong": ("lasso", "cut"), "missed": ("nothing", "rope")}
    for name, (gesture, label) in shows.items():
        saved(
            recording_of([*acted(gesture).frames(), Label(label, 1, 3)]), tmp_path / f"{name}.jsonl"
        )
    saved(recording_of(acted("chop").frames()), tmp_path / "_background/1.jsonl")
    figures = json.loads(kinesic("score", tmp_path, "--model", taught, "--json").stdout)
    assert figures["confusion"] == {
        "labels": ["cut", "rope", None],
        "counts": [[1, 1, 0], [0, 0, 1], [1, 0, 0]],
    }


def test_score_matches_labels_under_a_second_id_and_names_those_on_nobody(taught, tmp_path):
    chop = acted("chop", idle_s=2)
    frames = [*list(chop.frames("1"))[:30], *list(chop.frames("2"))[30:]]
    labels = [Label("cut", 2, 3.8, "2"), Label("cut", 2, 3.8, "9")]
    saved(recording_of(frames + labels), tmp_path / "a.jsonl")
    result = kinesic("score", tmp_path, "--model", taught, "--json")
    figures = json.loads(result.stdout)
    assert (figures["hits"], figures["missed"], figures["false_events"]) == (1, 1, 0)
    assert "no body 9 is in view" in result.stderr


def test_evaluate_gives_each_clips_prediction(clips):
    result = kinesic("evaluate", "folder", "--data", clips, "--method", "msh", "--json")
    figures = json.loads(result.stdout)
    assert figures["confusion"] == {"labels": ["cut", "rope"], "counts": [[2, 0], [0, 2]]}
    assert figures["clips"][0] == {
        "clip": "cut/bo-1.jsonl",
        "subject": "bo",
        "split": 0,
        "label": "cut",
        "predicted": "cut",
    }


def test_options_that_cannot_apply_are_refused(clips, tmp_path):
    train = "train", clips, "-o", tmp_path / "m"
    assert "there are ann, bo, cy" in refusal(*train, "--subjects", "ann,di")
    assert "there are ann, bo, cy" in refusal("score", clips, "--subjects", "di")
    assert "cannot be both" in refusal(*train, "--sustained", "cut", "--counted", "Cut")


def test_a_model_loses_labels_only_by_force(clips, model, tmp_path):
    save_model(replace(model, name="big"), path := tmp_path / "big.kinesic")
    before, train = path.read_bytes(), ("train", clips, "--subjects", "ann", "-o", path)
    assert "has labels that the new model lacks (clap, jump" in refusal(*train)
    assert path.read_bytes() == before
    assert kinesic(*train, "--force").returncode == 0
    assert load_model(path).labels == ("cut", "rope")
