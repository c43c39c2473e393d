"""The rules that label strokes, on drawn movements whose timing is known."""

import fnmatch
import gzip
import re
from dataclasses import replace

import numpy as np
import pytest

from kinesic.models.evaluation.events import Event
from kinesic.models.pretrained.recipes.classes import MEANINGS
from kinesic.models.pretrained.recipes.clip_labels import action_labels, paged
from kinesic.models.pretrained.recipes.left_out import FOLDS, clip_tally
from kinesic.models.takes.public_sets import CREDITS, as_published
from kinesic.models.tracking.skeleton import REST
from kinesic.sensors.frames import Label
from tests.key_poses import RIGHT, Key, animate, reaching

OUT, ACROSS, GUARD, AHEAD = (0.3, 0, -0.35), (-0.3, 0, -0.35), (0, 0, -0.2), (0, 0, -0.5)


def moving(*steps):
    """The right wrist to each place in so many seconds, after a second at rest."""
    keys = [Key(seconds, reaching(REST, RIGHT, wrist)) for seconds, wrist in steps]
    return animate([Key(0, REST), Key(1, REST), *keys, Key(0.6, REST), Key(1, REST)])


SWIPE = moving((0.5, OUT), (0.5, OUT), (0.5, ACROSS), (0.5, ACROSS))


def test_a_swipe_is_its_sweep_and_takes_its_direction_from_it():
    whole, to_peak = action_labels(SWIPE, "swipe")
    assert (whole.role, whole.name, to_peak.role) == ("action", "swipe_left", "to_peak")
    assert (whole.start_s, to_peak.end_s, whole.end_s) == pytest.approx((2, 2.5, 3.5), abs=0.1)


def test_a_sweep_out_and_back_is_doubtful():
    labels = action_labels(moving((0.5, OUT), (0.2, OUT), (0.5, ACROSS), (0.5, OUT)), "swipe")
    assert [label.role for label in labels] == ["doubt", "doubt"]


def test_each_punch_of_a_flurry_is_found_and_raising_the_guard_is_none():
    flurry = moving((0.5, GUARD), (0.5, GUARD), *[(0.2, AHEAD), (0.4, GUARD)] * 3)
    labels = action_labels(flurry, "punch", repeated=True)
    peaks_s = sorted(label.end_s for label in labels if label.role == "to_peak")
    assert peaks_s == pytest.approx([2.2, 2.8, 3.4], abs=0.07)


def test_paging_labels_each_stroke_and_no_return():
    labels = (*action_labels(SWIPE, "swipe"), Label("swipe", 0, 1, role="source_class"))
    pages = paged(replace(SWIPE, labels=labels), labels[1], np.random.default_rng(0))
    assert [label.name for label in pages.labels if label.role == "action"] == ["swipe_left"] * 3
    for label in pages.labels[:-1]:
        first, last = pages.at(np.array([label.start_s, label.end_s]))[:, 10, 0]
        assert (first > last + 0.4) if label.role != "doubt" else (last > first + 0.4)


@pytest.mark.parametrize(
    ("found", "truth", "counts"),
    [
        ("kick kick wave wave", [Label("kick", 0, 9)], (1, 0, 1, 0)),
        ("swipe_right swipe_left", [Label("swipe", 0, 9)], (1, 0, 0, 1)),
        ("punch", [Label("swipe", 0, 9)], (0, 1, 1, 0)),
        ("walk jump", [Label("walk", 0, 9, role="doubt")], (0, 0, 1, 1)),
    ],
)
def test_a_clip_counts_each_label_once(found, truth, counts):
    events = [Event(name, 1, 2, 2, 0.9) for name in found.split()]
    tally = clip_tally(events, replace(SWIPE, labels=tuple(truth)))
    assert tuple(map(len, (tally.hits, tally.missed, tally.false_events, tally.excused))) == counts


def test_in_ordinary_movement_every_event_is_false():
    events = [Event("wave", 1, 2, 2, 0.9)] * 3
    assert clip_tally(events, replace(SWIPE, subject="taboo/1")).false_events == events


def test_a_slideshow_team_is_left_out_whole_and_by_one_fold(data):
    takes = as_published(data, "slideshow")
    thirds = [fold for fold in FOLDS if fold.third is not None]
    by_subject = {x.subject: [fold.leaves_out(data, x) for fold in thirds] for x in takes}
    assert all(sum(left_out) == 1 for left_out in by_subject.values())
    assert by_subject["slideshow/ws24t30p1"] == by_subject["slideshow/ws24t30p3"]


def test_every_class_in_the_table_is_one_that_its_data_set_has(data):
    for source in (
        "kinder-gator",
        "nw-ucla",
        "gtu",
        "ui-prmd",
        "cmu",
        "hdm05",
        "cad60",
        "sbu",
        "accad",
    ):
        texts = (gzip.decompress(path.read_bytes()) for path in (data / source).glob("*.gz"))
        names = {name for text in texts for name in re.findall(rb'"label": ?"(\w+)"', text)}
        assert all(fnmatch.filter(names, pattern.encode()) for pattern in MEANINGS[source])
    assert {source for fold in FOLDS for source in fold.sources} < MEANINGS.keys() == CREDITS.keys()
