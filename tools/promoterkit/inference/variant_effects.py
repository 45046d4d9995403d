"""Finds the promoter that each edit bears on, and scores its window with each allele.

Scoring every window that holds a variant would take 1,200 passes of the CNN-LSTM. Here the scan's screen and placer
pick the likeliest TSS, and a second one only where a promoter is plausible.
"""

import logging
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from promoterkit.formats.bases import Bases, N
from promoterkit.formats.sequence_model import SequenceModel
from promoterkit.inference.runtime import Logits, Runner
from promoterkit.inference.screening import SMOOTHING_STEPS
from promoterkit.inference.variant_edits import LONGEST_ALLELE, Edit, Haplotypes, Places
from promoterkit.inference.variant_ledger import Effect
from promoterkit.sequence.windows import mostly_known
from promoterkit.stats.calibration import sigmoid

log = logging.getLogger(__name__)

# Edits are scored in groups of like size. An edit's group depends on itself alone, and so does its result.
GROUP_SIZES = (4, 32, 256, LONGEST_ALLELE)
# Chosen on Arabidopsis chr1 between 12 and 20 Mb.
MOST_SITES, SITE_SPACING, PLAUSIBLE_BELOW_GATE = 2, 8, 1.0
SCREEN_WEIGHT, CHANGE_WEIGHT = 2.0, 2.0
UNSCORED = Effect(reason="too_many_n")


class EffectFinder:
    def __init__(self, model: SequenceModel) -> None:
        self._window = Runner(model.window)
        self._screen_and_placer, self._plausible, self._scale = None, -np.inf, (1.0, 0.0)
        if scan := model.info.get("scan"):
            self._screen_and_placer = Runner(model.networks["screen"]), Runner(model.networks["placer"])
            self._plausible, self._scale = scan["gate"] - PLAUSIBLE_BELOW_GATE, scan["screen_scale"]
        else:
            log.warning("This model cannot scan, so every window is tried: slow, and with more false promoters")
        self._upstream, self._length = model.window.tss_offset, model.window.length
        self._flank = self._length + max(net.length for name, net in model.networks.items() if name != "context")

    def effects(self, contig: Bases, edits: Sequence[Edit]) -> list[Effect]:
        groups = np.searchsorted(GROUP_SIZES, [max(edit.end - edit.start, len(edit.inserted)) for edit in edits])
        effects = [UNSCORED] * len(edits)
        for group in np.unique(groups).tolist():
            members = np.flatnonzero(groups == group).tolist()
            haplotypes = Haplotypes(contig, [edits[member] for member in members], self._flank, GROUP_SIZES[group])
            for row, effect in self._site_effects(haplotypes, GROUP_SIZES[group]):
                if effect.impact > effects[member := members[row // 2]].impact:
                    effects[member] = effect
        return effects

    def _site_effects(self, haplotypes: Haplotypes, longest: int) -> Iterator[tuple[int, Effect]]:
        places = np.arange(self._length + longest - 1) + self._flank + self._upstream + 1 - self._length
        heights, merits = self._rate(haplotypes.bases, places)
        merits += CHANGE_WEIGHT * _advantage(merits, haplotypes, places)
        merits[~self._possible_tss(haplotypes, places)] = -np.inf
        alleles, rows, columns = _best_sites(merits, heights >= self._plausible)
        found, other = places[columns], haplotypes.in_other_allele(alleles, rows, places[columns])
        tss = np.where(alleles == 0, [found, other], [other, found])
        windows = sliding_window_view(haplotypes.bases, self._length, axis=2)[[[0], [1]], rows, tss - self._upstream]
        ref, alt = self._window(windows.reshape(-1, self._length)).reshape(2, -1).astype(float)
        impact = np.abs(alt - ref) * sigmoid(heights[alleles, rows, columns] * self._scale[0] + self._scale[1])
        known = mostly_known(windows).all(0)
        values = ref, alt, haplotypes.in_genome(rows, tss[0]), haplotypes.strands[rows], impact
        return zip(rows[known].tolist(), map(Effect, *(each[known].tolist() for each in values)), strict=True)

    def _rate(self, bases: Bases, places: Places) -> tuple[Logits, Logits]:
        """For each allele, row and place: how like a promoter its surroundings are, and how like a TSS the base is."""
        rows, shape = bases.reshape(-1, bases.shape[2]), (*bases.shape[:2], len(places))
        if not self._screen_and_placer:
            windows = sliding_window_view(rows, self._length, axis=1)
            heights = np.array([self._window(row[places - self._upstream]) for row in windows]).reshape(shape)
            return heights, heights.copy()
        screen, placer = self._screen_and_placer
        steps = np.pad(_slide(screen, rows, places), ((0, 0), (SMOOTHING_STEPS, SMOOTHING_STEPS)), mode="edge")
        smoothed = sliding_window_view(steps, 2 * SMOOTHING_STEPS + 1, axis=1).mean(2)
        stride = screen.network.stride
        heights = smoothed.take((np.arange(len(places)) + stride // 2) // stride, axis=1, mode="clip")
        return heights.reshape(shape), (SCREEN_WEIGHT * heights + _slide(placer, rows, places)).reshape(shape)

    def _possible_tss(self, haplotypes: Haplotypes, places: Places) -> NDArray[np.bool_]:
        """For each allele, row and place: whether the window of a TSS there holds the edit and can be scored."""
        allowed = places < (self._flank + self._upstream + haplotypes.sizes)[..., None]
        for allele, row in np.argwhere(haplotypes.bases.max(2) == N):
            windows = sliding_window_view(haplotypes.bases[allele, row], self._length)[places - self._upstream]
            allowed[allele, row] &= mostly_known(windows) & (windows[:, self._upstream] != N)
        return allowed


def _slide(runner: Runner, rows: Bases, places: Places) -> Logits:
    before = runner.network.tss_offset
    return runner.slide(rows[:, places[0] - before : places[-1] - before + runner.network.length])


def _advantage(merits: Logits, haplotypes: Haplotypes, places: Places) -> Logits:
    """How much better each site is than with the other allele. Of a promoter's TSSs, this marks the one affected."""
    alleles, rows = np.arange(2)[:, None, None], np.arange(merits.shape[1])[:, None]
    columns = np.minimum(haplotypes.in_other_allele(alleles, rows, places) - places[0], len(places) - 1)
    return np.maximum(merits - np.take_along_axis(merits[::-1], columns, axis=2), 0)


def _best_sites(merits: Logits, plausible: NDArray[np.bool_]) -> Places:
    """The alleles, rows and columns of each edit's best site, and of its next best while they are plausible."""
    _, count, width = merits.shape
    sites, edits = [], np.arange(count // 2)
    left = merits.max(0)
    for rank in range(MOST_SITES):
        strands, columns = np.divmod(left.reshape(-1, 2 * width)[edits].argmax(1), width)
        rows = 2 * edits + strands
        alleles = merits[:, rows, columns].argmax(0)
        going = (left[rows, columns] > -np.inf) & (plausible[alleles, rows, columns] | (rank == 0))
        sites.append(np.stack([alleles, rows, columns])[:, going])
        near = np.clip(columns[:, None] + np.arange(-SITE_SPACING, SITE_SPACING + 1), 0, width - 1)
        left[rows[:, None], near] = -np.inf
        edits = edits[going]
    return np.concatenate(sites, axis=1)
