"""Writes the library's calls for which a template is not enough."""

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes import conventions
from glutpace.port.problems import Untranslatable
from glutpace.port.write import (
    arithmetic,
    assignments,
    code,
    expressions,
    formats,
    library,
    objects,
    pointers,
)
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer

DONE = Py("")


def shortcut(w: Writer, node: t.Call, is_used: bool) -> Py | None:
    """What a person would write for a common case. DONE if that is all emitted."""
    match node.library_name, node.arguments:
        case "glGenTextures" | "glGenBuffers" | "glGenVertexArrays", [
            count,
            t.Address(operand=place),
        ] if build.constant(count) == 1 and not w.memory.place(place).is_raw:
            assignments.put(w, place, code.call(node.library_name, 1))
            return DONE
        case "pow" | "powf", [base, power] if build.constant(power) in (2, 3) and not w.is_rounding:
            return code.binary(
                expressions.value(w, base), "**", code.number(int(build.constant(power) or 0))
            )
        case "fread", [t.Address(operand=t.Name() | t.Member() as place), size, count, file]:
            total = (build.constant(size) or 0) * (build.constant(count) or 0)
            if place.type.is_number and total == place.type.size and build.is_pure(file):
                return _read_number(
                    w, place, expressions.value(w, file), count if is_used else None
                )
        case "substr", [string, start, count] if build.constant(start) == 0:
            return Py(f"{pointers.text(w, string).atom}[:{arithmetic.unwrapped(w, count)}]")
        case "time", [also] if not build.is_null(also):
            library.put(w, conventions.arguments(node)[0], Py("int(time.time())"))
            return expressions.natural(w, build.dereference(also)) if is_used else DONE
        case "fflush", [file] if build.is_null(file) or (
            isinstance(file, t.Name) and file.variable.name == "stdin"
        ):
            return Py("0") if is_used else Py("sys.stdout.flush()")
        case "__assert", [t.Expr() as asserted]:
            while isinstance(asserted, t.Cast) or (
                isinstance(asserted, t.Unary) and isinstance(asserted.operand, t.Unary)
            ):
                asserted = (
                    asserted.operand.operand
                    if isinstance(asserted, t.Unary) and isinstance(asserted.operand, t.Unary)
                    else asserted.operand
                )
            w.emit(f"assert {expressions.test(w, asserted)}")
            return DONE
    return None


def _read_number(w: Writer, place: t.Expr, file: Py, count: t.Expr | None) -> Py:
    assignments.put(w, place, code.call(f"{file.atom}.read_number", objects.ctype(w, place.type)))
    if count is None:
        return DONE
    return code.ternary(Py(f"{file.atom}.at_end"), Py("0"), arithmetic.unwrapped(w, count))


def call(w: Writer, node: t.Call, is_used: bool) -> Py | None:
    assert node.function and node.function.template
    (name, _, detail), arguments = node.function.template.partition(" "), node.arguments
    match name, arguments:
        case "@print", _:
            return formats.print_call(w, node, is_used)
        case "@scan", _:
            return formats.scan(w, node, is_used)
        case "@insert" | "@extract", _:
            stream = formats.insert(w, node) if name == "@insert" else formats.extract(w, node)
            return stream if is_used else None
        case "@to_string", [number]:
            return formats.joined(
                w, [formats.field(w, number, "f" if number.type.kind == "float" else "")]
            )
        case "@refuse", [t.Literal(value=bytes(message))]:
            raise Untranslatable(*message.decode().split(": ", 1))
        case "@system", [t.Literal(value=b"pause" | b"PAUSE" | b"Pause")]:
            w.emit('if sys.platform == "win32": os.system("pause")')
            return Py("0") if is_used else None
        case "@system", [t.Literal(value=b"cls" | b"CLS" | b"clear")] if not is_used:
            return Py("clear_console()")
        case "@system", [command]:
            w.emit("sys.stdout.flush()")
            return code.call("os.system", pointers.text(w, command))
        case "@sound", [t.Literal(value=bytes(sound))]:
            w.emit("pass")
            w.lines[-1].comment = f"# TODO: no sound is played here: {code.decoded(sound)}"
            return Py("1") if is_used else None
        case "@image", [path, *sizes, channels]:
            pixels = w.names.temporary("pixels")
            places = [
                assignments.target(w, build.dereference(each)) if not build.is_null(each) else "_"
                for each in sizes
            ]
            loaded = code.call("load_image", pointers.text(w, path), expressions.value(w, channels))
            w.emit(f"{code.listed([pixels, *places])} = {loaded}")
            return Py(pixels) if is_used else None
        case "@realloc", [old, room]:
            return code.call(
                "realloc", pointers.pointer(w, old, True), expressions.natural(w, room)
            )
        case "@downcast", [address] if node.type.item.record:
            written = expressions.value(w, address)
            written = written if build.is_pure(address) else w.temporary(written)
            return code.ternary(
                code.call("isinstance", written, w.names[node.type.item.record]),
                written,
                Py("None"),
            )
        case "@reversed", [container] if w.loops and getattr(w.loops[-1], "source", None) is node:
            return code.call("reversed", expressions.natural(w, container))
        case "@copy", [copied]:
            return objects.owned(w, copied)
        case "@fill", [whole, item]:
            part = whole if isinstance(whole, t.Slice) else t.Slice(whole.type, whole)
            count = code.call("len", pointers.part(w, part))
            filled = objects.repeated(
                w, part.type.item, w.memory.place(part), count, build.cast(item, part.type.item)
            )
            w.emit(f"{assignments.target(w, part)} = {filled}")
            return None
        case "@resize", [vector, count, *item]:
            written, length = expressions.natural(w, vector), arithmetic.unwrapped(w, count)
            more = code.binary(length, "-", code.call("len", written))
            added = objects.repeated(
                w, vector.type.item, w.memory.place(vector), more, item[0] if item else None
            )
            w.emit(f"{written.atom}[{length}:] = {added}")
            return None
        case "@find", [mapping, key] if node.type.item.record and build.is_pure(key):
            written, wanted = expressions.natural(w, mapping), expressions.value(w, key)
            entry = code.call(w.names[node.type.item.record], wanted, f"{written.atom}[{wanted}]")
            return code.ternary(code.binary(wanted, "in", written), entry, Py("None"))
        case "@open", _:
            return _open(w, node, detail)
    raise Untranslatable(f"this use of {node.function.name} has no translation")


def _open(w: Writer, node: t.Call, mode: str) -> Py:
    stream = node.arguments[:1] if node.library_name == "open" else []
    path, *flags = node.arguments[len(stream) :]
    given = [each.variable.name for each in t.walk(flags) if isinstance(each, t.Name)]
    if not {*given} <= {"app", "ate", "binary", "in", "out", "trunc"}:
        raise Untranslatable("this mode of opening a file has no translation")
    if "app" in given:
        mode = "a"
    elif mode == "r+" and given and ("in" in given) != ("out" in given):
        mode = "r" if "in" in given else "w"
    elif mode == "r+" and "trunc" in given:
        mode = "w+"
    name = f"{expressions.natural(w, stream[0]).atom}.open" if stream else "File"
    quoted = code.quoted(mode + "b" * ("binary" in given))
    return code.call(name, pointers.text(w, path), quoted, *["at_end=True"] * ("ate" in given))
