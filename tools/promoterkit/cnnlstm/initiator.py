"""A weight matrix for the bases at the TSS itself, which pooling and shifts hide from the CNN-LSTM."""

import numpy as np

from promoterkit.formats.bases import Bases, N
from promoterkit.formats.sequence_model import INITIATOR, Network
from promoterkit.inference.runtime import Runner
from promoterkit.stats.calibration import fit_logistic
from promoterkit.stats.metrics import Labels

REACH = 3
PSEUDOCOUNT = 5


def add_initiator(network: Network, promoters: Bases, validation: Bases, labels: Labels) -> None:
    """The matrix comes from `promoters`. Validation sets its strength, which is low where TSSs are only approximate."""
    if not REACH <= network.tss_offset < network.length - REACH:
        return
    at_tss = promoters[:, network.tss_offset - REACH : network.tss_offset + REACH + 1]
    counts = np.stack([(at_tss == base).sum(0) for base in range(N)], axis=1) + PSEUDOCOUNT
    overall = np.bincount(promoters.ravel(), minlength=N)[:N] + PSEUDOCOUNT
    log_odds = np.log(counts / counts.sum(1, keepdims=True) / (overall / overall.sum()))
    logits = Runner(network)(validation)
    network.weights[INITIATOR] = matrix = np.pad(log_odds, ((0, 0), (0, 1))).astype(np.float32)
    (of_network, of_matrix), _ = fit_logistic(np.column_stack([logits, network.initiator_logits(validation)]), labels)
    matrix *= np.clip(of_matrix / of_network, 0, 1) if of_network > 0 else 0
