"""Cutting windows out of a contig, on either strand."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from promoterkit.formats.bases import Bases, N, reverse_complement

STRAND_GAP = 2**56


def window_starts(positions: ArrayLike, strands: ArrayLike, tss_offset: int, length: int) -> NDArray[np.int64]:
    """Each window's leftmost base on the plus strand."""
    return np.asarray(positions, np.int64) - np.where(np.asarray(strands) < 0, length - 1 - tss_offset, tss_offset)


def cut_windows(bases: Bases, positions: ArrayLike, strands: ArrayLike, tss_offset: int, length: int) -> Bases:
    """Rows read 5' to 3', each with its position at index `tss_offset`. Beyond the contig's ends they hold N."""
    starts = window_starts(positions, strands, tss_offset, length)
    whole = (starts >= 0) & (starts <= len(bases) - length)
    windows = np.empty((len(starts), length), np.uint8)
    if whole.any():
        windows[whole] = sliding_window_view(bases, length)[starts[whole]]
    for row in np.flatnonzero(~whole):
        windows[row] = padded_slice(bases, starts[row], starts[row] + length)
    minus = np.broadcast_to(np.asarray(strands) < 0, starts.shape)
    windows[minus] = reverse_complement(windows[minus])
    return windows


def padded_slice(bases: Bases, start: int, end: int) -> Bases:
    piece = np.full(end - start, N, np.uint8)
    first, last = max(start, 0), min(end, len(bases))
    if first < last:
        piece[first - start : last - start] = bases[first:last]
    return piece


def mostly_known(windows: Bases) -> NDArray[np.bool_]:
    """Whether a window has few enough Ns, a tenth at most, for its score to mean something."""
    rows = windows.reshape(-1, windows.shape[-1])
    known = np.ones(len(rows), bool)
    gapped = np.flatnonzero(rows.max(1) == N)  # few, so only these are copied
    known[gapped] = np.count_nonzero(rows[gapped] == N, axis=1) * 10 <= rows.shape[1]
    return known.reshape(windows.shape[:-1])


def distance_to_nearest(positions: NDArray[np.int64], sorted_others: NDArray[np.int64]) -> NDArray[np.int64]:
    """Signed: the position less the nearest of the others. Huge if there is none."""
    others = np.concatenate([[-(2**60)], sorted_others, [2**60]]).astype(np.int64)
    after = np.searchsorted(others, positions)
    left, right = positions - others[after - 1], positions - others[after]
    return np.where(left <= -right, left, right)


def on_one_line(positions: NDArray[np.int64], strands: ArrayLike) -> NDArray[np.int64]:
    """Numbers that grow downstream and keep the strands far apart. Keep contigs apart in `positions` first."""
    return np.where(np.asarray(strands) < 0, STRAND_GAP - positions, positions)


def near_tss(
    positions: NDArray[np.int64], strands: ArrayLike, tss: NDArray[np.int64], tss_strands: NDArray[np.int8], reach: int
) -> NDArray[np.bool_]:
    """Whether each position has a TSS within `reach` on its own strand."""
    distances = distance_to_nearest(on_one_line(positions, strands), np.sort(on_one_line(tss, tss_strands)))
    return np.abs(distances) <= reach
