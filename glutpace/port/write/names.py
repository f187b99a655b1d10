"""Python's name for each thing. A name changes only where it must."""

import builtins
import keyword
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import chain, count

from glutpace.port import tree as t
from glutpace.port.write.code import MAY_CLASH
from glutpace.port.write.imports import IMPORTED

_STAR_IMPORTED = (
    "os", "sys", "ctypes", "traceback", "sizeof", "c_int", "c_ubyte", "c_char_p", "c_void_p",
)  # fmt: skip
_OWNED = {*keyword.kwlist, *dir(builtins), *_STAR_IMPORTED, "self", "each", "arguments", "glutpace"}
_OWNED_IN_CLASSES = {*keyword.kwlist, "copy", "assign", "field", "staticmethod", "self"}
OPERATORS = {
    "+": "add", "-": "sub", "*": "mul", "/": "truediv", "%": "mod", "^": "xor",
    "&": "and", "|": "or", "<<": "lshift", ">>": "rshift",
    "==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge",
    "+=": "iadd", "-=": "isub", "*=": "imul", "/=": "itruediv", "[]": "getitem", "()": "call",
}  # fmt: skip
_WORDS = {
    "=": "assign",
    "++": "increment",
    "--": "decrement",
    "!": "is_false",
    "<<": "write",
    ">>": "read",
}


def _unused(name: str, *taken: Container[str | None]) -> str:
    numbered = (f"{name.removesuffix('_')}_{number}" for number in count(2))
    return next(
        each for each in chain([name], numbered) if not any(each in names for names in taken)
    )


def _legal(name: str, owned: Container[str] = _OWNED) -> str:
    name = re.sub(r"^__+", "_", re.sub(r"\W+", "_", name))
    if name in owned:
        return f"{name}_"
    return name + MAY_CLASH * (name in IMPORTED and owned is _OWNED)


def _function_word(function: t.Function) -> str:
    symbol = function.name.removeprefix("operator").strip()
    if function.name.startswith("~"):
        return "destroy"
    if not re.match(r"operator\W", function.name):
        return function.name
    return _WORDS.get(symbol) or OPERATORS.get(symbol) or f"to_{symbol}"


def _special_name(method: t.Function) -> str | None:
    symbol = method.name.removeprefix("operator")
    if symbol == "what" and method.record and method.record.exception:
        return "__str__"
    if symbol == "-" and not method.parameters:
        return "__neg__"
    if symbol not in OPERATORS or not (method.parameters or symbol == "()"):
        return None
    if symbol in ("+=", "-=", "*=", "/=") and not returns_only_self(method):
        return None
    return f"__{OPERATORS[symbol]}__"


def returns_only_self(method: t.Function) -> bool:
    values = [
        node.value for node in t.walk(method.body) if isinstance(node, t.Return) and node.value
    ]
    pointers = [each.base if isinstance(each, t.Index) else each for each in values]
    return all(isinstance(each, t.Name) and each.variable is method.this for each in pointers)


def variables_in(roots: Iterable[t.Node | None] | None) -> Iterator[t.Variable | t.Function]:
    for node in t.walk(roots):
        if isinstance(node, t.Name | t.Declare | t.Range | t.ForEach):
            yield node.variable
        elif isinstance(node, t.Lambda):
            yield from chain(node.function.parameters, variables_in(node.function.body))
        elif isinstance(node, t.FunctionName):
            yield node.function


class Names:
    def __init__(self, program: t.Program) -> None:
        self.used: set[object] = set()
        self._names: dict[object, str] = {}
        self._module: set[str] = set()
        self._locals: set[str] = set()
        self.temporaries: set[str] = set()
        self._classes = {self._add(record, record.name) for record in program.records}
        members = [
            member
            for item in program.items
            if isinstance(item, t.Enumeration)
            for member in item.members
        ]
        variables = [item for item in program.items if isinstance(item, t.Variable)]
        for function in program.functions:
            if not function.record and not function.is_lambda:
                self._add(function, _function_word(function))
        for variable in sorted(members + variables, key=lambda each: each.prototype != t.NOWHERE):
            is_taken = _legal(variable.name) in self._module and variable.owner.isidentifier()
            self._add(variable, f"{variable.owner}_{variable.name}" if is_taken else variable.name)
        self._relatives: defaultdict[t.Record, set[t.Record]] = defaultdict(set)
        for heir in program.records:
            for record in heir.lineage:
                self._relatives[record].update(heir.lineage)  # they may be parts of one object
        self._methods: defaultdict[t.Record, dict[object, str]] = defaultdict(dict)
        for record in sorted(program.records, key=lambda each: len(each.lineage)):
            self._name_members(record)

    def __getitem__(self, thing: t.Variable | t.Function | t.Record) -> str:
        self.used.add(thing)
        return self._names.get(thing) or thing.name

    def heirs(self, record: t.Record) -> set[t.Record]:
        """The other classes that an object with this class's part may have."""
        return self._relatives[record] - {*record.lineage}

    def _add(self, thing: object, name: str) -> str:
        name = self._names[thing] = _unused(_legal(name), self._module)
        self._module.add(name)
        return name

    def _name_members(self, record: t.Record) -> None:
        """In one family of classes, methods share a name only if they share their parameters."""
        relatives, family = self._relatives[record], self._methods[record]
        for relative in sorted(relatives, key=lambda each: each.at):
            family.update(self._methods[relative])
        taken = {self._names.get(member) for each in relatives for member in each.fields}
        for member in record.fields:
            self._names[member] = _unused(
                _legal(member.name, _OWNED_IN_CLASSES), taken, family.values()
            )
            taken.add(self[member])
        for method in record.methods:
            key = method.name, method.is_const, *(each.type for each in method.parameters)
            if method.name.startswith("~"):
                family[key] = "destroy"
            elif method.overrides:
                family[key] = self[method.root]
            elif key not in family or any(
                self._names.get(each) == family[key] for each in record.methods
            ):
                special = _special_name(method)
                word = _legal(_function_word(method), _OWNED_IN_CLASSES)
                is_free = special and special not in family.values()
                name = special if special and is_free else _unused(word, taken, family.values())
                key = key if key not in family else (*key, method)
                family[key] = name
            self._names[method] = family[key]

    def enter(self, functions: list[t.Function]) -> None:
        """Names the locals. Python has one scope for a whole function."""
        named = dict.fromkeys(
            each
            for function in functions
            for each in (*function.parameters, *variables_in(function.body))
        )
        local = [each for each in named if isinstance(each, t.Variable) and each.is_local]
        outer = {
            self[each] for each in named.keys() - local if not getattr(each, "record", None)
        } | self._classes
        self._locals = {_legal(variable.name) for variable in local} | outer
        self.temporaries = set()
        kept = {_legal(each.name) for each in local if not each.shadows}
        for variable in local:
            name = _legal(variable.name)
            if variable.name == "self" and variable.at == t.NOWHERE:
                name = "self"
            elif name in outer or (variable.shadows and name in kept):
                name = _unused(name, self._locals, self._module)
                self._locals.add(name)
            self._names[variable] = name
            kept.add(name)

    def temporary(self, word: str) -> str:
        name = _unused(word, self._locals, self._module)
        self._locals.add(name)
        self.temporaries.add(name)
        return name
