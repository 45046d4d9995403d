from pathlib import Path
from typing import Annotated, Literal

from promoterkit.errors import UsageError
from promoterkit.options import Input, Option, Output, Seed, TrustAssembly
from promoterkit.signal_options import Bpmap, Control, Gaps
from promoterkit.tool import tool

Table = Annotated[Path | None, Input("A table with the columns sequence and label (1 or 0).", holds=("table",))]


@tool
def encode(
    *,
    positives: Annotated[
        list[Path] | None, Input("Promoters (FASTA); several files are pooled.", holds=("sequences",))
    ] = None,
    negatives: Annotated[
        list[Path] | None, Input("Non-promoters of the same length (FASTA).", holds=("sequences",))
    ] = None,
    table: Table = None,
    validation_table: Annotated[Path | None, Input("A given validation split, like --table.", holds=("table",))] = None,
    test_table: Annotated[Path | None, Input("A given test split, like --table.", holds=("table",))] = None,
    genome: Annotated[
        Path | None, Input("The genome (FASTA or 2bit), for a model that can scan.", holds=("genome",))
    ] = None,
    tss: Annotated[Path | None, Input("All known TSSs: BED, GFF3 or GTF.", holds=("annotation",))] = None,
    signal: Annotated[
        list[Path] | None,
        Input(
            "Nucleosome signal: bigWig, bedGraph, wig, probe table, BAR or CEL. Several are replicates.",
            holds=("signal",),
        ),
    ] = None,
    control: Control = None,
    output: Annotated[Path, Output("The dataset.", holds="dataset")],
    organism: Annotated[str, Option("The organism's name, kept in the dataset and its models.")] = "",
    split: Annotated[
        Literal["chromosomes", "random"],
        Option("Hold out chromosomes, or random records as the papers do, which flatters a model.", rare=True),
    ] = "chromosomes",
    fold: Annotated[
        int | None, Option("Cross-validation: which fifth tests; the next validates.", 1, 5, rare=True)
    ] = None,
    test_regions: Annotated[
        list[str] | None, Option("Test on these, such as chr20 or chr1:20000001-.", rare=True)
    ] = None,
    validation_regions: Annotated[list[str] | None, Option("Validate on these regions.", rare=True)] = None,
    background_mb: Annotated[int, Option("Megabases of the genome to keep for training.", 1, 4000, rare=True)] = 150,
    bpmap: Bpmap = None,
    gaps: Gaps = "auto",
    preset: Annotated[
        Literal["default", "paper"],
        Option("With a signal: `paper` takes 50 genes with a TATA box instead of every TSS.", rare=True),
    ] = "default",
    probes: Annotated[int, Option("With a signal: values in each vector, an odd number.", 3, 201, rare=True)] = 41,
    probe_spacing: Annotated[int, Option("With a signal: bp between those values.", 5, 200, rare=True)] = 35,
    max_vectors: Annotated[int, Option("With a signal: most vectors to keep.", 100, 5_000_000, rare=True)] = 100_000,
    seed: Seed = 1,
    trust_assembly: TrustAssembly = False,
) -> None:
    """Pack training data into one dataset, split for training, validation and test.

    Whole chromosomes are held out, or long blocks where there are few. Copies of a sequence, overlapping windows and
    negatives made from a promoter stay in one split, also where there are no coordinates. Add the genome and its TSSs
    to train a model that can scan. For the ANN-GA, give a nucleosome signal and TSSs instead of sequences.
    """
    from promoterkit.formats.files import sha256
    from promoterkit.formats.regions import parse_regions
    from promoterkit.sequence.annotated_genome import AnnotatedGenome
    from promoterkit.sequence.encoding import check_and_describe, encode_examples, encode_tables
    from promoterkit.sequence.examples import read_examples, read_promoters
    from promoterkit.sequence.splitting import SplitRule

    rule = SplitRule(seed, fold, parse_regions(test_regions), parse_regions(validation_regions))
    tables = [table, validation_table, test_table]
    if signal:
        from promoterkit.anngga.encoding import encode_signal
        from promoterkit.anngga.probe_sampling import Design
        from promoterkit.anngga.signal import SignalFiles

        if not tss or positives or negatives or any(tables) or split == "random":
            raise UsageError("--signal goes with --tss, and not with sequences, tables or --split random")
        files = SignalFiles(signal, control or (), bpmap, genome, gaps)
        design = Design(preset, probes, probe_spacing, max_vectors, rule)
        encode_signal(files, tss, design, organism, trust_assembly).save(output)
        return
    if control or bpmap or preset != "default":
        raise UsageError("--control, --bpmap and --preset belong to a signal; give --signal, or leave them out")
    if bool(genome) != bool(tss):
        raise UsageError("--genome and --tss go together; give both or neither")
    if split == "random" and (genome or test_regions or validation_regions):
        raise UsageError("--split random holds out no region; leave it out, or leave out the genome and the regions")
    if table and not (positives or negatives or genome):
        if (validation_table or test_table) and (fold or test_regions or validation_regions):
            raise UsageError("given splits cannot be combined with --fold or regions; leave out one or the other")
        dataset = encode_tables(tables, rule, split == "random")
    elif positives and negatives and not any(tables):
        promoters = read_promoters(positives)
        others = read_examples(negatives, promoters.windows.shape[1])
        annotated = AnnotatedGenome(genome, tss, trust_assembly) if genome and tss else None
        dataset = encode_examples(promoters, others, rule, split == "random", annotated, background_mb * 10**6)
    else:
        raise UsageError("give either --positives and --negatives, or --table, or --signal and --tss")
    check_and_describe(dataset)
    sources = [sha256(path) for path in (*(positives or ()), *(negatives or ()), *tables) if path]
    dataset.info |= {"organism": organism, "seed": seed, "fold": fold, "sources": sources}
    dataset.save(output)
