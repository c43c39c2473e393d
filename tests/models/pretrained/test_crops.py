"""The batches that `everyday` learns from."""

import numpy as np
import pytest

from kinesic.models.events.strokes import wrists
from kinesic.models.pretrained.recipes.clip_bank import PEAK, ClipBank
from kinesic.models.pretrained.recipes.crops import PROMPT_HOPS_FROM_PEAK, CropMaker
from kinesic.models.pretrained.recipes.definitions import LABELS
from kinesic.models.pretrained.recipes.drawing import drawn_gestures, drawn_others
from kinesic.models.pretrained.recipes.pool import played_pool
from kinesic.models.takes.transforms import mirrored
from kinesic.models.tracking.skeleton import measure, standard_joints
from kinesic.sensors.layouts import Joint
from kinesic.sensors.motion import Motion


@pytest.fixture(scope="module")
def bank():
    return ClipBank(drawn_gestures(8) + drawn_others(2))


@pytest.fixture(scope="module")
def crops(bank):
    return CropMaker(bank, seed=0).batch(600)


def test_a_mirrored_swipe_is_the_mirror_image_and_has_the_other_label(bank):
    clip = list(bank.kinds).index("swipe_left")
    frames = np.tile(np.arange(bank.firsts[clip], bank.lasts[clip], 2.0), (2, 1))
    bones, _, marks = bank.played(frames, np.array([False, True]))
    image = mirrored(Motion(frames[0], standard_joints(bones[0]))).joints
    np.testing.assert_allclose(bones[1], measure(image)[0], atol=1e-5)
    peaks = [LABELS[label] for _, _, label in np.argwhere(marks[:, :, PEAK])]
    assert [*dict.fromkeys(peaks)] == ["swipe_left", "swipe_right"]


def test_a_label_is_never_wrong_where_it_is_due(crops):
    assert crops.targets.due.any()
    assert not (crops.targets.due & crops.targets.wrong).any()
    crop, hop, label = (index[:, None] for index in crops.targets.peaks.nonzero())
    assert len(crop) > 100
    assert not crops.targets.wrong[crop, hop + PROMPT_HOPS_FROM_PEAK, label].any()


@pytest.mark.parametrize(("label", "toward"), [("swipe_left", -1), ("swipe_right", 1)])
def test_after_all_variation_a_swipe_s_hand_has_gone_its_way(crops, label, toward):
    peaks = np.argwhere(crops.targets.peaks[..., LABELS.index(label)])
    gone = [toward * wrists(crops.joints[crop, hop - 6 : hop + 1])[..., 0] for crop, hop in peaks]
    assert np.mean([(path[-1] - path.min(axis=0)).max() > 0.12 for path in gone]) > 0.85


def test_after_all_variation_a_jump_peaks_with_the_hips_at_their_highest(crops):
    peaks = np.argwhere(crops.targets.peaks[..., LABELS.index("jump")])
    heights = [crops.joints[crop, hop - 3 : hop + 4, Joint.HIP_CENTER, 1] for crop, hop in peaks]
    assert np.median([np.argmax(each) for each in heights]) == pytest.approx(3, abs=1)


def test_a_left_out_clip_is_in_none_of_the_crops_that_a_model_learns_from(bank):
    pool = played_pool(bank.clips, bank.clips, 200, seed=0)
    kept = [clip for clip, kind in zip(bank.clips, bank.kinds, strict=True) if kind != "kick"]
    peaks = [pool.batch(pool.made_of(clips)).targets.peaks for clips in (bank.clips, kept)]
    assert [each[..., LABELS.index("kick")].any() for each in peaks] == [True, False]
