"""What a person would write for the common cases of some of the library's calls."""

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import conventions
from glutpace.port.write import (
    arithmetic,
    assignments,
    code,
    expressions,
    library,
    objects,
    pointers,
)
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer

DONE = Py("")  # all of it has been emitted
_GENERATORS = "glGenTextures", "glGenBuffers", "glGenVertexArrays"


def shortcut(w: Writer, node: t.Call, is_used: bool) -> Py | None:
    match node.library_name, node.arguments:
        case name, [count, t.Address(operand=place)] if name in _GENERATORS:
            if build.constant(count) == 1 and not w.memory.place(place).is_raw:
                assignments.put(w, place, code.call(name, 1))
                return DONE
        case "pow" | "powf", [base, power] if build.constant(power) in (2, 3) and not w.is_rounding:
            exponent = code.number(int(build.constant(power) or 0))
            return code.binary(expressions.value(w, base), "**", exponent)
        case "fread", [t.Address(operand=t.Name() | t.Member() as place), size, count, file]:
            total = (build.constant(size) or 0) * (build.constant(count) or 0)
            if place.type.is_number and total == place.type.size and build.is_pure(file):
                return _read_number(w, place, file, count if is_used else None)
        case "substr", [string, start, count] if build.constant(start) == 0:
            return Py(f"{pointers.text(w, string).atom}[:{arithmetic.unwrapped(w, count)}]")
        case "strrchr", [string, character] if w.memory.pointee(string).is_raw:
            found = w.temporary(
                code.call(f"{pointers.text(w, string)}.rfind", expressions.letter(w, character)),
                "found",
            )
            inner = code.call("pointer", pointers.pointer(w, string), found)
            return code.ternary(Py(f"{found} >= 0"), inner, Py("None"))
        case "time", [also] if not build.is_null(also):
            library.put(w, conventions.arguments(node)[0], Py("int(time.time())"))
            return expressions.natural(w, build.dereference(also)) if is_used else DONE
        case "fflush", [t.Literal(value=None) | t.Name(variable=t.Variable(name="stdin"))]:
            return Py("0") if is_used else Py("sys.stdout.flush()")
        case "__assert", [t.Conditional(test=asserted)]:
            w.emit(f"assert {str(expressions.test(w, asserted)).removesuffix(' and True')}")
            return DONE
    return None


def _read_number(w: Writer, place: t.Expr, file: t.Expr, count: t.Expr | None) -> Py:
    stream = expressions.value(w, file).atom
    assignments.put(w, place, code.call(f"{stream}.read_number", objects.ctype(w, place.type)))
    if count is None:
        return DONE
    return code.ternary(Py(f"{stream}.at_end"), Py("0"), arithmetic.unwrapped(w, count))
