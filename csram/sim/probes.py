"""Makes the signals that the power calculator samples readable in a Verilator build."""

from collections.abc import Sequence

from csram.build.hardware import Tree

FOLDER = "sim/activity"


def files(variables: Sequence[tuple[str, str]]) -> Tree:
    """Keeps just these variables readable, so that the rest of the model is optimised as ever.

    Each needs its module: a bare name could also match a genvar, which Verilator cannot expose.
    """
    lines = (f'public_flat_rd -module "{module}" -var "{name}"\n' for module, name in variables)
    return {f"{FOLDER}/probes.vlt": "".join(["`verilator_config\n", *lines]).encode()}
