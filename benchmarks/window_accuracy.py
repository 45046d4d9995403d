"""Trains the default recipe on the paper's sets and on other people's benchmarks, and gives its test figures."""

from common import run_parts
from promoterkit import api
from promoterkit.formats.archive import read_info
from promoterkit.formats.bases import reverse_complement, to_letters
from promoterkit.formats.fasta import read_fasta, write_fasta
from promoterkit.formats.tables import read_table, write_table

GUE_COLUMNS = {"sequence": ["sequence"], "label": ["label"]}
WORD, WORD_STEP = 40, 200  # every 251 bp of a region holds one of its sampled words


def block_dataset(data, name, scratch):
    """Human chr20 is left out: it is the scans' test region."""
    records = read_fasta(data / "promoters" / f"{name}.fa.gz")
    write_fasta(scratch / "promoters.fa", (each for each in records if ":chr20:" not in each.description))
    api.make_negatives(scratch / "promoters.fa", method="blocks", output=scratch / "negatives.fa")
    api.encode(positives=scratch / "promoters.fa", negatives=scratch / "negatives.fa", output=scratch / "dataset")
    return scratch / "dataset"


def trained(dataset):
    api.train_cnnlstm(dataset, output=dataset.with_name("model"))
    info = read_info(dataset.with_name("model"), "model")
    figures = {part: {name: round(value, 3) for name, value in each.items()} for part, each in info["held_out"].items()}
    return figures | {"rows": info["counts"], "seconds": round(info["history"][-1]["seconds"])}


def human_tata(arguments, scratch):
    return trained(block_dataset(arguments.data, "human_tata", scratch))


def human_nontata(arguments, scratch):
    return trained(block_dataset(arguments.data, "human_nontata", scratch))


def mouse_tata(arguments, scratch):
    return trained(block_dataset(arguments.data, "mouse_tata", scratch))


def worm_nontata(arguments, scratch):
    return trained(block_dataset(arguments.data, "worm_nontata", scratch))


def outside(region):
    """A test of whether a sequence lies outside a scan's test region, for sets that give no coordinates."""
    strands = to_letters(region), to_letters(reverse_complement(region))
    words = {strand[at : at + WORD] for strand in strands for at in range(0, len(strand), WORD_STEP)}
    return lambda letters: words.isdisjoint(letters[at : at + WORD] for at in range(len(letters) - WORD + 1))


def gue_prom_300_tata(arguments, scratch):
    """The test split stays whole."""
    allowed = outside(next(read_fasta(arguments.human / "hg19_chr20.fa")).bases)
    train, dev, test = (
        arguments.data / "negatives" / f"gue_prom_300_tata.{part}.csv.gz" for part in ("train", "dev", "test")
    )
    for source, name in ((train, "train"), (dev, "dev")):
        rows = [(row["sequence"], row["label"]) for _, row in read_table(source, GUE_COLUMNS)]
        write_table(scratch / name, list(GUE_COLUMNS), (row for row in rows if allowed(row[0])))
    api.encode(table=scratch / "train", validation_table=scratch / "dev", test_table=test, output=scratch / "dataset")
    return trained(scratch / "dataset")


def cnnprom(data, names, scratch):
    allowed = outside(next(read_fasta(data / "genomes" / "tair10_chr1.fa.gz")).bases[20_000_000:])
    for name in names:
        records = read_fasta(data / "negatives" / f"cnnprom_Arabidopsis_{name}.fa.gz")
        write_fasta(scratch / name, (each for each in records if allowed(to_letters(each.bases))))
    api.encode(positives=scratch / names[0], negatives=scratch / names[1], output=scratch / "dataset")
    return trained(scratch / "dataset")


def cnnprom_tata(arguments, scratch):
    return cnnprom(arguments.data, ("tata", "non_prom"), scratch)


def cnnprom_nontata(arguments, scratch):
    return cnnprom(arguments.data, ("non_tata", "non_prom_big"), scratch)


if __name__ == "__main__":
    cases = human_tata, human_nontata, mouse_tata, worm_nontata, gue_prom_300_tata, cnnprom_tata, cnnprom_nontata
    run_parts(__doc__, "window_accuracy", *cases)
