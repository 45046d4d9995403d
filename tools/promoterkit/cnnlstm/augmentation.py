"""Changes to training windows that keep a network from learning its promoters by heart."""

import numpy as np
from numpy.random import Generator

from promoterkit.cnnlstm.settings import Settings
from promoterkit.formats.bases import Bases, N, reverse_complement

CORE_REACH = 49  # the TATA box and whatever else reads one way lie this close to the TSS


def recombined(promoters: Bases, tss_offset: int, settings: Settings, rng: Generator) -> Bases:
    """New promoters from old. Some end as the row before them does, and some have their upstream part turned round."""
    count, length = promoters.shape
    if settings.crossover:
        cuts = np.where(rng.random(count) < settings.crossover, rng.integers(0, length, count), length)
        promoters = np.where(np.arange(length) < cuts[:, None], promoters, np.roll(promoters, 1, axis=0))
    if settings.inversion:
        upstream, core = np.split(promoters, [max(0, tss_offset - CORE_REACH)], axis=1)
        turned = rng.random((count, 1)) < settings.inversion
        promoters = np.hstack([np.where(turned, reverse_complement(upstream), upstream), core])
    return promoters


def add_noise(windows: Bases, mutation: float, masking: float, rng: Generator) -> None:
    places = rng.integers(0, windows.size, round(mutation * windows.size))
    windows.ravel()[places] = rng.integers(0, 4, len(places), np.uint8)
    if masking:
        windows[rng.random(windows.shape, np.float32) < masking] = N
