"""The tables that it takes to repeat a set of results: commands, hardware, tools and flags."""

import shlex
from collections import defaultdict
from collections.abc import Iterable

from csram.config import SWITCHES, builtin_configs, load_config
from csram.isa.table import every_builtin
from csram.records.counts import Config, Measurement
from csram.records.ext import BenchmarkRegion, ExtCheck
from csram.records.point import Point
from csram.records.results import Results
from csram.records.synthesis import DEFAULT_REMAPS, Synthesis
from csram.sim.job import DEFAULT_SIM
from csram.support.table import Table
from csram.workloads.registry import workload_called


def provenance_tables(results: Results) -> dict[str, Table]:
    return {
        "commands": _commands(results),
        "hardware": _hardware(results),
        "tools": _tools(results),
        "flags": _flags(results),
    }


def _commands(results: Results) -> Table:
    commands = [*filter(None, map(_run_command, results.points))]
    commands += [*map(_check_command, results.checks), *map(_synth_command, results.surveys)]
    note = "Hardware that is not built in is a TOML file with the settings in the next table."
    return Table(["command"], [[each] for each in dict.fromkeys(commands)], "Commands", note)


def _hw(config: Config, flag: str = "--hw") -> list[str]:
    """Built-in hardware with any extensions added, if that is what it is; or else a file."""
    base, own = config.name.partition("+")[0], config.to_json()
    if base in builtin_configs() and isinstance(own.get("extensions"), list):
        usual = Config.of(load_config(base))
        extensions = usual.to_json()["extensions"]
        added = own["extensions"][len(extensions) :]
        expected = usual.settings | {"extensions": config.settings["extensions"]}
        # --ext gives a built-in extension its default options.
        defaults = {f"options.{name}": str(of[0]) for name, of in every_builtin().options.items()}
        expected = {key: defaults[key] for key in config.settings if key in defaults} | expected
        is_usual = (
            own["extensions"] == extensions + added and expected.items() <= config.settings.items()
        )
        if is_usual and (flag == "--hw" or not added):
            return [flag, base, *(word for name in added for word in ("--ext", str(name)))]
    return [flag, f"{config.name.removesuffix('.toml')}.toml"]


def _size(config: Config) -> list[str]:
    return ["--line-bits", str(config.line_bits), "--banks", str(config.banks)]


def _technology(measured: Iterable[Measurement | BenchmarkRegion]) -> list[str]:
    energy = next(filter(None, (each.energy for each in measured)), None)
    return ["--tech", energy.tech, "--clock-ns", f"{energy.clock_ns:g}"] if energy else []


def _run_command(point: Point) -> str:
    if not (own := workload_called(point.workload).command(point)):
        return ""
    words = ["csram", *own, *_hw(point.config), *_size(point.config)]
    if point.sim != DEFAULT_SIM:
        words += ["--sim", point.sim]
    if technology := _technology(point.ops.values()):
        words += ["--energy", *technology]
    return shlex.join(words)


def _check_command(check: ExtCheck) -> str:
    """Its clocks are left to the command, since the two sides may have different ones."""
    words = ["csram", "ext", "check", check.extension]
    if before := (check.benchmark or {}).get("without"):
        words += [*_hw(before.config), *_size(before.config)]
        words += [f"--cflags={shlex.join(check.cflags)}"] * bool(check.cflags)
        words += _technology(before.regions.values())[:2] or ["--stop-after", "benchmark"]
    else:
        words += [*_hw(_without_extension(check)), *_size(check.config)]
        words += ["--stop-after", "test" if check.test else "lint"]
    return shlex.join(words)


def _without_extension(check: ExtCheck) -> Config:
    """The hardware that the check added its extension to, as the last one."""
    settings = check.config.to_json()
    settings["name"] = check.config.name.removesuffix(f"+{check.extension}")
    if isinstance(extensions := settings.get("extensions"), list):
        settings["extensions"] = extensions[:-1]
    return Config.model_validate(settings)


def _synth_command(survey: Synthesis) -> str:
    designs = list(survey.designs.values())
    settings = [design.config.to_json() for design in designs]
    off = {name: key for name, key in SWITCHES.items() if not any(s.get(key, 1) for s in settings)}
    restored = dict.fromkeys(off.values(), True)
    *against, config = (Config.model_validate(each | restored) for each in settings)
    words = ["csram", "synth", *_hw(config)]
    words += [word for other in against for word in _hw(other, "--against")]
    sizes = {(each.line_bits, each.banks) for each in (*against, config)}
    words += [*(_size(config) if len(sizes) == 1 else []), "--tech", survey.tech]
    if survey.clock_ns:
        words += ["--clock-ns", f"{survey.clock_ns:g}"]
    if designs[0].wire_load:
        words += ["--wire-load", designs[0].wire_load]
    for measure in (*off, *["gating"] * (survey.clock_gating is False)):
        words += ["--without", measure]
    if against and survey.remaps not in (None, DEFAULT_REMAPS):
        words += ["--remaps", str(survey.remaps)]
    return shlex.join(words + ["--fpga"] * bool(designs[0].artix7_estimate))


def _hardware(results: Results) -> Table:
    configs = [run.config for run in results.points]
    configs += [design.config for survey in results.surveys for design in survey.designs.values()]
    rows = dict.fromkeys((config.name, _settings(config)) for config in configs)
    return Table(["hardware", "settings"], list(rows), "Hardware")


def _settings(config: Config) -> str:
    return "; ".join(f"{key} = {value}" for key, value in config.settings.items())


def _tools(results: Results) -> Table:
    measured: list[Point | Synthesis] = [*results.points, *results.surveys]
    used = [each.tools for each in measured]
    rows = {(name, text) for each in used for name, text in each.items() if isinstance(text, str)}
    return Table(["tool", "version"], sorted(rows), "Tools")


def _flags(results: Results) -> Table:
    files: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for run in results.points:
        by_file = run.tools.get("source_flags")
        if isinstance(by_file, dict):
            for file, flags in by_file.items():
                files[run.name, flags][file] = None
    rows = [[impl, flags, ", ".join(names)] for (impl, flags), names in files.items()]
    return Table(["implementation", "flags", "files"], rows, "Compiler flags")
