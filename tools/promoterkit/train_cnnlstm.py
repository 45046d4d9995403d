import logging
from pathlib import Path
from typing import Annotated, Literal

from promoterkit.options import Input, Option, Output, Seed, Threads
from promoterkit.tool import tool

log = logging.getLogger(__name__)


@tool
def train_cnnlstm(
    dataset: Annotated[Path, Input("A sequence dataset from encode.", holds=("dataset",))],
    *,
    output: Annotated[Path, Output("The trained model.", holds="model")],
    preset: Annotated[
        Literal["default", "paper-tata", "paper-nontata"], Option("Our recipe, or one of the DeePromoter paper's.")
    ] = "default",
    epochs: Annotated[
        int | None, Option("Epochs at most; 30 by default, 50 for the paper's presets.", 1, 10_000)
    ] = None,
    init: Annotated[
        Path | None, Input("Start from this shipped model or model file; good for small sets.", holds=("model",))
    ] = None,
    settings: Annotated[Path | None, Input("Changes to the preset (YAML).", rare=True, holds=("settings",))] = None,
    checkpoint: Annotated[
        Path | None, Option("Where to save progress; by default a hidden file beside the output.", rare=True)
    ] = None,
    seed: Seed = 1,
    threads: Threads = 0,
) -> None:
    """Train a CNN-LSTM to recognise promoter sequence.

    If the dataset holds a genome, the model also learns from its own false calls and can then scan. A GPU is used
    where there is one. The best epoch is kept, and after a kill the same command goes on where it stopped.
    """
    from dataclasses import replace
    from hashlib import sha256 as text_sha256

    from promoterkit.cnnlstm import device
    from promoterkit.cnnlstm.checkpoint import Checkpoint
    from promoterkit.cnnlstm.defaults import blocks_of, default_settings
    from promoterkit.cnnlstm.settings import PAPER_PRESETS, changed, read_yaml, window_network
    from promoterkit.cnnlstm.warm_start import check_start, inherited_settings
    from promoterkit.formats.files import sha256
    from promoterkit.formats.sequence_dataset import load_sequence_dataset
    from promoterkit.formats.sequence_model import load_sequence_model

    data, start = load_sequence_dataset(dataset), load_sequence_model(init) if init else None
    asked = read_yaml(settings) if settings else {}
    chosen = PAPER_PRESETS.get(preset) or default_settings(data, asked, start.window if start else None)
    chosen = changed(chosen, asked, settings) if settings else chosen
    chosen = replace(chosen, epochs=epochs or chosen.epochs)
    if init and start:
        check_start(start, init, data)
    # This refuses a misfit before any training.
    window_network(chosen, data.info["window"], data.info["tss_offset"], blocks_of(data))
    sources = {"dataset": sha256(dataset)} | ({"init": sha256(init)} if init else {})
    job = text_sha256(repr((sources, chosen, seed)).encode()).hexdigest()[:16]
    # `output` lies in a scratch folder inside the folder that the user named.
    progress = Checkpoint(checkpoint or output.parent.parent / f".promoterkit-checkpoint-{job}", job)
    log.info("%s on %s", "Resuming" if progress.stages else "Training", device.start(threads, max(chosen.kernels)))

    from promoterkit.cnnlstm.fitting import Fitter
    from promoterkit.cnnlstm.training import Training

    model = Training(data, chosen, Fitter(progress, seed, threads), start).run()
    model.info["data"] = sources
    model.info["settings"] |= inherited_settings(start) if start else {}
    model.save(output)
    progress.remove()
    for part, figures in model.info["held_out"].items():
        merit = f"F1 {figures['f1']:.3f}" if part.startswith("scan") else f"MCC {figures['mcc']:.3f}"
        log.info(
            "%s: %s, precision %.3f, recall %.3f",
            part.replace("_", " on ").capitalize(),
            merit,
            figures["precision"],
            figures["recall"],
        )
