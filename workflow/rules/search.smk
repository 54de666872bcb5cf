"""The index, and every shopper's front and list."""


def recommender_inputs(fit):
    return {
        "data": rules.split_data.output[0],
        "features": rules.encode_garments.output[0],
        **{kind: work(f"{fit}/{kind}/{ours}") for kind, ours in OURS.items()},
        "index": work(f"{fit}/index"),
    }


def recommender_settings(fit):
    return {
        "seed": SEED,
        "data": SETTINGS["data"] | {"refit": fit == "refit"},
        "features": without("features", "cache"),
        "search": SETTINGS["search"],
    }


rule build_index:
    input:
        data=rules.split_data.output[0],
        model=work("{fit}/compatibility/" + OURS["compatibility"]),
        code=code("build_index"),
    output:
        directory(work("{fit}/index")),
    params:
        settings=SETTINGS["search"]["index"],
        seed=SEED,
    threads: HALF_THE_CORES
    log:
        log_of("{fit}/index"),
    benchmark:
        benchmark_of("{fit}/index")
    conda:
        ENVIRONMENT
    script:
        "../scripts/build_index.py"


rule search_shard:
    input:
        **recommender_inputs(SERVED),
        code=code("search_shard"),
    output:
        directory(work(r"shards/{shard,\d+}")),
    params:
        settings=recommender_settings(SERVED),
        shards=checked.shards,
    log:
        log_of("shards/{shard}"),
    benchmark:
        benchmark_of("shards/{shard}")
    conda:
        ENVIRONMENT
    script:
        "../scripts/search_shard.py"


rule merge_shards:
    input:
        shards=[work(f"shards/{shard}") for shard in range(checked.shards)],
        code=code("merge_shards"),
    output:
        directory(work("lists")),
    log:
        log_of("merge_shards"),
    benchmark:
        benchmark_of("merge_shards")
    conda:
        ENVIRONMENT
    script:
        "../scripts/merge_shards.py"
