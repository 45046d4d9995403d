include { flags } from './common/command'
include { image } from './common/containers'
include { resultsFolder } from './common/results'

process EVALUATE {
    tag "${meta.folder}"
    label 'threads'
    container { image('evaluate') }
    publishDir "${resultsFolder(meta)}", mode: 'copy', overwrite: true

    input:
    tuple(
        val(meta),
        val(options),
        path(model, stageAs: 'model?/*'),
        path(dataset, stageAs: 'dataset?/*'),
        path(calls, stageAs: 'calls/*'),
        path(genome, stageAs: 'genome/*'),
        path(tss, stageAs: 'tss/*')
    )

    output:
    tuple val(meta), path("${meta.report}.html"), emit: report
    tuple val(meta), path("${meta.report}.json"), path("${meta.report}_mqc.tsv"), emit: figures
    tuple val(meta), path('model.npz'), emit: best, optional: true

    script:
    """
    promoterkit evaluate ${flags(options + [model: model, dataset: dataset, calls: calls, genome: genome, tss: tss])} \\
        --output ${meta.report}.html --json ${meta.report}.json --table ${meta.report}_mqc.tsv \\
        --threads ${task.cpus} ${task.ext.args ?: ''}
    """

    stub:
    """
    touch ${meta.report}.html ${meta.report}.json ${meta.report}_mqc.tsv ${options.best_model ?: ''}
    """
}
