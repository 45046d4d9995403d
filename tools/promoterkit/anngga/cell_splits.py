"""Gives every cell of a signal its split."""

import logging

import numpy as np
from numpy.typing import NDArray

from promoterkit.anngga.assembly_check import AnnotatedTrack
from promoterkit.anngga.signal import cell_middles
from promoterkit.errors import DataError
from promoterkit.formats.contig_names import canonical
from promoterkit.formats.sequence_dataset import SPLITS
from promoterkit.formats.sites import Sites
from promoterkit.sequence.splitting import SplitPlan, SplitRule

log = logging.getLogger(__name__)

Splits = NDArray[np.uint8]
UNUSED = len(SPLITS)


def split_cells(contigs: list[AnnotatedTrack], spacing: int, probes: int, rule: SplitRule) -> list[Splits]:
    """Cells near a border between splits are `UNUSED`, so that no two splits' vectors share a value."""
    known = {canonical(track.name) for track, _, _ in contigs}
    for option, regions in (("--test-regions", rule.test_regions), ("--validation-regions", rule.validation_regions)):
        if regions and not any(canonical(region.contig) in known for region in regions):
            raise DataError(f"{option}: {regions[0].contig!r} has no signal with TSSs; name a contig that has")
    every_tss = Sites.from_rows((track.name, *row[1:]) for track, tss, _ in contigs for row in tss.rows())
    plan = SplitPlan.balancing(every_tss, rule)
    log.info(f"Holding out {plan.description}")
    splits, margin = [], probes // 2 + 1
    for track, _, _ in contigs:
        split = plan.on_contig(track.name, cell_middles(np.arange(len(track.values)), spacing))
        for border in np.flatnonzero(split[1:] != split[:-1]) + 1:
            split[max(0, border - margin) : border + margin] = UNUSED
        splits.append(split)
    return splits
