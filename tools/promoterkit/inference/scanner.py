"""Scans a genome chunk by chunk, on several threads."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from isal.isal_zlib import crc32
from numpy.typing import NDArray

from promoterkit.errors import DataError
from promoterkit.formats.archive import Info
from promoterkit.formats.contig_names import canonical
from promoterkit.formats.genome import read_genome
from promoterkit.formats.regions import Region, spans_on
from promoterkit.formats.scan_piece import HIT, ScanPiece
from promoterkit.formats.sequence_model import SequenceModel
from promoterkit.inference.candidates import CandidateFinder, Evidence
from promoterkit.inference.chunking import CHUNK, Chunk, Stretch, chunks_of
from promoterkit.inference.screening import HALO, ScreenedStrand
from promoterkit.resources import ordered_map, progress_bar
from promoterkit.sequence.synthetic import is_synthetic
from promoterkit.stats.calibration import sigmoid

log = logging.getLogger(__name__)

FAINTEST_STEP = 10  # thousandths; leaving out the rest keeps a genome's track small
REGION_MARGIN = 5000  # a call outside a region can displace one inside, or one that would have displaced it


@dataclass
class ScanJob:
    """`piece` counts from 0. Chunks are dealt to the pieces in turn, so each gets an equal share of any genome."""

    threshold: float
    regions: list[Region]
    piece: int = 0
    pieces: int = 1
    with_track: bool = False


def require_scanning(model: SequenceModel, path: Path) -> None:
    if "scan" in model.info:
        return
    synthetic = all(map(is_synthetic, model.info["negatives"]))
    fault = "has seen only synthetic negatives, and would call much of any genome" if synthetic else "cannot scan"
    raise DataError(
        f"{path}: this model {fault}; use a shipped one that can (see `promoterkit models`), or give --genome and "
        "--tss to make-negatives and encode, and train with the default preset"
    )


def call_scores(scan: Info, evidence: Evidence) -> NDArray[np.float64]:
    """The chance that a call is right, in whole thousandths. A plain sum: BLAS would let it depend on other rows."""
    return sigmoid((evidence * scan["weights"]).sum(1) + scan["bias"]).round(3)


def scan_genome(model: SequenceModel, genome: Path, job: ScanJob, threads: int) -> ScanPiece:
    finder, scan = CandidateFinder(model.networks), model.info["scan"]
    walk = _Walk(genome, job, model.window.length)

    def work(chunk: Chunk) -> tuple[NDArray[np.void], NDArray[np.void], int]:
        strands = finder.screen_both(chunk.bases, chunk.start, chunk.end)
        found = finder.candidates(chunk.bases, chunk.start, chunk.end, strands, scan["gate"])
        scores = call_scores(scan, found.evidence)
        keep = scores >= job.threshold
        hits = chunk.hits(found.position[keep], found.strand[keep], scores[keep])
        steps = [_track(scan, screened, chunk) for screened in strands if job.with_track]
        return hits, np.concatenate([np.zeros(0, HIT), *steps]), chunk.size

    all_hits, all_steps = [np.zeros(0, HIT)], [np.zeros(0, HIT)]
    gap = max(HALO, *(network.length for network in model.networks.values()))
    with progress_bar("Scanning", "bp") as bar:
        for hits, steps, size in ordered_map(work, chunks_of(walk, gap), threads):
            all_hits.append(hits)
            all_steps.append(steps)
            bar.update(size)
    return ScanPiece(walk.contigs, np.concatenate(all_hits), np.concatenate(all_steps), walk.checksum)


class _Walk:
    """Iterating gives the job's stretches, and notes every contig's length and a checksum of the genome."""

    def __init__(self, genome: Path, job: ScanJob, shortest: int) -> None:
        self.genome, self.job, self.shortest = genome, job, shortest
        self.contigs: dict[str, int] = {}
        self.checksum = 0

    def __iter__(self) -> Iterator[Stretch]:
        wide: dict[str, list[Region]] = {}
        for name, start, end in self.job.regions:
            wide.setdefault(canonical(name), []).append(
                Region(name, max(0, start - REGION_MARGIN), end + REGION_MARGIN)
            )
        done = too_short = 0
        for contig in read_genome(self.genome):
            self.contigs[contig.id] = length = len(contig.bases)
            self.checksum = crc32(contig.bases, self.checksum)
            spans = spans_on(wide.get(canonical(contig.id), ()), contig.id, length) if wide else [(0, length)]
            too_short += bool(spans) and length < self.shortest
            for first, last in spans if length >= self.shortest else ():
                for start in range(first, last, CHUNK):
                    end = min(start + CHUNK, last)
                    if done // CHUNK % self.job.pieces == self.job.piece:
                        yield Stretch(len(self.contigs) - 1, contig.bases, start, end)
                    done += end - start
            del contig  # or it stays in memory while the next one is read
        self._check_regions()
        if too_short:
            log.warning("Left out %s contigs: shorter than the model's %d bp window", f"{too_short:,}", self.shortest)

    def _check_regions(self) -> None:
        lengths = {canonical(name): length for name, length in self.contigs.items()} if self.job.regions else {}
        for region in self.job.regions:
            if region.start >= lengths.get(canonical(region.contig), 0):
                raise DataError(f"{self.genome}: it has no {region.contig} at {region.start + 1:,}; check --regions")


def _track(scan: Info, screened: ScreenedStrand, chunk: Chunk) -> NDArray[np.void]:
    slope, bias = scan["screen_scale"]
    chance = FAINTEST_STEP / 1000
    at = np.flatnonzero(screened.smoothed >= (np.log(chance / (1 - chance)) - bias) / slope)
    return chunk.hits(screened.positions_of(at), screened.strand, sigmoid(slope * screened.smoothed[at] + bias))
