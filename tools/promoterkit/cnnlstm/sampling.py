"""Draws each epoch's examples afresh: shifted promoters, each paired with a negative."""

from dataclasses import dataclass, field

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator
from numpy.typing import NDArray

from promoterkit.cnnlstm.augmentation import add_noise, recombined
from promoterkit.cnnlstm.mining import Loci, Territory
from promoterkit.cnnlstm.readings import Readings, draw_readings
from promoterkit.cnnlstm.settings import Settings
from promoterkit.formats.bases import Bases, N
from promoterkit.formats.sequence_dataset import FLANK, SequenceDataset
from promoterkit.formats.sequence_model import Network
from promoterkit.sequence.synthetic import is_synthetic, scramble
from promoterkit.sequence.windows import cut_windows
from promoterkit.stats.metrics import Labels

Examples = tuple[Bases, Labels]
Rows = NDArray[np.int64]

FARTHEST_MISPLACEMENT = 64
PLACER_MUTATION = 0.08
RANDOM_SHARE = 0.4  # of the negatives that are not mined


@dataclass
class Sampler:
    """One split of a dataset. `mined` holds false calls in `territory`."""

    dataset: SequenceDataset
    split: int
    territory: Territory | None = None
    mined: list[Loci] = field(default_factory=list)

    def __post_init__(self) -> None:
        here = self.dataset.split == self.split
        self.promoters, self.negatives = (
            np.flatnonzero(here & self.dataset.labels),
            np.flatnonzero(here & ~self.dataset.labels),
        )

    def fixed(self, rng: Generator) -> Examples:
        """The split as it stands, shuffled."""
        rows = rng.permutation(np.append(self.promoters, self.negatives))
        return self.dataset.windows[rows], self.dataset.labels[rows]

    def pairs(self, network: Network, count: int, rng: Generator, settings: Settings) -> Examples:
        shifts = rng.integers(-settings.shift, settings.shift + 1, count)
        promoters = self._promoter_windows(network, _evenly(self.promoters, count, rng), shifts)
        promoters = recombined(promoters, network.tss_offset, settings, rng)
        mined = round(count * settings.mined_share) if sum(len(loci.position) for loci in self.mined) else 0
        random = round((count - mined) * RANDOM_SHARE) if self.territory else 0
        listed = count - mined - random
        parts = [self._listed_negatives(network, shifts[:listed], settings, rng)]
        if self.territory:
            pool = Loci.joined(self.mined)
            picks = _evenly(np.arange(len(pool.position)), mined, rng)
            loci = Loci.joined(
                [Loci(pool.position[picks], pool.strand[picks]), self.territory.random_loci(random, rng)]
            )
            places = loci.position + shifts[listed:]
            parts.append(cut_windows(self.territory.bases, places, loci.strand, network.tss_offset, network.length))
        return _paired(promoters, np.concatenate(parts), rng, settings.mutation, settings.masking)

    def readings(self, network: Network, count: int, rng: Generator) -> Readings:
        return draw_readings(self.dataset.windows[_evenly(self.promoters, count, rng)], network.layers[0], rng)

    def misplaced_pairs(self, network: Network, count: int, rng: Generator) -> Examples:
        """For the placer: each promoter at its TSS, and at another base nearby."""
        rows = _evenly(self.promoters, count, rng)
        shifts = rng.integers(1, FARTHEST_MISPLACEMENT + 1, count) * rng.choice([-1, 1], count)
        return _paired(
            self._promoter_windows(network, rows, 0 * shifts),
            self._promoter_windows(network, rows, shifts),
            rng,
            PLACER_MUTATION,
        )

    def _promoter_windows(self, network: Network, rows: Rows, shifts: Rows) -> Bases:
        offset = self.dataset.info["tss_offset"]
        if self.dataset.context is None:
            return _recut(self.dataset.windows[rows], offset + shifts, network)
        return _recut(self.dataset.context[rows], FLANK + offset + shifts, network)

    def _listed_negatives(self, network: Network, shifts: Rows, settings: Settings, rng: Generator) -> Bases:
        """The dataset's own negatives. Scrambled ones are made anew, so that they cannot be learned by heart."""
        rows = _evenly(self.negatives, len(shifts), rng)
        windows, offset = self.dataset.windows[rows], self.dataset.info["tss_offset"]
        for number, kind in enumerate(self.dataset.info["kinds"]):
            if is_synthetic(kind) and (chosen := self.dataset.kind[rows] == number).any():
                parents = self.dataset.windows[_evenly(self.promoters, chosen.sum(), rng)]
                windows[chosen] = scramble(recombined(parents, offset, settings, rng), kind, rng)
        return _recut(windows, offset + shifts, network)


def _evenly(rows: Rows, count: int, rng: Generator) -> Rows:
    return rng.permutation(np.resize(rng.permutation(rows), count))


def _recut(rows: Bases, tss_at: Rows, network: Network) -> Bases:
    starts = tss_at - network.tss_offset
    before, after = max(0, -starts.min(initial=0)), max(0, starts.max(initial=0) + network.length - rows.shape[1])
    padded = np.pad(rows, ((0, 0), (before, after)), constant_values=N)
    return sliding_window_view(padded, network.length, axis=1)[np.arange(len(rows)), starts + before]


def _paired(promoters: Bases, negatives: Bases, rng: Generator, mutation: float, masking: float = 0) -> Examples:
    """What is unknown in one of a pair is hidden in the other too, so that Ns say nothing about the class."""
    pairs = np.stack([promoters, negatives], axis=1)
    hidden = (pairs.max(1, keepdims=True) == N) * np.uint8(N)
    add_noise(pairs, mutation, masking, rng)
    pairs = np.maximum(pairs, hidden)[rng.permutation(len(pairs))]
    return pairs.reshape(-1, pairs.shape[2]), np.tile([True, False], len(pairs))
