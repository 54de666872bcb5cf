"""CLIP features. The cache lies outside the output, which Snakemake deletes before each run."""


rule encode_garments:
    input:
        data=rules.split_data.output[0],
        code=code("encode_garments"),
    output:
        directory(work("features")),
    params:
        settings=without("features", "cache"),
        encoder=ENCODER,  # tells when a file of weights is replaced
        cache=checked.features.cache or work("cache"),
    threads: 32
    resources:
        gpu=GPU,
    log:
        log_of("encode_garments"),
    benchmark:
        benchmark_of("encode_garments")
    conda:
        ENVIRONMENT
    script:
        "../scripts/encode_garments.py"
