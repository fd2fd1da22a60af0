"""The flags that choose among the built-in workloads, drawn from what each declares."""

from collections.abc import Callable, Iterable

import click

from csram.cli.options import Command, stacked
from csram.workloads.registry import BUILT_IN, DEFAULT_VARIANT
from csram.workloads.workload import AnyWorkload


def implementations_help(workloads: Iterable[AnyWorkload] = BUILT_IN) -> str:
    return "\n\n".join(
        f"\b\nImplementations of {workload.name}, with their default hardware:\n"
        + "\n".join(f"  {i.name:10}{i.default_hw:11}{i.summary}" for i in workload.implementations)
        for workload in workloads
    )


def variant_names(workloads: Iterable[AnyWorkload] = BUILT_IN) -> str:
    return f"{' or '.join(each.variant_names for each in workloads)}, in any letter case."


def variant_option(workloads: Iterable[AnyWorkload] = BUILT_IN) -> Callable[[Command], Command]:
    text = variant_names(workloads)
    return click.option(
        "--variant", metavar="NAME", default=DEFAULT_VARIANT, show_default=True, help=text
    )


def operation_option(workloads: Iterable[AnyWorkload] = BUILT_IN) -> Callable[[Command], Command]:
    names = dict.fromkeys(name for workload in workloads for name in workload.operations)
    text = "Run only this operation; may be repeated."
    return click.option("--op", metavar="|".join(names), multiple=True, help=text)


def own_options(workloads: Iterable[AnyWorkload] = BUILT_IN) -> Callable[[Command], Command]:
    options = {option.name: option for workload in workloads for option in workload.options}
    return stacked(
        *(
            click.option(
                each.flag,
                type=click.Choice(each.choices, case_sensitive=False) if each.choices else bool,
                is_flag=not each.choices,
                help=each.summary,
            )
            for each in options.values()
        )
    )
