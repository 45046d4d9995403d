"""What can be set about training, the presets, and the layers that settings give."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml

from promoterkit.errors import DataError, UsageError
from promoterkit.formats.files import open_binary
from promoterkit.formats.sequence_model import NEXT_BASE, Layer, Network
from promoterkit.options import Option, parameters_of

Architecture = Literal["cnn-lstm", "cnn", "lstm", "bilstm", "next-base"]
CONVOLUTIONS = ("kernels", "filters", "pooling", "pool", "depth", "deep_pool")  # the settings of that part
NOT_FOR_NEXT_BASE = ("pooling", "depth", "deep_pool", "shift", "mutation", "masking", "crossover", "inversion")
SMALLEST_EPOCH, LARGEST_EPOCH = 512, 16_384


@dataclass(frozen=True, kw_only=True)
class Settings:
    architecture: Annotated[Architecture, Option("The kind of network.")] = "cnn-lstm"
    kernels: Annotated[tuple[int, ...], Option("Widths of the parallel first convolutions.", 1, 99)] = (9,)
    filters: Annotated[int, Option("Filters of each convolution.", 1, 512)] = 48
    pooling: Annotated[Literal["max", "average"], Option("The kind of pooling after each convolution.")] = "max"
    pool: Annotated[int, Option("Pooling after the first convolutions.", 1, 20)] = 3
    depth: Annotated[int, Option("Further convolutions, each of width 5.", 0, 4)] = 2
    deep_pool: Annotated[int, Option("Pooling after each further convolution.", 1, 20)] = 2
    lstm_units: Annotated[int, Option("Units of the LSTM in each direction.", 1, 512)] = 32
    dense_units: Annotated[int, Option("Units of the dense layer.", 1, 1024)] = 64
    dropout: Annotated[float, Option("Dropout rate.", 0, 0.9)] = 0.15
    recipe: Annotated[Literal["default", "paper"], Option("`paper` is plain Adam on fixed examples.")] = "default"
    epochs: Annotated[int, Option("Epochs at most.", 1, 10_000)] = 30
    patience: Annotated[int, Option("Stop after so many epochs without gain; 0 never stops early.", 0, 1000)] = 0
    batch_size: Annotated[int, Option("Windows in a step.", 2, 8192)] = 128
    learning_rate: Annotated[float, Option("The highest learning rate.", 1e-7, 1e9)] = 0.004
    weight_decay: Annotated[float, Option("AdamW's weight decay.", 0, 10)] = 0.1
    epoch_size: Annotated[
        int, Option("Promoters drawn in an epoch; 0 is four times the set, from 512 to 16,384.", 0, 10**6)
    ] = 0
    shift: Annotated[int, Option("Windows are shifted by up to so many bases.", 0, 20)] = 2
    mutation: Annotated[float, Option("Share of bases replaced at random in training.", 0, 0.5)] = 0.14
    masking: Annotated[float, Option("Share of bases hidden as N in training.", 0, 0.5)] = 0.0
    crossover: Annotated[float, Option("Share of promoters that get the 3' part of another.", 0, 1)] = 0.0
    inversion: Annotated[float, Option("Share of promoters reverse-complemented upstream of -49.", 0, 1)] = 0.0
    initiator: Annotated[bool, Option("With a genome, add a weight matrix for the bases at the TSS.")] = True
    screen_filters: Annotated[int, Option("Filters of the scan's screen.", 8, 256)] = 48
    screen_shift: Annotated[int, Option("Like `shift`, for the screen.", 4, 64)] = 16
    context_filters: Annotated[int, Option("Filters of the scan's wide-context network.", 8, 256)] = 32
    mining_rounds: Annotated[int, Option("Times that the screen is retrained on its false calls.", 0, 8)] = 2
    mined_share: Annotated[float, Option("Share of mined false calls among the negatives.", 0, 0.9)] = 0.4


_PAPER = Settings(
    filters=32, pool=6, depth=0, dense_units=128, dropout=0.5, recipe="paper", epochs=50, patience=8, batch_size=32,
    learning_rate=0.001, weight_decay=0, shift=0, mutation=0,
)  # fmt: skip
PAPER_PRESETS = {
    "paper-tata": replace(_PAPER, kernels=(27, 14)),
    "paper-nontata": replace(_PAPER, kernels=(27, 14, 7)),
}


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        with open_binary(path) as stream:
            content = yaml.safe_load(stream)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise DataError(f"{path}: not valid YAML ({' '.join(str(error).split())}); mend that place") from None
    if not isinstance(content, dict):
        raise DataError(f"{path}: holds no settings; write lines such as `filters: 64`")
    return {str(key).replace("-", "_"): value for key, value in content.items()}


def changed(settings: Settings, values: dict[str, Any], source: Path) -> Settings:
    known = {parameter.name: parameter for parameter in parameters_of(Settings)}
    for name, value in values.items():
        if name not in known:
            raise DataError(f"{source}: there is no setting {name!r}; use one of {', '.join(known)}")
        try:
            checked = known[name].checked(value)
        except UsageError as error:
            raise DataError(f"{source}: {str(error).replace(known[name].flag, name, 1)}") from None
        if checked is None or checked == []:
            raise DataError(f"{source}: {name} has no value; give it one, or remove it")
        change: dict[str, Any] = {name: tuple(checked) if known[name].many else checked}
        settings = replace(settings, **change)
    return settings


def window_network(settings: Settings, length: int, tss_offset: int, blocks: dict[str, int] | None = None) -> Network:
    """`blocks` are those of the negatives, which a next-base network has to know."""
    layers = [_next_base(settings, blocks)] if settings.architecture == NEXT_BASE else _classifier(settings)
    network = Network(layers, length, tss_offset)
    if network.stride > length:
        raise DataError(f"pooling by {network.stride} leaves nothing of {length} bp; lower `pool` or `depth`")
    return network


def _next_base(settings: Settings, blocks: dict[str, int] | None) -> Layer:
    if not blocks or settings.recipe == "paper":
        raise DataError(
            "`architecture: next-base` needs the default recipe, and a dataset with one kind of `blocks` negatives "
            "and no genome; choose another architecture"
        )
    sizes = {name: getattr(settings, name) for name in ("filters", "pool", "lstm_units", "dense_units")}
    dropouts = {"state_dropout": settings.dropout, "dropout": 0}
    return {"kind": NEXT_BASE, "widths": list(settings.kernels), **sizes, **blocks, **dropouts}


def _classifier(settings: Settings) -> list[Layer]:
    paper, layers = settings.recipe == "paper", []
    if "cnn" in settings.architecture:
        shape = {"same": True, "norm": not paper, "dropout": settings.dropout if paper else 0}
        shape["average"] = settings.pooling == "average"
        layers += [_conv(settings.kernels, settings.filters, settings.pool) | shape]
        deep = _conv([5], settings.filters, settings.deep_pool) | shape | {"dropout": settings.dropout}
        layers += [deep] * settings.depth
    if "lstm" in settings.architecture:
        both = settings.architecture != "lstm"
        layers += [{"kind": "lstm", "units": settings.lstm_units, "both": both, "dropout": settings.dropout}]
    return [*layers, {"kind": "dense", "units": settings.dense_units, "means": not paper, "dropout": settings.dropout}]


def screen_network(settings: Settings) -> Network:
    filters = settings.screen_filters
    return _sliding([_conv([9], filters, 4), _conv([5], filters, 2), _conv([3], filters)], settings.dropout, 288, 240)


def context_network(settings: Settings) -> Network:
    filters = settings.context_filters
    layers = [_conv([9], filters, 4), _conv([5], filters, 2), _conv([3], filters, 4) | {"average": True}]
    return _sliding(layers, settings.dropout, 1272, 740)


def placer_network() -> Network:
    return _sliding([_conv([7], 32), _conv([3], 32)], 0, 64, 44)


def _conv(widths: Any, filters: int, pool: int = 1) -> Layer:
    sizes = {"widths": list(widths), "filters": filters, "pool": pool}
    return {"kind": "conv", **sizes, "average": False, "same": False, "norm": True, "dropout": 0}


def _sliding(trunk: list[Layer], dropout: float, length: int, tss_offset: int) -> Network:
    trunk[-1]["dropout"] = dropout
    return Network([*trunk, {"kind": "span", "dropout": 0}, _conv([1], trunk[-1]["filters"])], length, tss_offset)
