"""Runs the command line in this process, and reads what it writes."""

import csv

from click.testing import CliRunner

from csram.cli.main import cli


def csram(*arguments):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))
