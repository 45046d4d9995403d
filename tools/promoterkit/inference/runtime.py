"""Runs a network with ONNX Runtime."""

import os

import numpy as np
from numpy.typing import NDArray

from promoterkit.errors import DataError
from promoterkit.formats.bases import Bases
from promoterkit.formats.sequence_model import Network
from promoterkit.inference.onnx_graph import to_onnx

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import; otherwise it stores a device id and sends events

import onnxruntime

Logits = NDArray[np.float32]

BASES_AT_ONCE = 7_500  # keeps each layer's output in the processor's cache
BATCHES_A_CALL = 64  # few enough for Ctrl-C to be heard soon
ROW_MULTIPLE = 4  # matrix kernels add in another order for a single row


def open_session(graph: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.set_denormal_as_zero", "1")
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


class Runner:
    """Each call uses one thread, and several threads may call at once."""

    def __init__(self, network: Network) -> None:
        self.network = network
        try:
            self._session = open_session(to_onnx(network))
            self(np.zeros((1, network.length), np.uint8))
        except Exception as error:  # ONNX Runtime's errors share no other base class
            raise DataError("the model's weights do not fit its layers; copy or train the model again") from error

    def __call__(self, windows: Bases) -> Logits:
        """One logit for each row of the network's own length."""
        return self.slide(windows)[:, 0] + self.network.initiator_logits(windows)

    def slide(self, rows: Bases) -> Logits:
        """For a network that slides: a logit for the window at every `stride` bases of each row."""
        count, length = rows.shape
        multiple = 1 if self.network.slides else ROW_MULTIPLE
        most = max(1, BASES_AT_ONCE // length // multiple) * multiple
        logits = np.empty((count, (length - self.network.length) // self.network.stride + 1), np.float32)
        for start in range(0, count, most * BATCHES_A_CALL):
            part = rows[start : start + most * BATCHES_A_CALL]
            batches = -(-len(part) // most)
            size = -(-len(part) // (batches * multiple)) * multiple
            padded = np.zeros((batches * size, length), np.uint8)
            padded[: len(part)] = part
            (result,) = self._session.run(None, {"batches": padded.reshape(batches, size, length)})
            logits[start : start + len(part)] = result.reshape(len(padded), -1)[: len(part)]
        return logits
