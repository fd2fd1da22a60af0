"""The instruction sets that a program may be compiled for."""

import re
from dataclasses import dataclass
from typing import Self

from csram.config import HardwareConfig
from csram.support.errors import InputError

_OURS, _ABI = "rv32imc", "ilp32"
# Version 2.2 counts Zicsr, Zifencei and the counters to I, so that no -march needs to name them.
TARGET_FLAGS = (f"-march={_OURS}", "-misa-spec=2.2", f"-mabi={_ABI}", "--specs=picolibc.specs")
_WITHIN_I = {"zicsr", "zifencei", "zicntr", "zihpm"}
_VERSION = r"\d+(?:p\d+)?"
_NAME = re.compile(r"rv32(i[a-wy\d_]*?)(?:_?([xz]\w+))?")
_COREV = "xcv"


@dataclass(frozen=True)
class Architecture:
    compiled_for: str = _OURS
    # The compiler finds its libraries by letters alone, and else takes the 64-bit ones.
    linked_for: str = _OURS

    @classmethod
    def named(cls, march: str) -> Self:
        """A is let through: it changes only atomic operations, which fault if they are reached."""
        refusal = f"cannot use -march={march}: the core is RV32IMC"
        if not (parts := _NAME.fullmatch(march.lower())):
            raise InputError(refusal)
        letters = re.sub(rf"{_VERSION}|_", "", parts[1])
        named = {re.sub(rf"{_VERSION}$", "", each): each for each in (parts[2] or "").split("_")}
        more = [name for name in named if name and name not in {*_WITHIN_I, "zca"}]
        lacking = [letter for letter in letters if letter not in "imac"]
        lacking += [name for name in more if name != "zmmul" and not name.startswith(_COREV)]
        if lacking:
            raise InputError(f"{refusal}, without {', '.join(map(str.capitalize, lacking))}")
        letters += "c" * ("zca" in named)
        base = "rv32" + "".join(letter for letter in "imac" if letter in letters)
        return cls("_".join([base, *(named[name] for name in more)]), base.replace("a", ""))

    def require(self, config: HardwareConfig) -> None:
        if _COREV in self.compiled_for and not config.corev:
            raise InputError(
                f"cannot use -march={self.compiled_for}: the core of {config.name} lacks the"
                " CORE-V extensions"
            )


def require_abi(abi: str) -> None:
    if abi != _ABI:
        raise InputError(f"cannot use -mabi={abi}: the core is RV32IMC, and its ABI is {_ABI}")
