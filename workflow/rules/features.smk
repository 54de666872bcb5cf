"""CLIP features. The cache lies outside the outputs, which Snakemake deletes before each run."""

ENCODING = {
    "settings": without("features", "cache"),
    "encoder": ENCODER,  # tells when a file of weights is replaced
    "cache": checked.features.cache or work("cache"),
}


rule encode_shard:
    input:
        data=rules.split_data.output[0],
        code=code("encode_shard"),
    output:
        directory(work("encoded/{scatteritem}")),
    params:
        **ENCODING,
    threads: 32
    resources:
        gpu=GPU,
    log:
        log_of("encoded/{scatteritem}"),
    benchmark:
        benchmark_of("encoded/{scatteritem}")
    conda:
        ENVIRONMENT
    script:
        "../scripts/encode_shard.py"


rule collect_features:
    input:
        data=rules.split_data.output[0],
        shards=gather.encode(work("encoded/{scatteritem}")),
        code=code("collect_features"),
    output:
        directory(work("features")),
    params:
        **ENCODING,
    log:
        log_of("collect_features"),
    benchmark:
        benchmark_of("collect_features")
    conda:
        ENVIRONMENT
    script:
        "../scripts/collect_features.py"
