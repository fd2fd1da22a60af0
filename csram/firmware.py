"""Released names: they build the program of a job for `Pricing.simulate`."""

from csram.build.firmware import Source, build_firmware

__all__ = ["Source", "build_firmware"]
