"""Which probe offsets a model's scores rest on."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from promoterkit.anngga.grid import Track
from promoterkit.anngga.scoring import score_vectors
from promoterkit.anngga.signal import Positions, SignalFiles, cut_vectors, probe_positions, read_sites
from promoterkit.errors import DataError
from promoterkit.formats.contig_names import canonical
from promoterkit.formats.signal_dataset import Vectors
from promoterkit.formats.signal_model import SignalModel

MOST_VECTORS = 10_000
DRAWS = 20_000


def offset_importance(
    model: SignalModel, files: SignalFiles, sites_path: Path | None
) -> tuple[Positions, NDArray[np.float64]]:
    """Each offset in bp, and the mean absolute change of the score when its value is swapped for one from elsewhere.

    Taken at the sites, read 5' to 3' where they have a strand, or else at an even sample of all probes.
    """
    spacing, probes = model.probe_spacing, model.sizes[0]
    tracks = files.load(spacing)

    def vectors_at(track: Track, positions: Positions, minus: NDArray[np.bool_] | None = None) -> Vectors:
        vectors, usable = cut_vectors(track.values, positions, spacing, probes)
        if minus is not None and model.info["mirrored"]:
            vectors[minus] = vectors[minus, ::-1]
        return vectors[usable]

    step = 1 + sum(len(probe_positions(track, spacing)) for track in tracks.values()) // MOST_VECTORS
    vectors = anywhere = np.concatenate([vectors_at(t, probe_positions(t, spacing)[::step]) for t in tracks.values()])
    if sites_path:
        sites = read_sites(sites_path, files.replicates[0], tracks)
        sites = sites[:: 1 + len(sites) // MOST_VECTORS]
        parts = [
            vectors_at(tracks[canonical(contig)], sites.position[rows], sites.strand[rows] < 0)
            for contig, rows in sites.rows_by_contig().items()
            if canonical(contig) in tracks
        ]
        vectors = np.concatenate([anywhere[:0], *parts])
    if not len(vectors) or not len(anywhere):
        raise DataError(f"{sites_path or files.replicates[0]}: no place has enough signal around it; give other ones")
    vectors = np.tile(vectors, (max(1, DRAWS // len(vectors)), 1))
    # Fixed, as the draws are only a way to integrate over the signal's values.
    donors = anywhere[np.random.default_rng(0).integers(len(anywhere), size=len(vectors))]
    before, importance = score_vectors(model, vectors), np.empty(probes)
    for column in range(probes):
        swapped = np.where(np.arange(probes) == column, donors, vectors)
        importance[column] = np.abs(score_vectors(model, swapped) - before).mean()
    return (np.arange(probes) - probes // 2) * spacing, importance
