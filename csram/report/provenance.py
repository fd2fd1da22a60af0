"""The tables that it takes to repeat a set of results: commands, hardware, tools and flags."""

import json
import shlex
from collections import defaultdict
from itertools import product

from csram.config import builtin_configs
from csram.frodo.cases import Operation
from csram.frodo.variants import OTHER_GENERATORS, VARIANTS
from csram.report.results import Config, Results, Run, Survey
from csram.report.table import Table


def provenance_tables(results: Results) -> dict[str, Table]:
    return {
        "commands": _commands(results),
        "hardware": _hardware(results),
        "tools": _tools(results),
        "flags": _flags(results),
    }


def _commands(results: Results) -> Table:
    commands = [*map(_kem_command, results.runs), *map(_synth_command, results.surveys)]
    note = "Hardware that is not built in is a TOML file with the settings in the next table."
    return Table(["command"], [[each] for each in dict.fromkeys(commands)], "Commands", note)


def _hw(config: Config) -> str:
    return config.name if config.name in builtin_configs() else f"{config.name}.toml"


def _size(config: Config) -> list[str]:
    return ["--line-bits", str(config.line_bits), "--banks", str(config.banks)]


def _variant(run: Run) -> list[str]:
    for standard, generator in product(VARIANTS, OTHER_GENERATORS):
        if standard.with_generator(generator).name == run.variant:
            return ["--variant", standard.name, "--gen-a", generator]
    return ["--variant", run.variant]


def _kem_command(run: Run) -> str:
    energy = next(filter(None, (each.energy for each in run.ops.values())), None)
    words = ["csram", "compare" if energy else "kem", *_variant(run)]
    words += ["--impl", run.impl, "--hw", _hw(run.config), *_size(run.config)]
    if len(run.ops) < len(Operation):
        words += [word for operation in run.ops for word in ("--op", operation)]
    if run.protection:
        words.append(f"--{run.protection}")
    if run.sim != "verilator":
        words += ["--sim", run.sim]
    if energy:
        words += ["--energy", "--tech", energy.tech, "--clock-ns", f"{energy.clock_ns:g}"]
    return shlex.join(words)


def _synth_command(survey: Survey) -> str:
    *against, config = (design.config for design in survey.designs.values())
    words = ["csram", "synth", "--hw", _hw(config)]
    words += [word for other in against for word in ("--against", _hw(other))]
    sizes = {(each.line_bits, each.banks) for each in (*against, config)}
    words += [*(_size(config) if len(sizes) == 1 else []), "--tech", survey.tech]
    if survey.clock_ns:
        words += ["--clock-ns", f"{survey.clock_ns:g}"]
    if wire_load := next(iter(survey.designs.values())).wire_load:
        words += ["--wire-load", wire_load]
    if survey.clock_gating is False:
        words += ["--without", "gating"]
    return shlex.join(words)


def _hardware(results: Results) -> Table:
    configs = [run.config for run in results.runs]
    configs += [design.config for survey in results.surveys for design in survey.designs.values()]
    rows = dict.fromkeys((config.name, _settings(config)) for config in configs)
    return Table(["hardware", "settings"], list(rows), "Hardware")


def _settings(config: Config) -> str:
    settings = dict(config.model_extra or {})
    if isinstance(options := settings.pop("options", None), dict):
        settings |= {f"options.{name}": value for name, value in options.items()}
    return "; ".join(
        f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in settings.items()
    )


def _tools(results: Results) -> Table:
    measured: list[Run | Survey] = [*results.runs, *results.surveys]
    used = [each.tools for each in measured]
    rows = {(name, text) for each in used for name, text in each.items() if isinstance(text, str)}
    return Table(["tool", "version"], sorted(rows), "Tools")


def _flags(results: Results) -> Table:
    files: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for run in results.runs:
        by_file = run.tools.get("source_flags")
        if isinstance(by_file, dict):
            for file, flags in by_file.items():
                files[run.name, flags][file] = None
    rows = [[impl, flags, ", ".join(names)] for (impl, flags), names in files.items()]
    return Table(["implementation", "flags", "files"], rows, "Compiler flags")
