"""Calls TSSs in a signal."""

import numpy as np
from numpy.typing import NDArray

from promoterkit.anngga.network import promoter_score
from promoterkit.anngga.scoring import batched_outputs
from promoterkit.anngga.signal import Positions, SignalFiles, cell_middles, cut_vectors, too_sparse
from promoterkit.errors import DataError
from promoterkit.formats.contig_names import canonical
from promoterkit.formats.regions import Region, spans_on
from promoterkit.formats.scan_piece import HIT, ScanPiece
from promoterkit.formats.signal_dataset import Vectors
from promoterkit.formats.signal_model import SignalModel
from promoterkit.inference.peaks import local_maxima
from promoterkit.resources import ordered_map
from promoterkit.stats.calibration import sigmoid

TOLERANCE = 100
CALL_SPACING = 200
BATCH = 16_384
LARGEST_LOGIT = 14
LOWEST_IN_TRACK = 0.01
STRANDS = (1, -1)


def scan_signal(
    model: SignalModel, files: SignalFiles, threshold: float, regions: list[Region], with_track: bool, threads: int
) -> ScanPiece:
    """The whole signal sets the scale, whatever the regions."""
    spacing, calibration = model.probe_spacing, model.info["scan"]["calibration"]
    tracks = list(files.load(spacing).values())
    if absent := {canonical(region.contig) for region in regions} - {canonical(track.name) for track in tracks}:
        raise DataError(f"{files.replicates[0]}: has no contig {min(absent)!r}; correct --regions")
    hits, along, scanned = [np.empty(0, HIT)], [np.empty(0, HIT)], False

    def rows(
        number: int, positions: Positions, strands: NDArray[np.int8], logits: Vectors, floor: float
    ) -> NDArray[np.void]:
        scores = np.round(1000 * probability(logits, calibration))
        found = np.rec.fromarrays([np.full(len(scores), number), positions, strands, scores], HIT)
        return found[scores / 1000 >= floor]

    for number, track in enumerate(tracks):
        if regions and not spans_on(regions, track.name):
            continue
        logits = placer_logits(model.placer, model.sizes, track.values, spacing, threads)
        scanned = scanned or bool(np.isfinite(logits).any())
        positions, strands, tops = peaks_of(logits, spacing)
        hits.append(rows(number, np.minimum(positions, track.end - 1), strands, tops, threshold))
        if with_track:
            middles = np.tile(cell_middles(np.arange(len(track.values)), spacing), len(STRANDS))
            along.append(rows(number, middles, np.repeat(STRANDS, len(track.values)), logits.ravel(), LOWEST_IN_TRACK))
    if not scanned:
        raise too_sparse(files.replicates[0])
    lengths = {track.name: track.stated_length or track.end for track in tracks}
    return ScanPiece(lengths, np.concatenate(hits), np.concatenate(along))


def placer_logits(weights: Vectors, sizes: list[int], values: Vectors, spacing: int, threads: int) -> Vectors:
    """`[strand, cell]`, plus first; minus infinity where too little signal is known."""

    def of_batch(first: int) -> Vectors:
        cells = np.arange(first, min(first + BATCH, len(values)))
        vectors, usable = cut_vectors(values, cell_middles(cells, spacing), spacing, sizes[0])
        logits = np.full((len(STRANDS), len(cells)), -np.inf, np.float32)
        for row, strand in enumerate(STRANDS):
            scores = promoter_score(batched_outputs(weights, sizes, vectors[usable, ::strand])).clip(1e-6, 1 - 1e-6)
            logits[row, usable] = np.log(scores / (1 - scores))
        return logits

    return np.concatenate(list(ordered_map(of_batch, range(0, len(values), BATCH), threads)), axis=1)


def peaks_of(logits: Vectors, spacing: int) -> tuple[Positions, NDArray[np.int8], Vectors]:
    """Each peak's position in bp, strand and logit. A parabola through three cells places it between them."""
    reach = -(-CALL_SPACING // spacing)
    plus, minus = (local_maxima(track, reach, -LARGEST_LOGIT) for track in logits)
    row, cell = np.repeat([0, 1], [len(plus), len(minus)]), np.concatenate([plus, minus])
    padded = np.pad(logits, ((0, 0), (1, 1)), constant_values=-np.inf)
    left, top, right = (padded[row, cell + step] for step in range(3))
    with np.errstate(invalid="ignore"):
        shift = np.nan_to_num((left - right) / (2 * (left - 2 * top + right)))
    positions = cell_middles(cell, spacing) + np.trunc(shift * (spacing - 1)).astype(np.int64)
    return positions, np.array(STRANDS, np.int8)[row], top


def probability(logits: Vectors, calibration: list[float]) -> NDArray[np.float64]:
    slope, intercept = calibration
    return sigmoid(slope * logits.astype(float) + intercept)
