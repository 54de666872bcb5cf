"""From a source folder to the common tables."""

from moor.data.datasets import DATASETS
from workflow.sources import fingerprint

DEMO = checked.dataset == "demo"
SOURCE = work("shop") if DEMO else str(SOURCES[0])
ENCODING = {
    "features": without("features", "cache"),
    "encoder": ENCODER,  # tells when a file of weights is replaced
    "cache": CACHE,
}


@cache
def source_state():
    return fingerprint(SOURCES)


rule generate_shop:
    input:
        record=ON_RECORD,
        code=code("generate_shop"),
    output:
        directory(work("shop")),
    params:
        settings=SETTINGS["data"]["demo"],
        seed=DATA_SEED,
    resources:
        mem_mb=PLAIN,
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
        shop=rules.generate_shop.output if DEMO else [],
        record=ON_RECORD,
        code=code("read_source", DATASETS[checked.dataset].reader),
    output:
        directory(work("source")),
    params:
        **ENCODING,
        dataset=checked.dataset,
        source=SOURCE,
        state=lambda wildcards: source_state(),
        settings=without("data", "demo", "refit", "training_rows"),
    threads: 32
    resources:
        mem_mb=CLIP,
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
        data=directory(work("data")),
        training=directory(work("training")),  # without prices, stock, links or photos
    params:
        dataset=checked.dataset,
        settings=without("data", "demo", "refit"),
        seed=DATA_SEED,
    resources:
        mem_mb=PLAIN,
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
        data=rules.split_data.output.data,
        code=code("describe_data"),
    output:
        directory(work("tables/dataset")),
    resources:
        mem_mb=PLAIN,
    log:
        log_of("describe_data"),
    benchmark:
        benchmark_of("describe_data")
    conda:
        ENVIRONMENT
    script:
        "../scripts/describe_data.py"
