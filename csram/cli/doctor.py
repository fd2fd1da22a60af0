"""`csram doctor`: which tools are installed."""

import click

from csram import api
from csram.cli.options import json_option
from csram.cli.output import console, figure_table, print_json


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """List each tool, its version, and how to get a missing one."""
    done = api.doctor()
    findings = done.tools
    if as_json:
        print_json(done)
    else:
        table = figure_table("tool")
        table.add_column("for")
        table.add_column("version", overflow="fold")
        for finding in findings:
            status = finding.version or f"MISSING: {finding.remedy}"
            table.add_row(finding.name, finding.needed_for, status)
        console().print(table, f"Builds are cached in {done.cache}; it is safe to delete.")
    if missing := [finding.name for finding in findings if finding.essential and finding.remedy]:
        raise api.InputError(f"no program can run without {', '.join(missing)}")
