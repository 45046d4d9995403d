"""Negatives made by scrambling promoters. A kind's name holds its whole recipe, so that training can draw it anew."""

import math
import re
from functools import cache
from itertools import product

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from promoterkit.formats.bases import Bases, N

LETTERS = N + 1
LAST = (1 << 25) - 1
BLOCK_KIND = re.compile(r"(permuted-)?blocks-(\d{1,4})-of-([1-9]\d{0,3})")


def kind_name(method: str, blocks: int, replaced: int) -> str:
    return method if method == "dinucleotide" else f"{method}-{replaced}-of-{blocks}"


def is_synthetic(kind: str) -> bool:
    return kind == "dinucleotide" or bool(BLOCK_KIND.fullmatch(kind))


def block_counts(kind: str) -> dict[str, int] | None:
    """`blocks` and `replaced`, if negatives of this kind have blocks of random bases."""
    recipe = BLOCK_KIND.fullmatch(kind)
    return {"blocks": int(recipe[3]), "replaced": int(recipe[2])} if recipe and not recipe[1] else None


def scramble(windows: Bases, kind: str, rng: Generator) -> Bases:
    """One negative for each window."""
    if not (recipe := BLOCK_KIND.fullmatch(kind)):
        return shuffle_dinucleotides(windows, rng)
    sizes = int(recipe[3]), int(recipe[2])
    return permute_blocks(windows, *sizes, rng) if recipe[1] else randomise_blocks(windows, *sizes, rng)[0]


def randomise_blocks(windows: Bases, blocks: int, replaced: int, rng: Generator) -> tuple[Bases, NDArray[np.bool_]]:
    """DeePromoter's method: some blocks get random bases, and the others stay. Also says which bases are random."""
    count, length = windows.shape
    is_picked = np.zeros((count, blocks), bool)
    np.put_along_axis(is_picked, _pick_blocks(count, blocks, replaced, rng), True, axis=1)
    is_random = is_picked[:, np.arange(length) * blocks // length]
    return np.where(is_random, rng.integers(0, 4, windows.shape, np.uint8), windows), is_random


def permute_blocks(windows: Bases, blocks: int, replaced: int, rng: Generator) -> Bases:
    """The method's other reading. Only blocks of one size can trade places, so a remainder at the 3' end stays."""
    count, length = windows.shape
    picked, rows = _pick_blocks(count, blocks, replaced, rng), np.arange(count)[:, None]
    whole = length - length % blocks
    negatives = windows.copy()
    cut = windows[:, :whole].reshape(count, blocks, -1).copy()
    cut[rows, np.roll(picked, 1, axis=1)] = cut[rows, picked]  # a cycle, so that every picked block moves
    negatives[:, :whole] = cut.reshape(count, whole)
    return negatives


def _pick_blocks(count: int, blocks: int, replaced: int, rng: Generator) -> NDArray[np.int64]:
    return rng.permuted(np.tile(np.arange(blocks), (count, 1)), axis=1)[:, :replaced]


def shuffle_dinucleotides(windows: Bases, rng: Generator) -> Bases:
    """Keeps every dinucleotide count: a random Euler path through each row's graph (Altschul and Erickson 1985)."""
    count, length = windows.shape
    edges, rows = windows[:, :-1] * np.uint8(LETTERS) + windows[:, 1:], np.arange(count)
    counts = np.stack([np.count_nonzero(edges == edge, axis=1) for edge in range(LETTERS**2)], axis=1)
    counts = counts.reshape(count, LETTERS, LETTERS)
    last_exits = _last_exits(counts, windows[:, -1], rng)
    order = rng.integers(0, LAST, edges.shape, np.uint32)
    for base in range(LETTERS):
        is_exit = edges == (base * LETTERS + last_exits[:, [base]])
        leaves = is_exit.any(1) & (windows[:, -1] != base)
        order[leaves, is_exit.argmax(1)[leaves]] = LAST
    # Each row's edges, grouped by the base that they leave.
    exits = np.sort(windows[:, :-1].astype(np.uint32) << 28 | order << 3 | windows[:, 1:], axis=1) & 7
    degree = counts.sum(2)
    shuffled, used = windows.copy(), degree.cumsum(1) - degree
    for at in range(1, length):
        bases = shuffled[:, at - 1]
        shuffled[:, at] = exits[rows, used[rows, bases]]
        used[rows, bases] += 1
    return shuffled


def _last_exits(counts: NDArray[np.int64], final: Bases, rng: Generator) -> NDArray[np.int64]:
    """A walk uses every edge if each base's last exit leads on to the final base. Draws such a tree for each row."""
    exits = np.empty((len(final), LETTERS), np.int64)
    for root in np.unique(final).tolist():
        rows, trees = np.flatnonzero(final == root), _trees(root)
        ways = counts[rows].astype(np.float32)
        ways[:, :, root] += ways.sum(2) == 0  # a base that is absent hangs on the root
        weights = math.prod(ways[:, base, trees[:, base]] for base in range(LETTERS) if base != root)
        totals = np.cumsum(weights, axis=1, dtype=float)
        exits[rows] = trees[(totals > rng.random((len(rows), 1)) * totals[:, -1:]).argmax(1)]
    return exits


@cache
def _trees(root: int) -> NDArray[np.int64]:
    """Every choice of a next base for each base that leads them all to `root`."""
    ends = choices = np.array(list(product(range(LETTERS), repeat=LETTERS)))
    for _ in range(2):
        ends = np.take_along_axis(ends, ends, axis=1)
    return choices[(ends == root).all(1)]
