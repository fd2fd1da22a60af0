"""How a program declares a variable, as its DWARF tells."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from math import prod
from typing import TYPE_CHECKING, Any

from csram.build.debug_info import units_of
from csram.build.program import Program, Symbol

if TYPE_CHECKING:
    from elftools.dwarf.die import DIE

# numpy's letter for each DW_ATE_* encoding that it has, and the sizes that go with it.
_KINDS = {2: "b", 4: "f", 5: "i", 6: "i", 7: "u", 8: "u", 16: "u"}
_SIZES = {"b": (1,), "f": (2, 4, 8), "i": (1, 2, 4, 8), "u": (1, 2, 4, 8)}
_ALIASES = {"typedef", "const_type", "volatile_type", "restrict_type", "atomic_type"}
_SCOPES = {"namespace", "subprogram", "lexical_block"}
_AGGREGATES = {"array_type", "structure_type", "union_type"}
_C_LANGUAGES = (0x01, 0x02, 0x0C, 0x1D, 0x2C, 0x3E)  # DW_LANG_C89 to DW_LANG_C23
_OP_ADDR, _OP_ADDRX = 0x03, 0xA1


@dataclass(frozen=True)
class Type:
    size: int
    # The element types, as numpy spells them, of which it can be seen as one array. A union may
    # have several, and a struct of mixed members has none.
    elements: frozenset[str] = frozenset()
    shape: tuple[int, ...] = ()  # in elements, if there is one element type
    is_numbers: bool = False  # a number or an array of numbers, with no struct or union


@dataclass(frozen=True)
class Declaration:
    type: Type
    is_const: bool  # so the compiler may have built its first values into the code
    is_c_aggregate: bool  # whose values GCC leaves alone if it is weak, even though it is const


def _tag(entry: "DIE") -> str:
    return str(entry.tag).removeprefix("DW_TAG_")


def _value(entry: "DIE", name: str) -> Any:
    attribute = entry.attributes.get(f"DW_AT_{name}")
    return attribute.value if attribute else None


def _follow(entry: "DIE", name: str) -> "DIE | None":
    present = f"DW_AT_{name}" in entry.attributes
    return entry.get_DIE_from_attribute(f"DW_AT_{name}") if present else None


def _children(entry: "DIE") -> Iterator["DIE"]:
    last = entry.offset
    for child in entry.iter_children():
        if child.offset <= last:  # pyelftools would follow it for ever
            raise ValueError("an entry's sibling comes before it")
        last = child.offset
        yield child


def _number(kind: str | None, size: int) -> Type:
    known = kind and size in _SIZES[kind]
    return Type(size, frozenset([f"<{kind}{size}"]), (), True) if known else Type(size)


def _length(dimension: "DIE") -> int:
    """Zero if it is not given, as in `extern int v[];`."""
    last = _value(dimension, "upper_bound")
    return int(_value(dimension, "count") or 0) if last is None else (last + 1) % (1 << 32)


def _joined(size: int, members: list[Type], is_union: bool) -> Type:
    members = [member for member in members if member.size]
    if len(members) == 1 and members[0].size == size:  # such as std::array
        return replace(members[0], is_numbers=False)
    elements = frozenset[str]()
    if is_union:
        elements = elements.union(*(m.elements for m in members if m.size == size))
    elif members and sum(member.size for member in members) == size:  # there is no padding
        elements = frozenset.intersection(*(member.elements for member in members))
    return Type(size, elements, (size // int(min(elements)[2:]),) if elements else ())


def _read_type(outermost: "DIE | None") -> Type:
    @cache  # the members of nested structs are many, and their types few
    def read(entry: "DIE | None") -> Type:
        if entry is None:
            return Type(0)
        tag, size = _tag(entry), int(_value(entry, "byte_size") or 0)
        if tag in _ALIASES or (tag == "enumeration_type" and _follow(entry, "type")):
            return read(_follow(entry, "type"))
        if tag in ("base_type", "enumeration_type"):
            foreign = _value(entry, "endianity") == 1 or _value(entry, "name") == b"__bf16"
            return _number(None if foreign else _KINDS.get(_value(entry, "encoding") or 5), size)
        if tag == "pointer_type":
            return _number("u", 4)
        if tag == "array_type":
            inner, shape = read(_follow(entry, "type")), tuple(map(_length, _children(entry)))
            return replace(inner, size=inner.size * prod(shape), shape=(*shape, *inner.shape))
        members = [
            child
            for child in _children(entry)
            if _tag(child) in ("member", "inheritance") and not _value(child, "declaration")
        ]
        if any(_value(member, "bit_size") for member in members):
            return Type(size)
        return _joined(size, [read(_follow(m, "type")) for m in members], tag == "union_type")

    return read(outermost)


def _qualifiers(entry: "DIE | None") -> set[str]:
    """The tags that lead to the element type, and that type's own."""
    if entry is None:
        return set()
    leads_on = _tag(entry) in {*_ALIASES, "array_type"}
    return {_tag(entry)} | _qualifiers(_follow(entry, "type") if leads_on else None)


def _variables(scope: "DIE") -> Iterator["DIE"]:
    for entry in _children(scope):
        if _tag(entry) == "variable":
            yield entry
        elif _tag(entry) in _SCOPES:
            yield from _variables(entry)


def _address(variable: "DIE") -> int | None:
    from elftools.dwarf.dwarf_expr import DWARFExprParser

    location = _value(variable, "location")
    if not isinstance(location, list) or location[:1] not in ([_OP_ADDR], [_OP_ADDRX]):
        return None
    first, *others = DWARFExprParser(variable.cu.structs).parse_expr(location)
    if others:
        return None
    (given,) = first.args
    return int(given if first.op == _OP_ADDR else variable.dwarfinfo.get_addr(variable.cu, given))


def _with_origins(variable: "DIE") -> list["DIE"]:
    """A definition leaves out what an earlier declaration has said."""
    origin = _follow(variable, "specification") or _follow(variable, "abstract_origin")
    return [variable, *(_with_origins(origin) if origin else ())]


def _fitted(declared: Type, size: int) -> Type | None:
    """The type with any open length filled in, if a symbol of this size can have it."""
    if declared.size == size:
        return declared
    if declared.shape[:1] == (0,) and declared.elements:
        row = int(min(declared.elements)[2:]) * prod(declared.shape[1:])
        if row and size % row == 0:
            return replace(declared, size=size, shape=(size // row, *declared.shape[1:]))
    return None


def declaration_of(program: Program, symbol: Symbol) -> Declaration | None:
    """Found by address: C++ and static variables have other names than their symbols."""
    found = None
    with units_of(program) as units:
        for variable in (v for unit in units for v in _variables(unit.get_top_DIE())):
            defines = _address(variable) == symbol.address
            # C may declare a variable that assembly, or a file built without -g, defines.
            name = _value(variable, "linkage_name") or _value(variable, "name")
            if not defines and not (name == symbol.name.encode() and _value(variable, "external")):
                continue
            entries = _with_origins(variable)
            typed = next(filter(None, (_follow(entry, "type") for entry in entries)), None)
            if typed is None:  # as with -g1
                continue
            declared, qualifiers = _fitted(_read_type(typed), symbol.size), _qualifiers(typed)
            is_const = defines and "const_type" in qualifiers and "volatile_type" not in qualifiers
            is_c = _value(entries[-1].cu.get_top_DIE(), "language") in _C_LANGUAGES
            is_c_aggregate = is_c and not qualifiers.isdisjoint(_AGGREGATES)
            if declared and defines:
                return Declaration(declared, is_const, is_c_aggregate)
            if defines or (declared and not found):
                found = Declaration(declared or Type(symbol.size), is_const, is_c_aggregate)
    return found
