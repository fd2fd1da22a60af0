"""The folder that `csram kem --out` fills."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from csram.records.kem import KemRun
from csram.support.errors import InputError
from csram.support.folders import make_folder, write_files
from csram.support.outputs import Output
from csram.workloads.kem import keyfiles
from csram.workloads.kem.scheme import Model
from csram.workloads.kem.workload import Calls

_FIELDS = {
    "pk": keyfiles.PUBLIC_KEY,
    "sk": keyfiles.SECRET_KEY,
    "ct": keyfiles.CIPHERTEXT,
    "ss": keyfiles.Field("a shared secret", lambda variant: variant.secret_bytes),
}
_NOT_FRODOKEM = "NOT-FRODOKEM.txt"


@dataclass(frozen=True)
class KeyFolder:
    path: Path
    model: Model[Any]
    calls: Calls[Any]
    keygen_coins: bytes  # of the key that stands in for one that was not given

    def _file(self, name: str) -> Path:
        return self.path / f"{name}.bin"

    @property
    def _made(self) -> set[str]:
        return {name for case in self.calls.cases.values() for name in case.expected}

    def prepare(self) -> list[Output]:
        """Makes the folder, and returns the files that may be written."""
        make_folder(self.path)
        files = [*map(self._file, sorted(self._made)), self.path / _NOT_FRODOKEM]
        return list(map(Output, files))

    def write(self, run: KemRun) -> None:
        files = {f"{n}.bin": data for each in run.outputs.values() for n, data in each.items()}
        warning = {_NOT_FRODOKEM: f"{run.variant} wrote {', '.join(files)} here.\n"}
        write_files(self.path, {**files, **(warning if run.is_frodokem is False else {})})

    def warnings(self) -> Iterator[str]:
        """One for each file of an earlier run that does not go with those of this one."""
        left = [name for name in _FIELDS if name not in self._made and self._file(name).is_file()]
        old = {name: self._read(name) for name in left}
        for name in left:
            if problem := self._mismatch(name, old):
                yield f"Warning: {self._file(name)} is left from an earlier run, and {problem}."

    def _read(self, name: str) -> bytes:
        try:
            return keyfiles.read_field(self._file(name), _FIELDS[name], self.calls.parameters)
        except InputError:
            return b""  # of another parameter set

    def _mismatch(self, name: str, old: Mapping[str, bytes]) -> str | None:
        model, variant, cases = self.model, self.calls.parameters, self.calls.cases.values()
        now = {n: data for case in cases for n, data in {**case.inputs, **case.expected}.items()}
        if name == "ct" and "ct" in now:
            return None if old["ct"] == now["ct"] else "is not the ciphertext of ss.bin"
        sk = now.get("sk") or model.keygen(variant, self.keygen_coins)[1]
        own_pk = model.public_key_in(variant, sk)
        if name in ("pk", "sk"):
            pk = old["pk"] if name == "pk" else model.public_key_in(variant, old["sk"])
            fits = pk == now.get("pk", own_pk)
        elif ct := old.get("ct"):
            ss = model.decaps(variant, sk, ct)
            rejected = model.rejection_secret(variant, sk, ct)
            fits = ss == old["ss"] if name == "ss" else ss != rejected
        else:
            fits = "ct" not in old  # a shared secret alone cannot be checked
        return None if fits else "belongs to another key"
