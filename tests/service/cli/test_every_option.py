"""Every option of every command either changes what happens, or is refused by name.

The commands run in this process. Where one would go on for long, what it hands over is noted.
"""

import re
import shlex
import shutil
from dataclasses import replace
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
import typer

from kinesic.models.evaluation import accuracy
from kinesic.models.storage import save_model
from kinesic.models.takes.joining import join
from kinesic.models.takes.transforms import exaggerated
from kinesic.models.training import teach
from kinesic.models.training.report import Report
from kinesic.sensors import feeds
from kinesic.sensors.errors import KinesicError
from kinesic.sensors.formats.native import to_line
from kinesic.sensors.frames import Label
from kinesic.sensors.layouts import KINECT_V2
from kinesic.service.api import server
from kinesic.service.cli import clients, live, sensor
from kinesic.service.cli.app import app
from kinesic.service.messages import Status
from kinesic.service.runtime import outputs
from kinesic.service.runtime.demo import performance
from tests.factories import acted, performed, recording_of, renamed, saved, together
from tests.sensors.formats import forms

COMMANDS = typer.main.get_command(app).commands
# Each option is added to each of its command's lines in turn.
LINES = [
    "demo",
    *(
        f"serve {source}"
        for source in ("", "--source two.jsonl", "--source kinect", "--source demo")
    ),
    "serve --source webcam",
    "listen",
    *(f"record out.jsonl --source {source}" for source in ("table.csv", "kinect")),
    *(f"forward ws://127.0.0.1:1 --source {source}" for source in ("table.csv", "kinect")),
    "doctor",
    "recognize two.jsonl",
    "reps two.jsonl",
    "reps two.jsonl --json",
    *(f"convert {file} old.jsonl" for file in ("table.csv", "two.jsonl", "azure.json")),
    "inspect two.jsonl",
    "models",
    "train takes --output mine.kinesic",
    "evaluate folder --data takes --method jl",
    "score scored",
    "test-osc 127.0.0.1:1",
]
VALUES = {
    "--allow-origin": "http://example.test",
    "--axes": "-x,y,z",
    "--base": "rehab",
    "--confusion": "confusion.png",
    "--counted": "chop",
    "--data": "fewer",
    "--data-dir": "other",
    "--dwell": "1",
    "--either-side": "chop",
    "--fps": "20",
    "--host": "localhost",
    "--iou": "0.99",
    "--joint": "knee",
    "--key": "wave=a",
    "--label": "jump",
    "--labels": "labels.csv",
    "--layout": "openni",
    "--max-players": "1",
    "--method": "pjd",
    "--model": "rehab",
    "--mqtt": "mqtt://127.0.0.1:1",
    "--nats": "nats://127.0.0.1:1",
    "--only": "kick",
    "--osc": "127.0.0.1:1",
    "--osc-extras": "pointer",
    "--output": "new.kinesic",
    "--player": "2",
    "--port": "1",
    "--record": "recorded",
    "--report": "report.html",
    "--run": "wave=true",
    "--seconds": "4",
    "--sensitivity": "1",
    "--site": "takes",
    "--source": "azure",
    "--speed": "2",
    "--split": "loso",
    "--stream": "hall",
    "--subject": "ann",
    "--subjects": "s0",
    "--sustained": "chop",
    "--target": "90",
    "--timeline": "timeline.png",
    "--token": "secret",
    "--types": "action",
    "--units": "cm",
    "--zone": "5,6,5,6",
}
# What an option needs beside it to have anything to act on.
BESIDE = {
    "--data-dir": {"recognize": "--model mine", "score": "--model mine", "train": "--base mine"}
}
WITHOUT_THE_OPTION = {}
HAND_OVERS = [(sensor, "_record"), (sensor, "Forwarder"), (sensor, "_examine"), (clients, "_send")]


class HandedOver(Exception):  # noqa: N818
    pass


def cases():
    for line in LINES:
        for option in COMMANDS[line.split()[0]].params:
            # The pose models' folder is a setting of the machine, so it may always be given.
            if option.param_type_name == "option" and option.name != "pose_models":
                name = option.secondary_opts[0] if option.default is True else option.opts[0]
                yield pytest.param(line, name, option.is_flag, id=f"{line} + {name}")


@pytest.fixture(scope="module")
def files(model, tmp_path_factory):
    root = tmp_path_factory.mktemp("options")
    both = [performed(model, "throw", "wave"), performed(model, "squat", "raise_hand")]
    # Each then does the same again, so faintly that only a high sensitivity finds it.
    both = [join([motion, exaggerated(motion, 0.5)], [0, 0, 0]) for motion in both]
    both[1] = replace(both[1], joints=np.add(both[1].joints, (1, 0, 0)))
    saved(recording_of(together(both[0].frames("1"), both[1].frames("2"))), root / "two.jsonl")
    frames = list(performed(model, "throw").frames())
    (root / "table.csv").write_text(forms.TABLES["names and seconds"](frames))
    (root / "azure.json").write_text(forms.offline_processor(frames))
    (root / "old.jsonl").write_text("Something that the user made.")
    (root / "labels.csv").write_text("start,end,label\n1,2,wave\n")
    for seed in range(4):
        for name in ("chop", "lasso"):
            take = recording_of(acted(name, seed).frames(), subject=f"s{seed}")
            saved(take, root / "takes" / name / f"{seed}.jsonl")
    shutil.copytree(root / "takes", root / "fewer", ignore=shutil.ignore_patterns("3.*"))
    for seed, labels in enumerate((["throw"], model.labels[:6])):
        recording = recording_of(performance(model, labels), subject=f"s{seed}")
        saved(recording, root / "scored" / f"{seed}.jsonl")
    faint = [*both[0].frames(), Label("throw", 0, 5)]
    saved(recording_of(faint, subject="s2"), root / "scored" / "2.jsonl")
    for folder, prefix in (("data", "a"), ("other", "b")):
        (root / folder / "models").mkdir(parents=True)
        names = [prefix + label for label in model.labels]
        save_model(renamed(model, names), root / folder / "models" / "mine.kinesic")
    return root


def described(value):
    if isinstance(value, feeds.FileFeed):
        entries = islice((x for x in value._recording if not isinstance(x, Label)), 3)
        return [value.speed, value._loop, *map(to_line, entries)]
    if isinstance(value, feeds.DeviceFeed):
        return value._device.name
    return vars(value).get("_subject", "") if hasattr(value, "frames") else value


@pytest.fixture
def outcome(files, model, tmp_path, monkeypatch, capsys):
    """Runs a command line among fresh files, and gives all that it did and its refusal."""
    noted = []

    def hand_over(*arguments):
        noted.append([*map(described, arguments)])
        raise HandedOver

    def serve(service, _):
        extras = [vars(output).get("_extras") for output in service.hub.outputs]
        settings = replace(service.settings, osc_extras=())
        hand_over(settings, service.model.labels, extras, service._feed)

    def taught(folder, *arguments, base, either_side):
        takes = [(take.name, take.duration_s) for take in folder.clips]
        noted.append([takes, arguments[:2], either_side, base and base.labels])
        return model, Report()

    def evaluator(clip_set, real=accuracy.Evaluator):
        noted.append([clip.duration_s for clip in clip_set.clips])
        return real(clip_set)

    def subscribe(*arguments, **options):
        noted.append([arguments, options])
        return [Status(stream="default", state="running", detail="")]

    for module, name in HAND_OVERS:
        monkeypatch.setattr(module, name, hand_over)
    for name in feeds.DEVICES:
        device = SimpleNamespace(name=name, layout=KINECT_V2)
        monkeypatch.setitem(feeds.DEVICES, name, lambda device=device: device)
    monkeypatch.setattr(server, "listen_on", lambda *at: SimpleNamespace(getsockname=lambda: at))
    monkeypatch.setattr(server, "run", serve)
    monkeypatch.setattr(accuracy, "Evaluator", evaluator)
    for name in ("KeyOutput", "MouseOutput"):
        monkeypatch.setattr(outputs, name, lambda *_: SimpleNamespace(send=id))
    monkeypatch.setattr(teach, "teach", taught)
    monkeypatch.setattr(clients, "subscribe", subscribe)
    monkeypatch.setattr(
        live, "Thread", lambda target, **_: SimpleNamespace(start=lambda: noted.append(target.args))
    )
    monkeypatch.setattr(
        feeds, "Camera", lambda *given: SimpleNamespace(name=given, layout=KINECT_V2)
    )
    monkeypatch.setenv("KINESIC_DATA_DIR", "data")

    def outcome(words):
        monkeypatch.chdir(tmp_path)
        shutil.rmtree(home := tmp_path / "home", ignore_errors=True)
        monkeypatch.chdir(shutil.copytree(files, home))
        noted.clear()
        refusal = ""
        try:
            app(words, standalone_mode=False)
        except KinesicError as error:
            refusal = str(error)
        except HandedOver:
            pass
        written = {path.name: path.read_bytes() for path in home.iterdir() if path.is_file()}
        # Ids and addresses in memory differ from run to run.
        text = re.sub(r'"id":"\w+"|0x\w+', "", capsys.readouterr().out + repr(noted))
        return (text, written), refusal

    return outcome


@pytest.mark.parametrize(("line", "option", "is_flag"), list(cases()))
def test_an_option_acts_or_is_refused(outcome, line, option, is_flag):
    words = shlex.split(f"{line} {BESIDE.get(option, {}).get(line.split()[0], '')}")
    if option == "--force":
        # It shows only where the command would otherwise refuse to replace a file.
        words = [word.replace("mine.", "other/models/mine.") for word in words]
    elif words[0] == "convert":
        words.append("--force")
    if option in words and is_flag:
        words.remove(option)
    if (plain := tuple(words)) not in WITHOUT_THE_OPTION:
        WITHOUT_THE_OPTION[plain] = outcome(words)
    before, refusal = WITHOUT_THE_OPTION[plain]
    assert "--force" in refusal if option == "--force" else not refusal
    if option in words:
        del words[words.index(option) : words.index(option) + 2]
    after, refusal = outcome([*words, option if is_flag else f"{option}={VALUES[option]}"])
    assert option in refusal if refusal else after != before


def test_every_command_is_walked_and_each_of_serve_s_options_is_a_variable():
    assert {line.split()[0] for line in LINES} == set(COMMANDS)
    for option in (x for x in COMMANDS["serve"].params if x.name != "run"):  # It reads its own.
        assert option.envvar == "KINESIC" + option.opts[0][1:].upper().replace("-", "_")
