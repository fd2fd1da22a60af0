"""`csram doctor`: which tools are installed."""

import click

from csram import api
from csram.cli.options import json_option
from csram.cli.output import console, figure_table, print_json


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """List each tool, its version, and how to get one that is missing or too old."""
    done = api.doctor()
    findings = done.tools
    if as_json:
        print_json(done)
    else:
        table = figure_table("tool")
        table.add_column("for")
        table.add_column("oldest")
        table.add_column("version", overflow="fold")
        for finding in findings:
            problem = "TOO OLD" if finding.version else "MISSING"
            status = f"{problem}: {finding.remedy}" if finding.remedy else finding.version
            table.add_row(finding.name, finding.needed_for, finding.minimum, status)
        console().print(table, f"Builds are cached in {done.cache}; it is safe to delete.")
    lacking = [
        f"{finding.name} {finding.minimum} or later" if finding.version else finding.name
        for finding in findings
        if finding.essential and finding.remedy
    ]
    if lacking:
        raise api.InputError(f"no program can run without {', '.join(lacking)}")
