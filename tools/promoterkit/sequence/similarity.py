"""Finds windows that are identical, overlap, or are close copies of each other."""

from hashlib import blake2b
from typing import Any

import numpy as np
from numpy.typing import NDArray

from promoterkit.formats.bases import Bases, reverse_complement
from promoterkit.formats.sequence_model import SequenceModel

Links = tuple[NDArray[np.int64], NDArray[np.int64]]

WORD = 32
SHARED_WORDS = 4  # of the sampled quarter, so about 50 identical bases
ROWS_AT_ONCE = 256
MIXER = np.uint64(0x9E3779B97F4A7C15)


def fingerprints(windows: Bases) -> NDArray[np.uint64]:
    """Equal for equal rows. Models store these, so the hash must never change."""
    digests = [blake2b(row, digest_size=8).digest() for row in np.ascontiguousarray(windows).view(np.uint8)]
    return np.frombuffer(b"".join(digests), "<u8")


def seen_by(model: SequenceModel, windows: Bases) -> NDArray[np.bool_]:
    """Which windows are among the model's training and validation promoters."""
    return np.isin(fingerprints(windows), model.seen)


def first_identical(windows: Bases) -> NDArray[np.int64]:
    """For each row, the first row with the same sequence."""
    _, first, inverse = np.unique(fingerprints(windows), return_index=True, return_inverse=True)
    return first[inverse]


def families(windows: Bases, known: Links | None = None) -> NDArray[np.int64]:
    """For each row, the first row of its family: those linked by shared sequence on either strand, or by `known`."""
    rows = np.arange(len(windows))
    links = [(first_identical(windows), rows), known or (rows, rows)]
    links += [_pairs_sharing_words(windows)] if windows.shape[1] >= WORD else []
    earlier, later = np.concatenate(links, axis=1)
    family = rows.copy()
    while (family[earlier] != family[later]).any():
        np.minimum.at(family, np.maximum(family[earlier], family[later]), np.minimum(family[earlier], family[later]))
        while (family != family[family]).any():
            family = family[family]
    return family


def _pairs_sharing_words(windows: Bases) -> Links:
    row_bits = np.uint64(max(1, len(windows)).bit_length())
    entries: list[NDArray[Any]] = [np.empty(0, np.uint64)]
    for start in range(0, len(windows), ROWS_AT_ONCE):
        piece = windows[start : start + ROWS_AT_ONCE]
        hashes = np.minimum(_words(piece), _words(reverse_complement(piece))[:, ::-1]) * MIXER
        hashes = (hashes ^ hashes >> np.uint64(32)) * MIXER
        row, column = np.nonzero(hashes < np.uint64(1 << 62))
        entries.append(hashes[row, column] >> row_bits << row_bits | (row + start).astype(np.uint64))
    entry = np.sort(np.concatenate(entries))
    entry = entry[np.diff(entry, prepend=np.uint64(0)) != 0]
    word, holder = entry >> row_bits, (entry & (np.uint64(1) << row_bits) - np.uint64(1)).astype(np.int64)
    again = np.flatnonzero(word[1:] == word[:-1])
    pairs, shared = np.unique(holder[again] * len(windows) + holder[again + 1], return_counts=True)
    return np.divmod(pairs[shared >= SHARED_WORDS], len(windows))


def _words(windows: Bases) -> NDArray[np.uint64]:
    words, size = (windows & 3).astype(np.uint64), 1
    while size < WORD:
        words = words[:, :-size] << np.uint64(2 * size) | words[:, size:]
        size *= 2
    return words
