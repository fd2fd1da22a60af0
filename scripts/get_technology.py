"""Sees that synthesis has a technology, or the one named: if not, downloads sg13g2."""

import sys

from csram.support.errors import CsramError
from csram.synth.technology import PREFERRED, describe, find_default, load_technology


def main(*needed: str) -> None:
    try:
        found = find_default()
        if found and {*needed} <= {found.name}:
            return
        source = describe(PREFERRED).download
        assert source
        reason = "This target needs" if found else "With no package of osu018 here, synthesis uses"
        print(
            f"{reason} IHP's {PREFERRED}.\n"
            f"Downloading its {len(source.sha256)} Liberty files from {source.url}",
            file=sys.stderr,
        )
        load_technology(PREFERRED, download=True)
    except CsramError as error:
        remedy = "With no download: set PDK_ROOT to a copy of IHP-Open-PDK."
        print(f"csram: {error}\n{remedy}", file=sys.stderr)
        sys.exit(error.exit_status)


if __name__ == "__main__":
    main(*sys.argv[1:])
