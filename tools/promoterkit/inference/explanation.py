"""What a sequence model's scores for a set of promoters rest on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from promoterkit.errors import UsageError
from promoterkit.formats.bases import Bases
from promoterkit.formats.sequence_model import SequenceModel
from promoterkit.inference.aligned_windows import AlignedWindows
from promoterkit.inference.core_motifs import Matches, Motif, best_matches, core_motifs
from promoterkit.inference.mutations import knockout_logits, substitution_logits
from promoterkit.inference.runtime import Logits
from promoterkit.inference.window_scores import WindowScorer
from promoterkit.stats.calibration import sigmoid

Scale = Literal["log-odds", "score"]
MOST_MUTATED_BASES = 20_000_000


def on_scale(logits: Logits, scale: Scale) -> Logits:
    with np.errstate(invalid="ignore"):
        return logits if scale == "log-odds" else sigmoid(logits).astype(np.float32)


@dataclass
class MotifEffects:
    motif: Motif
    matches: Matches
    logits: Logits
    logits_without: Logits

    def change(self, scale: Scale) -> Logits:
        return on_scale(self.logits_without, scale) - on_scale(self.logits, scale)


class Explanation:
    """`positions` are those that are mutated, counted from the TSS; `span` has their places in the window."""

    def __init__(
        self, model: SequenceModel, promoters: AlignedWindows, start: int, end: int, scale: Scale, threads: int
    ) -> None:
        self.promoters, self.scale, self.tss_offset = promoters, scale, model.window.tss_offset
        self.span = range(max(0, self.tss_offset + start), min(model.window.length, self.tss_offset + end + 1))
        if not self.span:
            raise UsageError(f"--start {start} --end {end} holds no base of the model's window, {model.window.span}")
        if len(self.span) * len(promoters.ids) > MOST_MUTATED_BASES:
            raise UsageError(
                f"more than {MOST_MUTATED_BASES:,} bases to mutate; give fewer promoters or a shorter range"
            )
        self.positions = np.array(self.span) - self.tss_offset
        self.threshold: float = model.info["thresholds"]["window"]
        self._model, self._threads, self._scorer = model, threads, WindowScorer(model, threads)
        self.logits = self._scorer.logits(promoters.windows)

    @property
    def bases(self) -> Bases:
        return self.promoters.windows[:, self.span.start : self.span.stop]

    @cached_property
    def mutant_logits(self) -> Logits:
        return substitution_logits(self._model.window, self.promoters.windows, self.span, self._threads)

    def change(self, scale: Scale) -> Logits:
        """`[promoter, position, new base]`: the mutant less the original. NaN where nothing is changed."""
        return on_scale(self.mutant_logits, scale) - on_scale(self.logits, scale)[:, None, None]

    @cached_property
    def changed(self) -> NDArray[np.int64]:
        """`[position, new base]`: in how many promoters that is a change."""
        return np.isfinite(self.mutant_logits).sum(0)

    def mean_change(self, scale: Scale) -> NDArray[np.float64]:
        return np.nansum(self.change(scale), 0, np.float64) / np.where(self.changed, self.changed, np.nan)

    @cached_property
    def importance(self) -> Logits:
        """`[promoter, position]`: the mean drop over a base's three substitutions; 0 at an N."""
        return np.nansum(self.change(self.scale), 2) / np.float32(-3)

    @cached_property
    def motifs(self) -> list[MotifEffects]:
        effects, windows = [], self.promoters.windows
        for motif in core_motifs(self._model.info.get("organism") or ""):
            matches = best_matches(motif, windows, self.tss_offset)
            without = knockout_logits(self._scorer, windows[matches.row], matches.start, len(motif.core))
            effects.append(MotifEffects(motif, matches, self.logits[matches.row], without))
        return effects
