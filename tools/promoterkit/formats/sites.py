"""Single bases of a genome, each with a strand and a name: TSSs, calls, or places to score."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from promoterkit.formats.files import create_text

STRAND_OF = {"+": 1, "-": -1, ".": 0, "?": 0}
STRAND_SIGN = {1: "+", -1: "-", 0: "."}

Row = tuple[str, int, int, str, float]
ROW = np.dtype([("contig", object), ("position", "i8"), ("strand", "i1"), ("name", object), ("score", "f8")])


@dataclass(frozen=True)
class Sites:
    """Parallel arrays. `position` is 0-based; `strand` is 1, -1, or 0 if unknown; `score` is BED's column 5."""

    contig: NDArray[np.object_]
    position: NDArray[np.int64]
    strand: NDArray[np.int8]
    name: NDArray[np.object_]
    score: NDArray[np.float64]

    @classmethod
    def from_rows(cls, rows: Iterable[Row]) -> Self:
        table = np.fromiter(rows, ROW)
        return cls(*(table[column.name].copy() for column in fields(cls)))

    def __len__(self) -> int:
        return len(self.position)

    def __getitem__(self, rows: Any) -> Self:
        return type(self)(*(getattr(self, column.name)[rows] for column in fields(self)))

    def rows(self) -> Iterable[Row]:
        return zip(*(getattr(self, column.name).tolist() for column in fields(self)), strict=True)

    def rows_by_contig(self) -> dict[str, NDArray[np.int64]]:
        rows: dict[str, list[int]] = {}
        for row, contig in enumerate(self.contig):
            rows.setdefault(contig, []).append(row)
        return {contig: np.array(numbers) for contig, numbers in rows.items()}


def write_bed(path: Path, sites: Sites) -> None:
    with create_text(path) as out:
        for contig, position, strand, name, score in sites.rows():
            out.write(f"{contig}\t{position}\t{position + 1}\t{name}\t{score:.0f}\t{STRAND_SIGN[strand]}\n")
