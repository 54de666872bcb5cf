"""Every shopper's front and list."""


def recommender_inputs(fit):
    return {
        "data": rules.split_data.output[0],
        "features": rules.collect_features.output[0],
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


rule search_shard:
    input:
        **recommender_inputs(SERVED),
        code=code("search_shard"),
    output:
        directory(work("shards/{scatteritem}")),
    params:
        settings=recommender_settings(SERVED),
    log:
        log_of("shards/{scatteritem}"),
    benchmark:
        benchmark_of("shards/{scatteritem}")
    conda:
        ENVIRONMENT
    script:
        "../scripts/search_shard.py"


rule merge_shards:
    input:
        shards=gather.search(work("shards/{scatteritem}")),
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
