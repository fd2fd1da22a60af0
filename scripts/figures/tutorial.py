"""What the tutorial's last command prints."""

from csram.resources import SOURCE_ROOT
from scripts.figures import lab


def price() -> str:
    folder = SOURCE_ROOT / "examples/montgomery"
    lines = lab.output("ext", "check", str(folder), "--tech", "osu018").splitlines()
    tables = (line.rstrip() for line in lines if not line.startswith(("lint:", "test:")))
    text = "\n".join(tables).strip("\n").replace("\n\n\n", "\n\n")
    return f"```text\n{text}\n```"
