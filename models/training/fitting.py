"""Fit the key postures, the ELM and the SVM to rehearsed streams."""

from collections.abc import Collection, Sequence

import numpy as np

from kinesic.models.classifiers.svm import fit_window_svm
from kinesic.models.features.skeleton import REST, measure, unit
from kinesic.models.features.srpsfa import fit_key_postures, fit_projection
from kinesic.models.model import Metadata, Model
from kinesic.models.training.elm_fitter import ElmFitter
from kinesic.models.training.examples import GOOD_GRADE, AllWindows, StreamFeatures, grade_windows
from kinesic.models.training.lengths import plan_windows
from kinesic.models.training.rehearsal import Rehearsal
from kinesic.models.training.settings import Progress, TrainingSettings, silent
from kinesic.sensors.arrays import Floats
from kinesic.sensors.motion import Motion


class Material:
    """Some unbroken takes, rehearsed and graded once, to fit any number of models to."""

    def __init__(self, takes: Sequence[Motion], name: str, settings: TrainingSettings) -> None:
        streams = Rehearsal(takes, settings).streams()
        lengths, gestures = plan_windows(streams, settings)
        self._metadata = Metadata(
            name=name, gestures=gestures, window_frames=lengths, svm_share=settings.svm_share
        )
        features = StreamFeatures(streams, _floors(streams, np.random.default_rng(settings.seed)))
        some = [terms[:100] for terms in features.terms[:: len(streams) // 100 + 1]]
        self._postures = fit_key_postures(
            np.concatenate(some), fit_projection(some), settings.postures, softness=1.0
        )
        self._windows = AllWindows(features, lengths, self._postures)
        self._labels, self._grades = grade_windows(features, lengths, gestures)
        self._subjects = [stream.subject for stream in streams]
        self._sizes = [len(times_s) * len(lengths) for times_s in features.times_s]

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
