"""Chooses the probes of a dataset: as many in promoters as elsewhere, in each split."""

import logging
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from promoterkit.anngga import paper_promoters
from promoterkit.anngga.annotated_signal import SignalAnnotation
from promoterkit.anngga.assembly_check import AnnotatedTrack
from promoterkit.anngga.cell_splits import UNUSED, Splits
from promoterkit.anngga.signal import Positions, cut_vectors
from promoterkit.errors import DataError
from promoterkit.formats.sequence_dataset import SPLITS, TEST, TRAIN, VALIDATION
from promoterkit.formats.sites import Sites
from promoterkit.sequence.splitting import SplitRule
from promoterkit.sequence.windows import window_starts

log = logging.getLogger(__name__)

FEWEST_GENES = 3
BATCH = 50_000
PAPER_TRAINING_SHARE = 0.6
PROBE = np.dtype([("contig", np.int32), ("position", np.int64), ("label", bool), ("split", np.uint8)])

Probes = NDArray[np.void]


@dataclass(frozen=True)
class Design:
    preset: str
    probes: int
    spacing: int
    most_vectors: int
    rule: SplitRule


def sample_probes(
    contigs: list[AnnotatedTrack],
    splits: list[Splits],
    promoters: list[Sites],
    avoided: list[Sites],
    window: tuple[int, int],
    design: Design,
    random: np.random.Generator,
) -> Probes:
    """In genome order. Each split has as many probes inside `promoters` as outside the `avoided` regions."""
    most = design.most_vectors // 2
    found = []
    cells_of = np.sum([np.bincount(split, minlength=UNUSED + 1) for split in splits], axis=0)
    for number, ((track, _, _), split) in enumerate(zip(contigs, splits, strict=True)):
        # Anywhere in its cell, as the places that are scored later will be.
        positions = np.arange(len(split)) * design.spacing + random.integers(design.spacing, size=len(split))
        label, excluded = (_inside(positions, sites[number], window) for sites in (promoters, avoided))
        thinned = random.random(len(split)) < 2 * most / cells_of[split]
        rows = np.flatnonzero((split != UNUSED) & (label | (thinned & ~excluded)))
        for some in np.array_split(rows, 1 + len(rows) // BATCH):
            some = some[cut_vectors(track.values, positions[some], design.spacing, design.probes)[1]]
            columns = [np.full(len(some), number), positions[some], label[some], split[some]]
            found.append(np.rec.fromarrays(columns, PROBE))
    probes = np.concatenate(found)
    classes = [
        [np.flatnonzero((probes["split"] == split) & (probes["label"] == label)) for label in (True, False)]
        for split in range(len(SPLITS))
    ]
    counts = np.array([min(map(len, both)) for both in classes])
    counts = counts * most // counts.sum() if counts.sum() > most else counts
    kept = [random.choice(rows, n, replace=False) for both, n in zip(classes, counts, strict=True) for rows in both]
    return probes[np.sort(np.concatenate(kept))]


def _inside(positions: Positions, sites: Sites, window: tuple[int, int]) -> NDArray[np.bool_]:
    """Whether each position lies in the window around any site, read along that site's strand."""
    length = window[1] - window[0] + 1
    starts = np.sort(window_starts(sites.position, sites.strand, -window[0], length))
    return np.searchsorted(starts, positions, "right") > np.searchsorted(starts + length, positions, "right")


def paper_probes(
    annotation: SignalAnnotation,
    contigs: list[AnnotatedTrack],
    splits: list[Splits],
    design: Design,
    random: np.random.Generator,
) -> Probes:
    """The paper's genes, split 60:40 by vector. Other such genes, in the test part of the genome, make the test."""
    codons = annotation.annotation.start_codons
    every, boxed = (
        annotation.sites_on([each.track for each in contigs], sites) for sites in (codons, codons[annotation.tata])
    )
    genes: dict[bool, list[tuple[int, int]]] = {False: [], True: []}
    for number, (sites, split) in enumerate(zip(boxed, splits, strict=True)):
        for row in np.unique(sites.position, return_index=True)[1]:
            if (cell := sites.position[row] // design.spacing) < len(split) and split[cell] != UNUSED:
                genes[bool(split[cell] == TEST)].append((number, row))
    if len(genes[False]) < FEWEST_GENES:
        raise DataError(
            f"{annotation.path}: only {len(genes[False])} genes outside the test part have a TATA box 17 to 25 bp "
            "before their start codon; give a GFF3 or GTF with more CDS rows, or leave out --preset paper"
        )
    chosen = [
        random.permutation(np.reshape(group, (-1, 2)).astype(int))[: paper_promoters.GENES] for group in genes.values()
    ]
    log.info(f"Genes with the paper's TATA box: {len(chosen[0])} to train and validate, {len(chosen[1])} to test")
    picks = np.concatenate(chosen)
    promoters = [sites[picks[picks[:, 0] == number, 1]] for number, sites in enumerate(boxed)]
    pooled = [np.where(split == VALIDATION, TRAIN, split).astype(np.uint8) for split in splits]
    probes = sample_probes(contigs, pooled, promoters, every, paper_promoters.REGION, design, random)
    for label in (True, False):
        rows = random.permutation(np.flatnonzero((probes["split"] == TRAIN) & (probes["label"] == label)))
        probes["split"][rows[round(PAPER_TRAINING_SHARE * len(rows)) :]] = VALIDATION
    return probes
