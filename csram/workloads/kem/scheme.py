"""All that the host needs to know of a KEM: its sizes, its model and its checks of keys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar


class Parameters(Protocol):
    """One parameter set. Lengths are in bytes."""

    @property
    def name(self) -> str: ...
    @property
    def pk_bytes(self) -> int: ...
    @property
    def sk_bytes(self) -> int: ...
    @property
    def ct_bytes(self) -> int: ...
    @property
    def secret_bytes(self) -> int: ...
    @property
    def keygen_coin_bytes(self) -> int: ...
    @property
    def encaps_coin_bytes(self) -> int: ...


P = TypeVar("P", bound=Parameters)
P_contra = TypeVar("P_contra", bound=Parameters, contravariant=True)


class Model(Protocol[P_contra]):
    """A module with these functions. None of them checks its key."""

    def keygen(self, variant: P_contra, coins: bytes, /) -> tuple[bytes, bytes]: ...
    def encaps(self, variant: P_contra, pk: bytes, coins: bytes, /) -> tuple[bytes, bytes]: ...
    def decaps(self, variant: P_contra, sk: bytes, ct: bytes, /) -> bytes: ...
    def public_key_in(self, variant: P_contra, sk: bytes, /) -> bytes: ...
    def rejection_secret(self, variant: P_contra, sk: bytes, ct: bytes, /) -> bytes: ...


@dataclass(frozen=True)
class Refusal:
    """Why a key fails one of the standard's input checks, and what the firmware then returns."""

    reason: str
    status: int


def _accept(_variant: object, _key: bytes) -> None:
    return None


@dataclass(frozen=True)
class Scheme(Generic[P]):
    model: Model[P]
    variants: Sequence[P]
    check_pk: Callable[[P, bytes], Refusal | None] = _accept
    check_sk: Callable[[P, bytes], Refusal | None] = _accept


def split(data: bytes, *lengths: int) -> list[bytes]:
    """Pieces of the given lengths, then the rest."""
    pieces = []
    for length in lengths:
        pieces.append(data[:length])
        data = data[length:]
    return [*pieces, data]
