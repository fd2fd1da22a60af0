"""The core's registers, as gdb names and numbers them."""

PC, FIRST_CSR = 32, 65
_NAMES = (
    "zero ra sp gp tp t0 t1 t2 fp s1 a0 a1 a2 a3 a4 a5 a6 a7"
    " s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 t3 t4 t5 t6 pc"
)
_TYPES = {"ra": "code_ptr", "pc": "code_ptr"} | dict.fromkeys(("sp", "gp", "tp", "fp"), "data_ptr")
WRITABLE_CSRS = {
    0x300: "mstatus",
    0x304: "mie",
    0x305: "mtvec",
    0x320: "mcountinhibit",
    0x323: "mhpmevent3",
    0x340: "mscratch",
    0x341: "mepc",
    0x342: "mcause",
    0xB00: "mcycle",
    0xB02: "minstret",
    0xB03: "mhpmcounter3",
    0xB80: "mcycleh",
    0xB82: "minstreth",
    0xB83: "mhpmcounter3h",
}
_FIXED_CSRS = {0x301: "misa", 0x343: "mtval", 0x344: "mip", 0xF14: "mhartid"}
_LOOP_CSRS = {
    0xCC0 + 4 * loop + offset: f"lp{name}{loop}"
    for loop in range(2)
    for offset, name in enumerate(("start", "end", "count"))
}


def csrs(corev: bool) -> dict[int, str]:
    return WRITABLE_CSRS | _FIXED_CSRS | (_LOOP_CSRS if corev else {})


def _feature(name: str, registers: dict[int, str]) -> str:
    rows = (
        f'<reg name="{each}" bitsize="32" regnum="{number}" type="{_TYPES.get(each, "int")}"/>'
        for number, each in sorted(registers.items())
    )
    return f'<feature name="org.gnu.gdb.riscv.{name}">{"".join(rows)}</feature>'


def description(corev: bool) -> str:
    """With no operating system, gdb leaves single steps to us."""
    return (
        '<?xml version="1.0"?><!DOCTYPE target SYSTEM "gdb-target.dtd"><target version="1.0">'
        "<architecture>riscv:rv32</architecture><osabi>none</osabi>"
        + _feature("cpu", dict(enumerate(_NAMES.split())))
        + _feature("csr", {FIRST_CSR + number: name for number, name in csrs(corev).items()})
        + "</target>"
    )
