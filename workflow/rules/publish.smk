"""Showing a target's results. The output is only a receipt, so Snakemake never deletes them."""

from dataclasses import asdict

from moor.results.folder import shows
from workflow.parts import INCLUDES, plan_parts

PARTS = plan_parts(RUNS, SERVED)


def parts_of(target):
    return {name: part for name, part in PARTS.items() if part.target in INCLUDES[target]}


def published(target):
    """What a target asks for. A receipt lapses once the results no longer show what it lists."""
    receipt = WORK / "published" / f"{target}.json"
    if receipt.exists() and not shows(RESULTS, json.loads(receipt.read_bytes())):
        receipt.unlink()
    return [str(receipt), ON_RECORD]


rule publish_results:
    input:
        lambda w: sorted({work(part.output) for part in parts_of(w.target).values()}),
        code=code("publish_results"),
    output:
        work("published/{target,[a-z_]+}.json"),
    params:
        results=str(RESULTS),
        source=SOURCE,
        settings=SETTINGS,
        parts={name: asdict(part) for name, part in PARTS.items()},
        built=lambda w: list(parts_of(w.target)),
    log:
        log_of("published/{target}"),
    benchmark:
        benchmark_of("published/{target}")
    conda:
        ENVIRONMENT
    script:
        "../scripts/publish_results.py"
