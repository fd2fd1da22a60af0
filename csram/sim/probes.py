"""Makes the signals that the power calculator samples readable in a Verilator build."""

from csram.hardware import Tree

FOLDER = "sim/activity"


def files(variables: tuple[str, ...]) -> Tree:
    """Keeps just these variables readable, so that the rest of the model is optimised as ever."""
    if not variables:
        return {}
    readable = "".join(f'public_flat_rd -module "*" -var "{name}"\n' for name in variables)
    return {f"{FOLDER}/probes.vlt": f"`verilator_config\n{readable}".encode()}
