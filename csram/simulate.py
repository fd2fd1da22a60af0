"""Released names: the job that `Pricing.simulate` takes, and its result."""

from csram.sim.job import Job
from csram.sim.result import RunResult
from csram.sim.run import simulate

__all__ = ["Job", "RunResult", "simulate"]
