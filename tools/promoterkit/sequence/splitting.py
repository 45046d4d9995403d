"""Decides which parts of a genome train, validate and test."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from promoterkit.formats.contig_names import canonical
from promoterkit.formats.regions import OPEN_END, Region, inside, spans_on
from promoterkit.formats.sequence_dataset import TEST, TRAIN, VALIDATION
from promoterkit.formats.sites import Sites

FEWEST_CHROMOSOMES = 10
LARGEST_CHROMOSOME_SHARE = 0.2
BLOCKS = 48
SHORTEST_BLOCK = 10_000


@dataclass(frozen=True)
class SplitRule:
    """Without `fold`, an eighth tests and an eighth validates. With it, a fifth each. Regions override either."""

    seed: int
    fold: int | None = None
    test_regions: Sequence[Region] = ()
    validation_regions: Sequence[Region] = ()

    @property
    def parts(self) -> NDArray[np.uint8]:
        """The split of each of the equal parts that data is dealt into."""
        parts = np.full(5 if self.fold else 8, TRAIN, np.uint8)
        first = (self.fold or 1) - 1
        parts[first] = TRAIN if self.test_regions else TEST
        parts[(first + 1) % len(parts)] = TRAIN if self.validation_regions else VALIDATION
        return parts

    def deal(self, sizes: Sequence[int]) -> NDArray[np.uint8]:
        """A split for each group: largest first, each to the part that has least so far."""
        order = np.random.default_rng(self.seed).permutation(len(sizes))
        order = order[np.argsort(-np.asarray(sizes, np.int64)[order], kind="stable")]
        # Starting from a random part keeps the largest group from always being the test set.
        count = len(self.parts)
        turn = np.random.default_rng(self.seed).permutation(count).tolist()
        totals, chosen = [0] * count, np.empty(len(sizes), np.int64)
        for group in order.tolist():
            chosen[group] = part = min(turn, key=totals.__getitem__)
            totals[part] += sizes[group]
        return self.parts[chosen]


@dataclass
class SplitPlan:
    """Whole chromosomes, or long blocks where there are few, dealt so that each part has its share of promoters."""

    rule: SplitRule
    block: int = OPEN_END
    units: dict[tuple[str, int], int] = field(default_factory=dict)

    @classmethod
    def balancing(cls, promoters: Sites, rule: SplitRule) -> "SplitPlan":
        plan, named = cls(rule), [*rule.test_regions, *rule.validation_regions]
        free = {contig: promoters.position[rows] for contig, rows in _by_contig(promoters).items()}
        free = {contig: at[~inside(spans_on(named, contig), at)] for contig, at in free.items()}
        free = {contig: at for contig, at in free.items() if len(at)}
        sizes = [len(at) for at in free.values()]
        if sizes and (len(sizes) < FEWEST_CHROMOSOMES or max(sizes) > LARGEST_CHROMOSOME_SHARE * sum(sizes)):
            plan.block = max(SHORTEST_BLOCK, sum(int(np.ptp(at)) for at in free.values()) // BLOCKS)
        counts = Counter((contig, block) for contig, at in free.items() for block in (at // plan.block).tolist())
        units = sorted(counts)
        plan.units = dict(zip(units, rule.deal([counts[unit] for unit in units]).tolist(), strict=True))
        return plan

    @property
    def description(self) -> str:
        return "whole chromosomes" if self.block == OPEN_END else f"blocks of {self.block:,} bp"

    def on_contig(self, contig: str, positions: NDArray[np.int64]) -> NDArray[np.uint8]:
        blocks, inverse = np.unique(positions // self.block, return_inverse=True)
        split = np.array([self._unit_split(canonical(contig), block) for block in blocks.tolist()], np.uint8)[inverse]
        split[inside(spans_on(self.rule.validation_regions, contig), positions)] = VALIDATION
        split[inside(spans_on(self.rule.test_regions, contig), positions)] = TEST
        return split

    def assign(self, sites: Sites) -> NDArray[np.uint8]:
        split = np.empty(len(sites), np.uint8)
        for contig, rows in _by_contig(sites).items():
            split[rows] = self.on_contig(contig, sites.position[rows])
        return split

    def pieces(self, contig: str, start: int, end: int) -> Iterator[tuple[int, int, int]]:
        """The stretch cut wherever its split changes: start, end and split."""
        rules = (self.rule.test_regions, self.rule.validation_regions)
        borders = [bound for regions in rules for span in spans_on(regions, contig) for bound in span]
        borders += range(start - start % self.block, end, self.block)
        cuts = np.array(sorted({start, *(border for border in borders if start < border < end)}))
        split = self.on_contig(contig, cuts)
        changes = np.flatnonzero(np.diff(split.astype(int), prepend=-1))
        for (first, last), part in zip(pairwise([*cuts[changes].tolist(), end]), split[changes].tolist(), strict=True):
            yield first, last, part

    def _unit_split(self, contig: str, block: int) -> int:
        if (contig, block) in self.units:
            return self.units[contig, block]
        parts = self.rule.parts
        return int(parts[zlib.crc32(f"{self.rule.seed} {contig} {block}".encode()) % len(parts)])


def _by_contig(sites: Sites) -> dict[str, NDArray[np.int64]]:
    """Rows by the contig's canonical name."""
    parts: dict[str, list[NDArray[np.int64]]] = {}
    for contig, rows in sites.rows_by_contig().items():
        parts.setdefault(canonical(contig), []).append(rows)
    return {contig: np.concatenate(rows) for contig, rows in parts.items()}
