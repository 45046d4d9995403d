"""Times how long the default recipe takes to reach the validation MCC that the paper's recipe ends with."""

import re
import subprocess
import time

from common import PROMOTERKIT, measure, run_parts
from promoterkit.formats.archive import read_info
from window_accuracy import block_dataset


def human_tata(arguments, scratch):
    dataset = block_dataset(arguments.data, "human_tata", scratch)
    paper = measure(PROMOTERKIT, "train-cnnlstm", dataset, "--preset", "paper-tata", "-o", scratch / "paper")
    goal = read_info(scratch / "paper", "model")["held_out"]["validation"]["mcc"]
    figures, start = {"paper_seconds": paper.seconds, "paper_validation_mcc": round(goal, 3)}, time.perf_counter()
    command = [PROMOTERKIT, "train-cnnlstm", dataset, "-o", scratch / "default"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as default:
        for line in default.stderr:
            if (found := re.search(r"epoch (\d+)/.* MCC (\S+)", line)) and float(found[2]) >= goal:
                seconds = round(time.perf_counter() - start, 1)
                default.terminate()
                share = round(seconds / paper.seconds, 2)
                return figures | {"default_seconds": seconds, "default_epochs": int(found[1]), "share_of_time": share}
    return figures | {"default_seconds": None}


if __name__ == "__main__":
    run_parts(__doc__, "training_speed", human_tata)
