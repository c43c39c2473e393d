"""Fit the key postures, the encoder, the ELM and the SVM to augmented streams."""

from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np

from kinesic.models.classifiers.svm import fit_window_svm
from kinesic.models.model import Metadata, Model
from kinesic.models.progress import Progress, silent
from kinesic.models.scoring.batch import AllWindows
from kinesic.models.training.augment.streams import Augmentation
from kinesic.models.training.elm_fitter import ElmFitter
from kinesic.models.training.grades import GOOD_GRADE, grade_beginnings, grade_windows
from kinesic.models.training.known_movements import KnownMovements
from kinesic.models.training.lengths import plan_windows
from kinesic.models.training.phase_fitter import fit_phases
from kinesic.models.training.settings import TrainingSettings
from kinesic.models.training.stream_features import with_features
from kinesic.models.training.taught_fitter import TaughtFitter
from kinesic.sensors.motion import Motion


class Material:
    """Some unbroken takes, augmented, encoded and graded once, to fit any number of models to.

    With `known` movements, their key postures, encoder and embedding are used as they are.
    """

    def __init__(
        self,
        takes: Sequence[Motion],
        name: str,
        settings: TrainingSettings,
        progress: Progress = silent,
        known: KnownMovements | None = None,
    ) -> None:
        progress("Varying the takes", 0.0)
        recorded = takes if known else ()
        motions = chain(recorded, Augmentation(takes, settings).streams())
        postures = known.source.postures if known else settings.postures
        streams, self._postures = with_features(motions, postures, settings.seed)
        lengths, gestures = plan_windows(
            [x for s in streams for x in s.labels], settings, bool(known)
        )
        self._encoder = known.source.encoder if known else None
        if settings.encoder:
            from kinesic.models.training.encoder_fitter import fit_encoder

            self._encoder = fit_encoder(
                streams, gestures, settings.encoder, settings.seed, progress
            )
        self._metadata = Metadata(
            name=name,
            gestures=gestures,
            window_frames=lengths,
            svm_share=settings.svm_share,
            features=settings.features,
            dilations=self._encoder.dilations if self._encoder else (),
            embedded=bool(known),
        )
        harmonics, votes = [s.harmonics for s in streams], [s.votes for s in streams]
        self._windows = AllWindows(harmonics, votes, self._metadata, self._encoder)
        grades = [
            grade_windows(s.labels, s.times_s, self._metadata, settings.by_ending) for s in streams
        ]
        self._grades = np.concatenate(grades)
        self._subjects, self._sizes = [s.subject for s in streams], [len(own) for own in grades]
        self._streams, self._taught = streams, None
        if known:
            beginnings = [grade_beginnings(s.labels, s.times_s, self._metadata) for s in streams]
            outputs = np.column_stack([self._grades, np.concatenate(beginnings)])
            unvaried = np.repeat(np.arange(len(streams)) < len(recorded), self._sizes)
            self._taught = TaughtFitter(self._windows, outputs, unvaried, known)

    def fit(
        self, settings: TrainingSettings, without: Collection[str] = (), progress: Progress = silent
    ) -> Model:
        """An uncalibrated model whose ELM and SVM have seen none of the subjects in `without`."""
        left_out = np.repeat([subject in without for subject in self._subjects], self._sizes)
        progress("Fitting the ELM", 0.0)
        if self._taught:
            return Model(
                self._metadata, self._postures, self._encoder, self._taught.fit(left_out), None
            )
        fitter = ElmFitter(self._windows, self._grades, left_out, settings)
        chosen = fitter.first_sample()
        progress("Learning from its mistakes", 0.3)
        draft = fitter.fit(chosen[::3], settings.hidden // 3)
        chosen = np.concatenate([chosen, fitter.mistakes(draft)])
        elm = fitter.fit(chosen, settings.hidden)

        progress("Fitting the SVM", 0.8)
        grades = self._grades[chosen]
        clear = chosen[((grades >= GOOD_GRADE) | (grades == 0)).all(axis=1)]
        clear = np.random.default_rng(settings.seed).permutation(clear)[: settings.windows // 5]
        # Harmonics are too many for the SVM to add anything to the ELM. An encoder's output is not.
        means = self._windows.means(clear) if self._encoder else None
        svm = fit_window_svm(self._windows.histograms(clear), means, self._grades[clear] > 0)
        return Model(self._metadata, self._postures, self._encoder, elm, svm)

    def with_phases(self, model: Model, steps: int) -> Model:
        if not (counted := [g.name for g in model.gestures if g.kind == "counted"]):
            return model
        return model.with_phases(counted, fit_phases(self._streams, counted, self._encoder, steps))
