import json

from kinesic.models.storage import save_model
from kinesic.sensors.frames import Label
from tests.factories import performed, recording_of, renamed, saved
from tests.serving import kinesic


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


def test_label_folders_that_differ_only_in_case_are_one_label(model, tmp_path):
    for number, folder in enumerate(("kicK", "kick")):
        saved(
            recording_of(performed(model, "kick").frames()),
            tmp_path / "takes" / folder / f"{number}.jsonl",
        )
    save_model(renamed(model, [x.replace("kick", "kicK") for x in model.labels]), tmp_path / "m")
    result = kinesic("score", tmp_path / "takes", "--model", tmp_path / "m", "--iou", 0, "--json")
    figures = json.loads(result.stdout)
    assert (figures["hits"], figures["false_events"]) == (2, 0)
