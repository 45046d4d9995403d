"""A dataset of sequence windows with their splits and, for scanning, a sample of the genome."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from promoterkit.formats.archive import Arrays, Info, read_archive, write_archive
from promoterkit.formats.bases import Bases, pack, unpack

SPLITS = ("train", "validation", "test")
TRAIN, VALIDATION, TEST = range(3)
PROMOTER = "promoter"
FLANK = 512


@dataclass
class Background:
    """Tiles of the genome laid end to end, with N between them. `tss` and the tiles' bounds count along `bases`."""

    bases: Bases
    tile_start: NDArray[np.int64]
    tile_end: NDArray[np.int64]
    tile_split: NDArray[np.uint8]
    tss: NDArray[np.int64]
    tss_strand: NDArray[np.int8]


@dataclass
class SequenceDataset:
    """One row a window, promoters first.

    `kind` indexes `info["kinds"]`, whose first entry is `promoter`. `parent` is the row that a negative was made
    from, or -1. With a genome, `context` has each promoter with `FLANK` more bases on both sides, N where unknown.
    """

    info: Info
    windows: Bases
    ids: list[str]
    kind: NDArray[np.int32]
    parent: NDArray[np.int64]
    split: NDArray[np.uint8]
    context: Bases | None = None
    background: Background | None = None

    @property
    def labels(self) -> NDArray[np.bool_]:
        return self.kind == 0

    def save(self, path: Path) -> None:
        arrays: Arrays = {
            "windows": pack(self.windows),
            "ids": np.frombuffer("\n".join(self.ids).encode(), np.uint8),
            "kind": self.kind,
            "parent": self.parent,
            "split": self.split,
        }
        if self.background is not None and self.context is not None:
            arrays |= {f"background_{name}": array for name, array in vars(self.background).items()}
            arrays |= {"background_bases": pack(self.background.bases), "context": pack(self.context)}
        write_archive(path, "dataset", {**self.info, "kind": "sequence"}, arrays)


def load_sequence_dataset(path: Path, with_genome: bool = True) -> SequenceDataset:
    """Only training needs the genome, which can be most of a dataset."""
    with read_archive(path, "dataset", "sequence") as (info, arrays):
        ids = arrays["ids"].tobytes().decode().split("\n")
        windows = unpack(arrays["windows"], info["window"])
        dataset = SequenceDataset(info, windows, ids, arrays["kind"], arrays["parent"], arrays["split"])
        if with_genome and "context" in arrays:
            parts = {name: arrays[f"background_{name}"] for name in Background.__annotations__}
            parts["bases"] = unpack(parts["bases"], 2 * len(parts["bases"]))
            dataset.background = Background(**parts)
            dataset.context = unpack(arrays["context"], info["window"] + 2 * FLANK)
        return dataset
