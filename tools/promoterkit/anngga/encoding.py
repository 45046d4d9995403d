"""Makes a dataset from a signal and its annotation."""

import hashlib
import logging
from itertools import pairwise
from pathlib import Path

import numpy as np

from promoterkit.anngga import paper_promoters
from promoterkit.anngga.annotated_signal import SignalAnnotation
from promoterkit.anngga.assembly_check import AnnotatedTrack
from promoterkit.anngga.cell_splits import UNUSED, Splits, split_cells
from promoterkit.anngga.probe_sampling import Design, paper_probes, sample_probes
from promoterkit.anngga.signal import SignalFiles, cut_vectors
from promoterkit.errors import DataError, UsageError
from promoterkit.formats.contig_names import canonical
from promoterkit.formats.files import sha256
from promoterkit.formats.sequence_dataset import SPLITS, TRAIN, VALIDATION
from promoterkit.formats.signal_dataset import SignalDataset, Stretches

log = logging.getLogger(__name__)

FEWEST_TSS = 20
REGION = (-249, 50)
STRETCH_CELLS, MOST_STRETCH_CELLS = 4000, 1_000_000
ENOUGH_TSS = 100
PROFILE_REACH, MOST_FOR_PROFILE = 1000, 20_000


def encode_signal(files: SignalFiles, tss: Path, design: Design, organism: str, trust_assembly: bool) -> SignalDataset:
    if design.probes % 2 == 0:
        raise UsageError("--probes must be odd, so that one probe is in the middle")
    if design.preset == "paper" and not files.genome:
        raise UsageError("--preset paper looks for TATA boxes, so it needs --genome")
    annotation = SignalAnnotation(tss, files.genome, trust_assembly)
    tracks = files.load(design.spacing)
    contigs = annotation.join(files.replicates[0], tracks, design.spacing)
    if (count := sum(len(each.tss) for each in contigs)) < FEWEST_TSS:
        raise DataError(f"{tss}: only {count} TSSs lie on the signal; an ANN-GA needs at least {FEWEST_TSS}")
    splits = split_cells(contigs, design.spacing, design.probes, design.rule)
    random = np.random.default_rng(design.rule.seed)
    if design.preset == "paper":
        probes = paper_probes(annotation, contigs, splits, design, random)
    else:
        every = [each.tss for each in contigs]
        probes = sample_probes(contigs, splits, every, every, REGION, design, random)
    for split in (TRAIN, VALIDATION):
        if not np.any(probes["split"] == split):
            raise DataError(
                f"{files.replicates[0]}: the {SPLITS[split]} part has no promoter with signal around it, or nothing "
                "else; give more signal or TSSs, or other --test-regions and --validation-regions"
            )
    log.info(
        "Vectors, half of them promoters: "
        + ", ".join(f"{np.sum(probes['split'] == n):,} {name}" for n, name in enumerate(SPLITS))
    )

    vectors = np.empty((len(probes), design.probes), np.float32)
    for rows in np.split(np.arange(len(probes)), np.flatnonzero(np.diff(probes["contig"])) + 1):
        values = contigs[probes["contig"][rows[0]]].track.values
        vectors[rows] = cut_vectors(values, probes["position"][rows], design.spacing, design.probes)[0]
    names = [canonical(each.track.name) for each in contigs]
    info = {
        "organism": organism,
        "preset": design.preset,
        "probes": design.probes,
        "probe_spacing": design.spacing,
        "promoter_region": paper_promoters.REGION if design.preset == "paper" else REGION,
        "tss_profile": _tss_profile(contigs, design.spacing),
        "contigs": {
            split: [name for name, cells in zip(names, splits, strict=True) if number in cells]
            for number, split in enumerate(SPLITS)
        },
        "split_sha256": _split_sha256(names, splits),
        "fold": design.rule.fold,
        "seed": design.rule.seed,
        "data": {
            "signal": list(map(sha256, files.replicates)),
            "control": list(map(sha256, files.controls)),
            "tss": sha256(tss),
        },
    }
    return SignalDataset(info, vectors, probes["label"], probes["split"], _stretches(contigs, splits, design, random))


def _tss_profile(contigs: list[AnnotatedTrack], spacing: int) -> dict[str, list[float]]:
    reach, step = PROFILE_REACH // spacing, 1 + sum(len(each.tss) for each in contigs) // MOST_FOR_PROFILE
    oriented = []
    for track, tss, _ in contigs:
        vectors, usable = cut_vectors(track.values, tss.position[::step], spacing, 2 * reach + 1)
        oriented.append(np.where(tss.strand[::step, None] < 0, vectors[:, ::-1], vectors)[usable])
    rows = np.concatenate(oriented)
    mean = rows.sum(axis=0, dtype=float) / max(1, len(rows))
    return {"offset": (np.arange(-reach, reach + 1) * spacing).tolist(), "mean": mean.round(4).tolist()}


def _split_sha256(names: list[str], splits: list[Splits]) -> str:
    """Of where each split begins, so that samples that end at different places agree."""
    changes = [np.flatnonzero(np.append(True, split[1:] != split[:-1])) for split in splits]
    outline = [(name, at.tolist(), split[at].tolist()) for name, at, split in zip(names, changes, splits, strict=True)]
    return hashlib.sha256(repr(outline).encode()).hexdigest()


def _stretches(
    contigs: list[AnnotatedTrack], splits: list[Splits], design: Design, random: np.random.Generator
) -> Stretches:
    """All of a small genome, and a random part of a large one, topped up if that holds too few TSSs."""
    pieces = []
    for contig, split in zip(contigs, splits, strict=True):
        cuts = np.union1d(np.flatnonzero(split[1:] != split[:-1]) + 1, np.arange(0, len(split), STRETCH_CELLS))
        pieces += [(contig, split[first], first, last) for first, last in pairwise([*cuts, len(split)])]
    cells, tss_count, offset, parts = [0] * len(SPLITS), [0] * len(SPLITS), 0, []
    for number in random.permutation(len(pieces)):
        (track, tss, _), part, first, last = pieces[number]
        within = tss[slice(*np.searchsorted(tss.position, [first * design.spacing, last * design.spacing]))]
        if part != UNUSED and (cells[part] < MOST_STRETCH_CELLS or (len(within) and tss_count[part] < ENOUGH_TSS)):
            cells[part] += last - first
            tss_count[part] += len(within)
            values = np.pad(track.values[first:last], (0, design.probes), constant_values=np.nan)
            positions = within.position + (offset - first) * design.spacing
            parts.append((values, np.full(len(values), part), positions, within.strand))
            offset += len(values)
    return Stretches(*map(np.concatenate, zip(*parts, strict=True)))
