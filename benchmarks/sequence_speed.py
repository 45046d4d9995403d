"""Times predict and scan beside stock Keras, a scan of one long chromosome, and --help."""

import statistics
import time
from dataclasses import replace

import numpy as np

from common import PROMOTERKIT, ROOT, measure, run_parts
from promoterkit.cnnlstm.defaults import AGAINST_BLOCKS, PREDICTING_BASES
from promoterkit.cnnlstm.settings import PAPER_PRESETS, window_network
from promoterkit.formats.fasta import Record, read_fasta, write_fasta
from promoterkit.formats.sequence_model import SequenceModel
from promoterkit.sequence.windows import cut_windows

KERAS_WINDOWS = 51_200
TURNS = 7


def human_windows(arguments, count):
    bases = next(read_fasta(arguments.human / "hg19_chrX_70M.fa")).bases
    return cut_windows(bases, np.random.default_rng(0).integers(3_000_000, 57_000_000, count), 1, 249, 300)


def stock_keras(windows):
    """The paper's non-TATA network as anyone would write it, and its best rate on one-hot windows in memory."""
    import keras
    from keras import layers

    source = keras.Input((300, 4))
    convolutions = [layers.Conv1D(32, width, padding="same", activation="relu")(source) for width in (27, 14, 7)]
    top = layers.Concatenate()([layers.Dropout(0.5)(layers.MaxPooling1D(6)(branch)) for branch in convolutions])
    top = layers.Dropout(0.5)(layers.Flatten()(layers.Bidirectional(layers.LSTM(32, return_sequences=True))(top)))
    top = layers.Dropout(0.5)(layers.Dense(128, activation="relu")(top))
    model = keras.Model(source, layers.Dense(1, activation="sigmoid")(top))
    one_hot = np.eye(5, 4, dtype=np.float32)[windows[:KERAS_WINDOWS]]
    model.predict(one_hot[:1024], batch_size=512, verbose=0)
    rates = []
    for part in np.split(one_hot, 2):
        start = time.perf_counter()
        model.predict(part, batch_size=512, verbose=0)
        rates.append(len(part) / (time.perf_counter() - start))
    return round(max(rates))


def save_untrained(settings, path):
    """Untrained weights cost the same."""
    from promoterkit.cnnlstm.network import build, weights_of

    network = window_network(settings, 300, 249, {"blocks": 20, "replaced": 12})
    network = replace(network, weights=weights_of(build(network)))
    SequenceModel({"thresholds": {"window": 0.5}}, {"window": network}).save(path)


def save_windows(windows, path):
    write_fasta(path, (Record(f"w{row}", "", bases) for row, bases in enumerate(windows)))


def predict(arguments, scratch):
    save_untrained(PAPER_PRESETS["paper-nontata"], scratch / "model")
    windows, costs = human_windows(arguments, 400_000), {}
    command = PROMOTERKIT, "predict", scratch / "in.fa", "--model", scratch / "model"
    for count in (1, 40_000, 400_000):
        save_windows(windows[:count], scratch / "in.fa")
        costs[f"{count} records"] = measure(*command, runs=5 if count == 1 else 1)._asdict()
    # A shared machine's speed drifts, so the two take turns.
    rates, keras_rates = np.transpose(
        [(400_000 / measure(*command).seconds, stock_keras(windows)) for _ in range(TURNS)]
    )
    return costs | {
        "records_a_second": round(np.median(rates)),
        "keras_windows_a_second": round(np.median(keras_rates)),
        "times_faster": round(np.median(rates / keras_rates), 2),
        "times_faster_in_each_turn": (rates / keras_rates).round(2).tolist(),
    }


def block_networks(arguments, scratch):
    """Records a second with each of the networks that a small set trains against block negatives."""
    save_windows(human_windows(arguments, 100_000), scratch / "in.fa")
    rates = {}
    for settings in (PREDICTING_BASES, AGAINST_BLOCKS):
        save_untrained(settings, scratch / "model")
        cost = measure(PROMOTERKIT, "predict", scratch / "in.fa", "--model", scratch / "model")
        rates[settings.architecture] = round(100_000 / cost.seconds)
    return rates


def scan(arguments, scratch):
    chr20 = arguments.human / "hg19_chr20.fa"
    cost = measure(PROMOTERKIT, "scan", chr20, "--model", "human")
    rate = int((next(read_fasta(chr20)).bases < 4).sum() / cost.seconds)
    keras_rate = stock_keras(human_windows(arguments, KERAS_WINDOWS))
    small = measure(PROMOTERKIT, "scan", ROOT / "examples" / "arabidopsis.fa.gz", "--model", "arabidopsis", runs=3)
    return {
        "chr20": cost._asdict(),
        "bases_a_second": rate,
        "keras_windows_a_second": keras_rate,
        "bases_a_keras_window": round(rate / keras_rate),
        "example": small._asdict(),
    }


def long_chromosome(arguments, scratch):
    bases = next(read_fasta(arguments.human / "hg19_chrX_70M.fa")).bases
    write_fasta(scratch / "long.fa", [Record("long", "", np.resize(bases, 250_000_000))])
    return measure(PROMOTERKIT, "scan", scratch / "long.fa", "--model", "human")._asdict()


def help_text(arguments, scratch):
    tools = ((), ("scan",), ("train-cnnlstm",))
    return {"seconds": statistics.median(measure(PROMOTERKIT, *tool, "--help", runs=5).seconds for tool in tools)}


if __name__ == "__main__":
    run_parts(__doc__, "sequence_speed", predict, block_networks, scan, long_chromosome, help_text)
