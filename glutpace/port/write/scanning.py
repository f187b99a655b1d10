"""Writes the scanf family as assignments."""

from glutpace.libc.formats import CONVERSION
from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import conventions
from glutpace.port.problems import Untranslatable
from glutpace.port.write import assignments, calls, code, library
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer


def scan(w: Writer, node: t.Call, is_used: bool) -> Py | None:
    name, count = node.library_name, 1 if node.library_name == "scanf" else 2
    source = [calls.variadic(w, each) for each in node.arguments[:count]]
    rest = conventions.arguments(node)[count:]
    targets = [each for each in rest if each.value.type.is_address]  # scanf_s has sizes too
    _check(build.uncast(node.arguments[count - 1]), len(targets))
    places = [conventions.target_of(each) for each in targets]
    for place in places:
        assignments.settle(w, place)
    old = [calls.variadic(w, each) for each in places]
    if name == "scanf" and all(map(w.is_still_zero, places)):
        old = []
    stream = Py("stdin")
    if name == "fscanf":
        stream = source.pop(0)
    elif name == "sscanf" and is_used:
        stream = w.temporary(code.call("StringStream", source.pop(0)), "words")
    function = name if stream.text == "stdin" and len(source) == count else f"{stream.atom}.scan"
    _unpack(w, targets, code.call(function, *source, *old))
    return Py(f"{stream.atom}.matched") if is_used else None


def _check(pattern: t.Expr, count: int) -> None:
    if (data := build.literal_text(pattern)) is None:
        raise Untranslatable("the format of this scanf is not written here", "write it in the call")
    conversions = CONVERSION.finditer(code.decoded(data))
    kinds = [each[5] for each in conversions if each[5] != "%" and "*" not in each[2]]
    if len(kinds) != count:
        what = "the arguments of this scanf do not match its format"
        raise Untranslatable(what, "give an address for each")


def _unpack(w: Writer, targets: list[conventions.Argument], values: Py) -> None:
    """A string goes into a char array's bytes by way of a name of its own."""
    names, strings = [], []
    for argument in targets:
        place = conventions.target_of(argument)
        if place.type.is_address and w.memory.pointee(place).is_raw:
            names.append(Py(w.names.temporary("word")))
            strings.append((argument, names[-1]))
        else:
            names.append(assignments.target(w, place))
    w.emit(f"{code.listed(names)} = {values}" if names else values)
    for argument, name in strings:
        library.put(w, argument, name)
