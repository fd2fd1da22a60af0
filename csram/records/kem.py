"""The record of `csram kem`."""

from typing import Self

from pydantic import Field

from csram.inspect.profile import Profile
from csram.records.counts import Measurement
from csram.records.point import Point, Run
from csram.support.record import Count, absent, unsaved


class KemRun(Run):
    """One or more operations of one firmware image, each of which gave the model's outputs."""

    workload: str = "FrodoKEM"  # the only one before this field
    variant: str
    gen_a: str | None = None
    is_frodokem: bool | None = None
    impl: str
    protection: str | None = None
    ops: dict[str, Measurement] = Field(min_length=1)
    code_bytes: Count | None = None
    csram_bytes: Count | None = None
    profile: Profile | None = absent()
    outputs: dict[str, dict[str, bytes]] = unsaved(dict)  # by operation: pk, sk, ct or ss

    def joined(self, later: Self) -> Self:
        both = {"ops": self.ops | later.ops, "outputs": self.outputs | later.outputs}
        return self.model_copy(update=both)

    def point(self) -> Point:
        version = self.tools.get("csram")
        return Point(
            workload=self.workload,
            variant=self.variant,
            impl=self.impl,
            sim=self.sim,
            config=self.config,
            ops=self.ops,
            tools=self.tools,
            source=self,
            protection=self.protection,
            code_bytes=self.code_bytes,
            csram_bytes=self.csram_bytes,
            versions=dict.fromkeys(self.ops, version if isinstance(version, str) else None),
        )
