"""Training and scoring: train_preference, score_preference, and the same for compatibility.

{fit} is `models` for a model trained on the training split, and `refit` for one trained again
on all the data. {run} is a name from workflow/runs.py.
"""


wildcard_constraints:
    fit="models|refit",
    run="[a-z0-9_]+",


def run_of(wildcards):
    return RUNS[wildcards.kind][wildcards.run]


def model_code(kind, run):
    """Editing one model's file reruns that model alone."""
    return MODELS[kind][RUNS[kind][run].model].module


# What a scorer imports by name. The model's own module is an input to its training.
SCORER_CODE = {
    "preference": ["moor.preference.scorer"],
    "compatibility": ["moor.compatibility.scorer", "moor.compatibility.pairwise"],
}


def borrowed_model(wildcards):
    """The manifest changes whenever the results named by `trained_on` are rebuilt."""
    folder = run_of(wildcards).settings.get("trained_on")
    return [str(Path(folder).expanduser() / layout.MANIFEST)] if folder else []


for kind in MODELS:

    rule:
        name:
            f"train_{kind}"
        wildcard_constraints:
            kind=kind,
        input:
            data=rules.split_data.output[0],
            features=rules.collect_features.output[0],
            first_fit=lambda w: [work(f"models/{w.kind}/{w.run}")] if w.fit == "refit" else [],
            borrowed=borrowed_model,
            code=lambda w: code("train_model", f"moor.{w.kind}.train", model_code(w.kind, w.run)),
        output:
            directory(work("{fit}/{kind}/{run}")),
        params:
            model=lambda w: run_of(w).model,
            settings=lambda w: run_of(w).settings,
            seed=SEED,
            checkpoints=work("checkpoints/{fit}/{kind}/{run}"),
        threads: HALF_THE_CORES
        priority: 1
        resources:
            gpu=GPU,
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
            f"score_{kind}"
        wildcard_constraints:
            kind=kind,
        input:
            data=rules.split_data.output[0],
            model=work("models/{kind}/{run}"),
            code=lambda w: code("score_model", f"moor.evaluation.{w.kind}", *SCORER_CODE[w.kind]),
        output:
            directory(work("scores/{kind}/{run}")),
        params:
            label=lambda w: run_of(w).label,
            table=lambda w: w.kind + "_ablation" * (run_of(w).target == "model_ablations"),
            seed=SEED,
        log:
            log_of("scores/{kind}/{run}"),
        benchmark:
            benchmark_of("scores/{kind}/{run}")
        conda:
            ENVIRONMENT
        script:
            "../scripts/score_model.py"
