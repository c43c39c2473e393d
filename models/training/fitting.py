"""Fit the key postures, the ELM and the SVM to augmented streams."""

from collections.abc import Collection, Sequence

import numpy as np

from kinesic.models.classifiers.svm import fit_window_svm
from kinesic.models.features.frames import frame_features
from kinesic.models.features.srpsfa import fit_key_postures, fit_projection
from kinesic.models.model import Metadata, Model
from kinesic.models.progress import Progress, silent
from kinesic.models.scoring.batch import AllWindows
from kinesic.models.takes.spans import hop_times
from kinesic.models.tracking.skeleton import REST, measure, unit
from kinesic.models.training.augment.streams import Augmentation
from kinesic.models.training.elm_fitter import ElmFitter
from kinesic.models.training.grades import GOOD_GRADE, grade_windows
from kinesic.models.training.lengths import plan_windows
from kinesic.models.training.settings import TrainingSettings
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion


class Material:
    """Some unbroken takes, augmented and graded once, to fit any number of models to."""

    def __init__(self, takes: Sequence[Motion], name: str, settings: TrainingSettings) -> None:
        streams = Augmentation(takes, settings).streams()
        lengths, gestures = plan_windows(streams, settings)
        self._metadata = Metadata(
            name=name, gestures=gestures, window_frames=lengths, svm_share=settings.svm_share
        )
        joints = [stream.at(hop_times(stream)) for stream in streams]
        floors = zip(_floors(streams, np.random.default_rng(settings.seed)), joints, strict=True)
        harmonics, terms = frame_features(joints, [np.tile(up, (len(j), 1)) for up, j in floors])
        some = [own[:100] for own in terms[:: len(streams) // 100 + 1]]
        self._postures = fit_key_postures(
            np.concatenate(some), fit_projection(some), settings.postures, softness=1.0
        )
        self._windows = AllWindows(harmonics, terms, self._metadata, self._postures)
        self._labels, self._grades = grade_windows(streams, lengths, gestures)
        self._subjects = [stream.subject for stream in streams]
        self._sizes = [len(own) * len(lengths) for own in joints]

    def fit(
        self, settings: TrainingSettings, without: Collection[str] = (), progress: Progress = silent
    ) -> Model:
        """An uncalibrated model that has seen nothing of the subjects in `without`."""
        left_out = np.repeat([subject in without for subject in self._subjects], self._sizes)
        grades, count = np.where(left_out, np.nan, self._grades), len(self._metadata.gestures)

        progress("Fitting the ELM", 0.0)
        styles = [settings.styles.get(gesture.name, 1) for gesture in self._metadata.gestures]
        fitter = ElmFitter(self._windows, self._labels, grades, styles, settings)
        chosen = fitter.first_sample()
        progress("Learning from its mistakes", 0.3)
        draft = fitter.fit(chosen[::3], settings.hidden // 3)
        chosen = np.concatenate([chosen, fitter.mistakes(draft)])
        elm = fitter.fit(chosen, settings.hidden)

        progress("Fitting the SVM", 0.8)
        clear = chosen[(grades[chosen] >= GOOD_GRADE) | (grades[chosen] == 0)]
        clear = np.random.default_rng(settings.seed).permutation(clear)[: settings.windows // 5]
        svm = fit_window_svm(self._windows.histograms(clear), self._labels[clear], count)
        return Model(self._metadata, self._postures, elm, svm)


def _floors(streams: Sequence[Motion], rng: np.random.Generator) -> Floats:
    """Half the streams get a floor, a little off the spine as a real one is. The rest get none."""
    torsos = [
        np.nan_to_num(measure(stream.joints[::10])[0][:, 0]).sum(axis=0) for stream in streams
    ]
    floors = unit(unit(np.array(torsos) + 1e-6 * REST[0]) + rng.normal(0, 0.1, (len(streams), 3)))
    floors[rng.random(len(streams)) < 0.5] = np.nan
    return floors
