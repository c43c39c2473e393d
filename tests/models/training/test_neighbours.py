"""A new gesture takes nothing from the base unannounced, and the report says what lies near it."""

from dataclasses import replace

from kinesic.models.storage import load_model
from kinesic.models.takes.folder import Folder
from kinesic.models.takes.public_sets import as_published
from kinesic.models.training.teach import teach
from tests.factories import acted, action_labels, performed, take_of


def clips_of(data, source, name):
    return [clip for clip in as_published(data, source) if clip.label == name]


def three_takes(data, source, name, teacher, label):
    clips = [clip for clip in clips_of(data, source, name) if clip.subject.endswith(teacher)]
    return Folder([take_of(clip, label) for clip in clips[:3]])


def test_sitting_on_a_chair_leaves_other_peoples_squats(model, data):
    taught, report = teach(
        three_takes(data, "ui-prmd", "sit_to_stand", "s02", "chair"), "m", base=model
    )
    squats = [take_of(x) for x in clips_of(data, "ui-prmd", "deep_squat") if "s02" not in x.subject]
    found = [take for take in squats if "squat" in action_labels(model, take.frames())]
    kept = [take for take in found if "squat" in action_labels(taught, take.frames())]
    assert len(kept) >= 0.9 * len(found) > 30
    (chair,) = report.gestures
    assert (chair.recognised, "squat" in chair.near_labels, report.losses) == (3, True, [])


def test_a_twin_of_a_built_in_label_is_learned_and_the_loss_is_named(model, data):
    taught, report = teach(three_takes(data, "utd-mhad", "clap", "s02", "bravo"), "m", base=model)
    assert [(loss.gesture, loss.label) for loss in report.losses] == [("bravo", "clap")]
    assert str(report.advice()[0]).startswith("clap will often be lost, because bravo")
    stranger = take_of(clips_of(data, "utd-mhad", "clap")[-1])
    assert action_labels(taught, stranger.frames()) == ["bravo"]


def test_a_loss_is_named_on_any_base(data):
    takes = three_takes(data, "machete", "fly_eagle", "u016", "flap")
    _, report = teach(takes, "m", base=load_model("arcade"))
    assert [loss.label for loss in report.losses] == ["fly_eagle"]


def test_a_label_that_the_report_does_not_name_never_gives_way(model):
    taught, report = teach(
        Folder([take_of(acted("point up", n), "up") for n in range(3)]), "m", base=model
    )
    assert "kick" not in report.gestures[0].near_labels
    kick, pose = performed(model, "kick"), acted("point up")
    joints = kick.joints.copy()
    held = pose.joints[len(pose.joints) // 2]
    joints[:, 4:12] = held[4:12] - held[2] + joints[:, 2:3]
    assert {"kick", "up"} <= set(action_labels(taught, replace(kick, joints=joints).frames()))


def test_the_movements_that_pass_for_a_gesture_are_named(data):
    _, report = teach(three_takes(data, "utd-mhad", "throw", "s01", "toss"), "m")
    assert "tennis serve" in report.gestures[0].near_movements
    assert "record it as one to ignore" in str(report.advice()[-1])
