"""Where a program keeps the words through which it asks the host: see sim/host/tohost.h."""

from csram.build.program import Program

SYMBOLS = ("tohost", "fromhost")


def tohost_options(program: Program) -> dict[str, int]:
    """A label with no size has 64 bits if it comes with `fromhost`, as it does in riscv-tests."""
    tohost, fromhost = map(program.symbols.get, SYMBOLS)
    if tohost is None:
        return {"tohost": 0, "tohost_bytes": 0, "fromhost": 0}
    is_paired = fromhost is not None and abs(fromhost.address - tohost.address) >= 8
    return {
        "tohost": tohost.address,
        "tohost_bytes": 8 if (tohost.size >= 8 if tohost.size else is_paired) else 4,
        "fromhost": fromhost.address if fromhost else 0,
    }


def may_lack_tohost(program: Program) -> bool:
    """Our own start-up code leaves by the exit register, and needs none."""
    return not program.symbols.keys() & {"tohost", "csram_start"}
