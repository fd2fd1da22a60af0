"""`csram doctor`: which tools are installed."""

from dataclasses import asdict

import click

from csram.cache import cache_root
from csram.cli.options import json_option
from csram.cli.output import console, figure_table, print_json
from csram.doctor import examine
from csram.errors import InputError


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """List each tool, its version, and how to get a missing one."""
    findings = examine()
    if as_json:
        print_json({"schema": 1, "cache": str(cache_root()), "tools": [*map(asdict, findings)]})
    else:
        table = figure_table("tool")
        table.add_column("for")
        table.add_column("version", overflow="fold")
        for finding in findings:
            status = finding.version or f"MISSING: {finding.remedy}"
            table.add_row(finding.name, finding.needed_for, status)
        console().print(table, f"Builds are cached in {cache_root()}; it is safe to delete.")
    if missing := [finding.name for finding in findings if finding.essential and finding.remedy]:
        raise InputError(f"no program can run without {', '.join(missing)}")
