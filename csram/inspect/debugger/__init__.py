"""`csram run --gdb`: a server of gdb's remote protocol, in front of sim/debug."""

from csram.inspect.debugger.attach import Debugger
from csram.inspect.debugger.link import Link

__all__ = ["Debugger", "Link"]
