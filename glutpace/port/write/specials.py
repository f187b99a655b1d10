"""Writes the library's calls for which a template is not enough."""

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import Untranslatable
from glutpace.port.write import (
    assignments,
    code,
    containers,
    expressions,
    formats,
    pointers,
    scanning,
    streams,
)
from glutpace.port.write.code import Py
from glutpace.port.write.writer import Writer


def call(w: Writer, node: t.Call, is_used: bool) -> Py | None:
    name, _, detail = node.template.partition(" ")
    match name, node.arguments:
        case "@print", _:
            return formats.print_call(w, node, is_used)
        case "@scan", _:
            return scanning.scan(w, node, is_used)
        case "@insert" | "@extract", _:
            stream = streams.insert(w, node) if name == "@insert" else streams.extract(w, node)
            return stream if is_used else None
        case "@to_string", [number]:
            return formats.joined(
                w, [formats.field(w, number, "f" * (number.type.kind == "float"))]
            )
        case "@open", _:
            return _open(w, node, detail)
        case "@refuse", [t.Literal(value=bytes(message))]:
            raise Untranslatable(*message.decode().split(": ", 1))
        case "@system", [command]:
            return _system(w, command, is_used)
        case "@sound", [t.Literal(value=bytes(sound))]:
            w.emit("pass", f"# TODO: no sound is played here: {sound.decode(errors='replace')}")
            return Py("1") if is_used else None
        case "@image", [path, *sizes, channels]:
            pixels = _load_image(w, path, sizes, channels)
            return pixels if is_used else None
        case "@class", [t.Fresh(type=t.Type(record=t.Record() as record))]:
            return Py(w.names[record])
        case "@downcast", [address] if node.type.item.record:
            written = expressions.value(w, address)
            written = written if build.is_pure(address) else w.temporary(written)
            test = code.call("isinstance", written, w.names[node.type.item.record])
            return code.ternary(test, written, Py("None"))
    return containers.call(w, node)


def _system(w: Writer, command: t.Expr, is_used: bool) -> Py | None:
    match (build.literal_text(command) or b"").lower():
        case b"pause":
            w.emit('if sys.platform == "win32": os.system("pause")')
            return Py("0") if is_used else None
        case b"cls" | b"clear" if not is_used:
            return Py("clear_console()")
    w.emit("sys.stdout.flush()")
    return code.call("os.system", pointers.text(w, command))


def _load_image(w: Writer, path: t.Expr, sizes: list[t.Expr], channels: t.Expr) -> Py:
    names = [pixels := Py(w.names.temporary("pixels"))]
    for each in sizes:
        names.append(
            Py("_") if build.is_null(each) else assignments.target(w, build.dereference(each))
        )
    loaded = code.call("load_image", pointers.text(w, path), expressions.value(w, channels))
    w.emit(f"{code.listed(names)} = {loaded}")
    return pixels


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
