"""Sees that synthesis has a technology: where there is none, downloads sg13g2."""

import sys

from csram.support.errors import CsramError
from csram.synth.technology import PREFERRED, describe, find_default, load_technology


def main() -> None:
    try:
        if find_default():
            return
        source = describe(PREFERRED).download
        assert source
        print(
            f"No package here has the cell library osu018, so synthesis uses IHP's {PREFERRED}.\n"
            f"Downloading its {len(source.sha256)} Liberty files from {source.url}",
            file=sys.stderr,
        )
        load_technology(PREFERRED, download=True)
    except CsramError as error:
        remedy = "With no download: set PDK_ROOT to a copy of IHP-Open-PDK."
        print(f"csram: {error}\n{remedy}", file=sys.stderr)
        sys.exit(error.exit_status)


if __name__ == "__main__":
    main()
