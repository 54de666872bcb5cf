"""train_preference, place_preference and score_preference, and the same for compatibility.

{fit} is `models` for a model trained on the training split, `refit` for one trained again on all
the data, and `placed` for the first with all the data placed in it. {run} is a name from
workflow/runs.py.
"""

from moor.results.release import Release


wildcard_constraints:
    fit="models|refit|placed",
    run="[a-z0-9_]+",


def run_of(wildcards):
    return RUNS[wildcards.kind][wildcards.run]


def is_own_and_served(wildcards):
    return run_of(wildcards).served and run_of(wildcards).module.endswith(".py")


def run_priority(wildcards):
    return 0 if run_of(wildcards).target == wildcards.kind else STUDY


# What a scorer imports by name. The model's own module is an input to its training.
SCORER_CODE = {
    "preference": ["moor.preference.scorer"],
    "compatibility": ["moor.compatibility.scorer", "moor.compatibility.network_scorer"],
}


def training_code(wildcards):
    """A preference model that is refitted on a sample of the shoppers then places the others."""
    placing = ["moor.preference.place"] * ((wildcards.fit, wildcards.kind) == ("refit", "preference"))
    return code("train_model", f"moor.{wildcards.kind}.train", run_of(wildcards).module, *placing)


def training_settings(wildcards):
    """`trained_on` becomes the model's folder, whose name changes with each build of its results."""
    settings = run_of(wildcards).settings
    if not settings.get("trained_on"):
        return settings
    try:
        lent = Release.open(settings["trained_on"]).part(layout.COMPATIBILITY)
        if not lent:
            raise MoorError(f"{settings['trained_on']} has no compatibility model.")
    except MoorError as error:
        raise WorkflowError(f"compatibility.trained_on: {error}") from None
    return settings | {"trained_on": str(lent)}


for kind in MODELS:

    rule:
        name:
            f"train_{kind}"
        wildcard_constraints:
            fit="models|refit",
            kind=kind,
        input:
            data=rules.split_data.output.training,
            features=rules.collect_features.output[0],
            first_fit=lambda w: [work(f"models/{w.kind}/{w.run}")] if w.fit == "refit" else [],
            code=training_code,
        output:
            directory(work("{fit}/{kind}/{run}")),
        params:
            model=lambda w: run_of(w).model,
            module=lambda w: run_of(w).module,
            must_be_searchable=lambda w: w.kind == "compatibility" and is_own_and_served(w),
            settings=training_settings,
            seed=SEED,
        threads: HALF_THE_CORES
        priority: lambda w: run_priority(w) + 2 * run_of(w).served
        resources:
            gpu=lambda w: gpu_for(run_of(w).module),
            mem_mb=lambda w: (PLAIN if w.run in YARDSTICKS else TORCH)(w),
        log:
            log_of("{fit}/{kind}/{run}"),
        benchmark:
            benchmark_of("{fit}/{kind}/{run}")
        conda:
            ENVIRONMENT
        script:
            "../scripts/train_model.py"

    rule:
        name:
            f"place_{kind}"
        wildcard_constraints:
            kind=kind,
        input:
            data=rules.split_data.output.training,
            features=rules.collect_features.output[0],
            model=work("models/{kind}/{run}"),
            code=code("place_model", f"moor.{kind}.place"),
        output:
            directory(work("placed/{kind}/{run}")),
        threads: HALF_THE_CORES
        priority: 2
        resources:
            mem_mb=TORCH,
        log:
            log_of("placed/{kind}/{run}"),
        benchmark:
            benchmark_of("placed/{kind}/{run}")
        conda:
            ENVIRONMENT
        script:
            "../scripts/place_model.py"

    rule:
        name:
            f"score_{kind}"
        wildcard_constraints:
            kind=kind,
        input:
            data=rules.split_data.output.training,
            model=work("models/{kind}/{run}"),
            code=lambda w: code("score_model", f"moor.evaluation.{w.kind}", *SCORER_CODE[w.kind]),
        output:
            directory(work("scores/{kind}/{run}")),
        params:
            module=lambda w: run_of(w).module,
            label=lambda w: run_of(w).label,
            table=lambda w: w.kind + "_ablation" * (run_of(w).target == "model_ablations"),
            seed=DATA_SEED,
        priority: run_priority
        resources:
            mem_mb=PLAIN,
        log:
            log_of("scores/{kind}/{run}"),
        benchmark:
            benchmark_of("scores/{kind}/{run}")
        conda:
            ENVIRONMENT
        script:
            "../scripts/score_model.py"
