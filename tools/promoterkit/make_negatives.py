import logging
from pathlib import Path
from typing import Annotated, Literal

from promoterkit.errors import UsageError
from promoterkit.options import STANDARD_STREAM, Input, Option, Output, Seed, TrustAssembly
from promoterkit.tool import tool

log = logging.getLogger(__name__)

Method = Literal["genomic", "random", "blocks", "permuted-blocks", "dinucleotide"]


@tool
def make_negatives(
    promoters: Annotated[Path, Input("Promoter sequences of one length (FASTA).", holds=("sequences",))],
    *,
    genome: Annotated[Path | None, Input("The genome: FASTA or 2bit.", holds=("genome",))] = None,
    tss: Annotated[Path | None, Input("All its known TSSs: BED, GFF3 or GTF.", holds=("annotation",))] = None,
    method: Annotated[Method | None, Option("How to make them; genomic if there is a genome.")] = None,
    output: Annotated[Path, Output("Negative sequences (FASTA).", holds="fasta")] = STANDARD_STREAM,
    ratio: Annotated[float | None, Option("Negatives for each promoter; 4 for genomic, else 1.", 0.01, 100)] = None,
    blocks: Annotated[int, Option("Blocks that a promoter is cut into.", 2, 1000, rare=True)] = 20,
    replaced: Annotated[int, Option("Blocks that are substituted.", 1, 1000, rare=True)] = 12,
    seed: Seed = 1,
    trust_assembly: TrustAssembly = False,
) -> None:
    """Make the non-promoters that a model learns to tell from promoters.

    The genomic method takes real DNA away from known TSSs: random windows, windows matched in GC content, windows
    shifted off a TSS, and the opposite strand. The random method takes the first kind only. The others scramble each
    promoter and need no genome: blocks gives some blocks random bases, as in the DeePromoter paper; permuted-blocks
    lets them trade places; dinucleotide shuffles all bases and keeps the pair counts. A model trained on scrambled
    negatives alone calls much real DNA a promoter.
    """
    import numpy as np

    from promoterkit.formats.fasta import Record, write_fasta
    from promoterkit.sequence import synthetic
    from promoterkit.sequence.annotated_genome import AnnotatedGenome
    from promoterkit.sequence.examples import read_promoters
    from promoterkit.sequence.genomic_negatives import Negative, genomic_negatives
    from promoterkit.sequence.headers import describe
    from promoterkit.sequence.locating import locate_promoters

    method = method or "genomic"
    real = method in ("genomic", "random")
    if real and not (genome and tss):
        raise UsageError(
            "negatives of real DNA need --genome and --tss; "
            "without a genome, name --method blocks, permuted-blocks or dinucleotide"
        )
    examples, rng = read_promoters([promoters]), np.random.default_rng(seed)
    total = max(1, round(len(examples) * (ratio or (4 if method == "genomic" else 1))))
    if real and genome and tss:
        contigs = locate_promoters(AnnotatedGenome(genome, tss, trust_assembly), examples)
        negatives = genomic_negatives(examples, contigs, total, method == "random", rng)
    else:
        if not 1 + (method == "permuted-blocks") <= replaced <= blocks <= examples.windows.shape[1]:
            raise UsageError(
                "--replaced must be at most --blocks (and 2 or more to permute), and --blocks fit the window"
            )
        kind = synthetic.kind_name(method, blocks, replaced)
        parents = np.sort(np.resize(rng.permutation(len(examples)), total))
        scrambled = synthetic.scramble(examples.windows[parents], kind, rng)
        negatives = (Negative(kind, bases, None, row) for bases, row in zip(scrambled, parents.tolist(), strict=True))
    handles = examples.handles
    write_fasta(
        output,
        (
            Record(f"{kind}_{number}", describe(locus, kind=kind, parent=None if row is None else handles[row]), bases)
            for number, (kind, bases, locus, row) in enumerate(negatives, 1)
        ),
    )
    log.info("Made %s negatives (%s) for %s promoters", f"{total:,}", method, f"{len(examples):,}")
