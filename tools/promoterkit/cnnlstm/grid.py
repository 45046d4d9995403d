"""A grid of settings, and the different trainings that it stands for."""

import itertools
import logging
import math
from pathlib import Path
from typing import Any

from promoterkit.cnnlstm.settings import CONVOLUTIONS, NOT_FOR_NEXT_BASE, Settings, changed, read_yaml
from promoterkit.errors import DataError

log = logging.getLogger(__name__)

MOST_POINTS = 1000
UNUSED_BY = {"cnn": ("lstm_units",), "lstm": CONVOLUTIONS, "bilstm": CONVOLUTIONS, "next-base": NOT_FOR_NEXT_BASE}


def read_grid(path: Path) -> list[dict[str, Any]]:
    """Each point's checked settings. The last key varies fastest."""
    axes = {key: _axis(key, value) for key, value in read_yaml(path).items()}
    count = math.prod(map(len, axes.values()))
    if count > MOST_POINTS:
        raise DataError(f"{path}: {count:,} combinations are more than {MOST_POINTS:,}; shorten the lists")
    points = {}
    for values in itertools.product(*axes.values()):
        settings = changed(Settings(), dict(zip(axes, values, strict=True)), path)
        point = {key: getattr(settings, key) for key in axes if key not in UNUSED_BY.get(settings.architecture, ())}
        points[tuple(point.items())] = {key: list(value) if key == "kernels" else value for key, value in point.items()}
    if len(points) < count:
        log.info("Left out %d combinations that would train the same network as another", count - len(points))
    return list(points.values())


def _axis(key: str, value: Any) -> list[Any]:
    if not isinstance(value, list) or not value:
        return [value]
    return value if key != "kernels" or any(isinstance(item, list) for item in value) else [value]
