"""`kinesic score` and `kinesic evaluate`."""

import json

import pytest

from kinesic.models.storage import load_model
from kinesic.models.takes.folder import read_folder
from kinesic.sensors.frames import Label
from kinesic.sensors.motion import Motion
from tests.factories import GESTURES, acted, performed, recording_of, saved, wandering
from tests.serving import kinesic, refusal


@pytest.fixture
def takes(tmp_path):
    for kind, label in enumerate(["cost $5^", "héllo"]):
        for number in range(4):
            frames = Motion.clip(wandering(30 + number, kind), 30, label, "").frames()
            saved(recording_of(frames), tmp_path / "takes" / label / f"{number}.jsonl")
    (tmp_path / "takes" / "héllo" / ".DS_Store").write_bytes(b"\0")
    return tmp_path / "takes"


def test_a_users_folder_is_evaluated_and_drawn(takes, tmp_path):
    picture = tmp_path / "confusion.png"
    result = kinesic("evaluate", "folder", "--data", takes, "--json", "--confusion", picture)
    report = json.loads(result.stdout)
    assert (report["accuracy"], report["classes"]) == (1, {"cost $5^": 1, "héllo": 1})
    assert "says nothing about other people" in result.stderr
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_msr_is_the_mean_of_its_three_subsets(data):
    result = kinesic("evaluate", "msr-action3d", "--data", data, "--method", "jl", "--json")
    report = json.loads(result.stdout)
    assert list(report["subsets"]) == ["AS1", "AS2", "AS3"]
    assert report["accuracy"] == pytest.approx(sum(report["subsets"].values()) / 3)


def test_mistakes_name_the_choices(takes):
    assert "utkinect" in refusal("evaluate", "ntu", "--data", takes)
    assert "srpsfa" in refusal("evaluate", "folder", "--data", takes, "--method", "best")
    assert "holds no files named like" in refusal("evaluate", "utd-mhad", "--data", takes)


def test_a_folder_of_labelled_recordings_is_scored_and_drawn(show, tmp_path):
    """The throw is labelled with a side, the wave is not labelled, and a clap never happens."""
    throw = next(entry for entry in show if isinstance(entry, Label))
    truth = [
        Label("throw_right", throw.start_s, throw.end_s),
        Label("clap", 0, 1),
        Label("$yawn", 0, 1),
    ]
    saved(recording_of([*show.frames(), *truth]), tmp_path / "takes" / "a$^.jsonl")

    result = kinesic("score", tmp_path / "takes", "--json", "--timeline", tmp_path / "t.png")
    figures = json.loads(result.stdout)
    assert [figures[name] for name in ("hits", "missed", "false_events", "f1")] == [1, 1, 1, 0.5]
    assert figures["labels"]["wave"]["false_events"] == 1
    assert "background: $yawn" in result.stderr
    assert (tmp_path / "t.png").read_bytes().startswith(b"\x89PNG")
    assert "0.50" in kinesic("score", tmp_path / "takes").stdout.splitlines()[-1]


def test_utkinect_is_known_by_its_label_file(data, tmp_path):
    for name in ("actionLabel_modified.txt", "joints_s01_e01.txt"):
        (tmp_path / name).write_bytes((data / "utkinect" / name).read_bytes())
    figures = json.loads(kinesic("score", tmp_path, "--json").stdout)
    assert figures["hits"] + figures["missed"] == 7
    assert figures["hits"] >= 4


def test_a_folder_without_labels_is_refused(show, tmp_path):
    saved(recording_of(show.frames()), tmp_path / "take.jsonl")
    result = kinesic("score", tmp_path)
    assert result.returncode == 1
    assert "no labelled recordings" in result.stderr.splitlines()[-1]


def test_label_folders_in_any_spelling_are_the_models_label(model, tmp_path):
    for number, folder in enumerate(("Kick", "KICK-left", "swipe right")):
        show = performed(model, "swipe_right" if folder == "swipe right" else "kick")
        saved(recording_of(show.frames()), tmp_path / folder / f"{number}.jsonl")
    figures = json.loads(kinesic("score", tmp_path, "--iou", 0, "--json").stdout)
    assert (figures["hits"], figures["false_events"]) == (3, 0)
    assert abs(figures["median_peak_delay_s"]) < 0.3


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


@pytest.mark.parametrize("span_s", [(2, 4.2), (0, 7)])
def test_a_folders_name_wins_over_a_files_one_label_as_in_training(taught, tmp_path, span_s):
    entries = [*acted("lasso", 9, idle_s=2).frames(), Label("cut", *span_s)]
    saved(recording_of(entries), tmp_path / "rope/0.jsonl")
    assert read_folder(tmp_path).labels == {"rope"}
    figures = json.loads(kinesic("score", tmp_path, "--model", taught, "--json").stdout)
    assert (list(figures["labels"]), figures["f1"]) == (["rope"], 1)


def test_the_card_names_the_teachers_and_score_warns_of_them(clips, taught):
    card = load_model(taught).card
    assert (card.people, card.training_data) == (2, ("4 takes of cut", "4 takes of rope"))
    assert "performed by ann, bo" in kinesic("models", taught).stdout
    score = "score", clips, "--model", taught, "--subjects"
    assert "learned from bo, so this score is too good" in kinesic(*score, "bo,cy").stderr
    assert "learned from" not in kinesic(*score, "cy").stderr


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
