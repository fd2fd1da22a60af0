"""What `csram kem` and `csram compare` share: their flags, and running every operation at once."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import click

from csram.cli.progress import Task, run_tasks
from csram.errors import InputError
from csram.frodo.cases import Case, Operation
from csram.frodo.firmware import Target
from csram.frodo.implementations import IMPLEMENTATIONS
from csram.frodo.protections import MASKED, RESIDENT_KEY, Protection
from csram.frodo.runs import KemRun, OperationRun, run_operation
from csram.frodo.variants import DEFAULT_VARIANT, OTHER_GENERATORS, find_variant

if TYPE_CHECKING:
    from csram.synth.energy import Pricing

IMPLEMENTATIONS_HELP = "\b\nImplementations, with their default hardware:\n" + "\n".join(
    f"  {each.name:9}{each.default_hw:7}{each.summary}" for each in IMPLEMENTATIONS
)

variant_option = click.option(
    "--variant",
    metavar="NAME",
    default=DEFAULT_VARIANT.name,
    show_default=True,
    callback=lambda _context, _parameter, name: find_variant(name),
    help="[e]FrodoKEM-(640|976|1344)-(SHAKE|AES), in any letter case.",
)

generator_option = click.option(
    "--gen-a",
    type=click.Choice(OTHER_GENERATORS, case_sensitive=False),
    help="Expand A with this in place of SHAKE or AES. The result is not FrodoKEM.",
)

operation_option = click.option(
    "--op",
    "operations",
    type=click.Choice(Operation, case_sensitive=False),
    multiple=True,
    help="Run only this operation; may be repeated.",
)

masked_option = click.option(
    "--masked", is_flag=True, help="Decapsulate with S in two shares (opt and nmc-full)."
)
resident_key_option = click.option(
    "--resident-key", is_flag=True, help="Make S in the C-SRAM and keep it there (nmc-full)."
)


def chosen_protection(masked: bool, resident_key: bool) -> Protection | None:
    if masked and resident_key:
        raise InputError("a resident key is not masked: choose --masked or --resident-key")
    return MASKED if masked else RESIDENT_KEY if resident_key else None


def measure(
    targets: Sequence[Target], cases: Sequence[Case], sim: str, pricing: "Pricing | None" = None
) -> list[KemRun]:
    """Runs every case on every target in parallel, and reports each as it finishes."""
    tasks = [
        Task(
            f"{target.implementation.name} {case.operation}",
            partial(run_operation, target, case, sim, pricing=pricing),
            target.rough_cycles,
        )
        for target in targets
        for case in cases
    ]
    results = iter(run_tasks(tasks, _announcement))
    return [KemRun(sim, {case.operation: next(results) for case in cases}) for _ in targets]


def _announcement(run: OperationRun) -> str:
    total, matmul = run.region, run.phase("matmul")
    if total.cycles is None:
        cost = f"{total.instructions:,} instructions ({matmul.instructions:,} in matmul)"
    else:
        cost = f"{total.cycles:,} cycles ({matmul.cycles:,} in matmul)"
    verdict = "correct" if run.target.variant.is_frodokem else "correct, but not FrodoKEM"
    return f"{run.target.implementation.name} {run.operation}: {cost}, {verdict}"
