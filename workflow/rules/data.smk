"""From a source folder to the common tables."""

DEMO = checked.dataset == "demo"
SOURCE = work("shop") if DEMO else str(SOURCES[0])


rule generate_shop:
    input:
        ON_RECORD,
        code=code("generate_shop"),
    output:
        directory(work("shop")),
    params:
        settings=SETTINGS["data"]["demo"],
        seed=SEED,
    log:
        log_of("generate_shop"),
    benchmark:
        benchmark_of("generate_shop")
    conda:
        ENVIRONMENT
    script:
        "../scripts/generate_shop.py"


rule read_source:
    input:
        rules.generate_shop.output if DEMO else ON_RECORD,
        code=code("read_source", DATASETS[checked.dataset].reader),
    output:
        directory(work("source")),
    params:
        dataset=checked.dataset,
        source=SOURCE,
        state=SOURCE_STATE,
        settings=without("data", "demo", "refit"),
    threads: 32
    log:
        log_of("read_source"),
    benchmark:
        benchmark_of("read_source")
    conda:
        ENVIRONMENT
    script:
        "../scripts/read_source.py"


rule split_data:
    input:
        source=rules.read_source.output[0],
        code=code("split_data"),
    output:
        directory(work("data")),
    params:
        settings=without("data", "demo", "refit"),
        seed=SEED,
    log:
        log_of("split_data"),
    benchmark:
        benchmark_of("split_data")
    conda:
        ENVIRONMENT
    script:
        "../scripts/split_data.py"


rule describe_data:
    input:
        data=rules.split_data.output[0],
        code=code("describe_data"),
    output:
        directory(work("tables/dataset")),
    log:
        log_of("describe_data"),
    benchmark:
        benchmark_of("describe_data")
    conda:
        ENVIRONMENT
    script:
        "../scripts/describe_data.py"
