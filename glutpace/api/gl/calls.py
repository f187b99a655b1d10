"""The quickest way from Python values to each kind of C signature, as lines of source.

A ctypes function with no argument types takes ints and bytes in half the time that cffi needs, so
whatever can be goes that way: glVertex3f(x, y, z) becomes glVertex3fv(pack(x, y, z)). cffi takes
the rest, such as the floats of glTranslatef.
"""

import ctypes
from operator import index
from typing import Any

from glutpace.api.gl import arrays, table
from glutpace.api.gl.arrays import PLAIN, ArrayParameter, packers, readers
from glutpace.api.gl.bare import bare
from glutpace.api.gl.base import ORIGINALS, flags
from glutpace.system.native import bind, gl_address

Call = tuple[str, list[str]]  # A function's parameters, and the statements that call C.

_C_TYPES = {
    "b": "signed char", "h": "short", "i": "int", "l": "long", "f": "float", "d": "double",
    "B": "unsigned char", "H": "unsigned short", "I": "unsigned", "L": "unsigned long",
}  # fmt: skip
_C_INTS = {ctypes.c_int._type_, ctypes.c_uint._type_}
_READ = "v if type(v) in PLAIN else read[type(v)](v)"


def direct_call(name: str, declared: Any, namespace: dict[str, Any]) -> Call | None:
    """Puts what the statements need in `namespace`. None where PyOpenGL must make the call."""
    namespace.update(PLAIN=PLAIN, index=index)
    family = table.FAST[name]
    count = int(digit) if (digit := declared.__name__.removeprefix(family)[:1]).isdigit() else 0
    if name in ("glVertex", "glColor", "glRasterPos"):
        return None if flags.ERROR_ON_COPY and name == "glColor" else _untyped(name, namespace)
    if not any(hasattr(kind, "asArray") for kind in declared.argtypes):
        return _scalars(declared, count, namespace)
    array = ArrayParameter(declared, count or table.LENGTHS.get(family, 0))
    namespace.update(careful=lambda *args: ORIGINALS[name](*array.vet(args)))
    return None if flags.ERROR_ON_COPY else _array(array, namespace)


def _scalars(declared: Any, count: int, namespace: dict[str, Any]) -> Call:
    name, names = declared.__name__, list(declared.argNames)
    codes = [kind._type_ for kind in declared.argtypes]
    arguments = ", ".join(names)
    if count == len(codes) > 0 and name + "v" in ORIGINALS:
        namespace.update(call=bare(name + "v"), pack=packers(codes[0])[count])
        arguments = f"pack({arguments})"
    elif set(codes) <= _C_INTS:
        namespace.update(call=bare(name))
        arguments = ", ".join(f"index({name})" for name in names)
    else:
        types = ",".join(_C_TYPES[code] for code in codes)
        namespace.update(call=bind(gl_address(name) or 0, "void", types))
    if name in ("glBegin", "glEnd") and flags.ERROR_CHECKING:  # when PyOpenGL counts arguments
        return ", ".join(names), [f"call({arguments})"]
    # ctypes lets surplus ints through, and programs have come to rely on it: glVertex2f(x, y, 0).
    return ", ".join([*names, "*surplus"]), ["if surplus: raise TypeError", f"call({arguments})"]


def _array(array: ArrayParameter, namespace: dict[str, Any]) -> Call:
    """glVertex3fv(v), glMultMatrixf(v), glClipPlane(plane, v) or glLightfv(light, pname, v)."""
    pack, enums = packers(array.code), ["target", "pname"][2 - array.position :]
    read = readers(array.code, takes_a_number=not array.length)
    namespace.update(call=bare(array.name), read=read, length=arrays.parameter_length)
    if array.length == 16:
        namespace.update(pack=pack[16])
        statements, data = [], "pack(*read.matrix(v))"
    elif array.length:
        namespace.update(pack=pack[array.length])
        values = ", ".join("xyzw"[: array.length])
        statements, data = [f"{values}, = {_READ}"], f"pack({values})"
    else:
        namespace.update(pack=pack, lacks_only_alpha=arrays.lacks_only_alpha)
        statements = [
            f"n = len(values := {_READ})",
            "if n < 4 and n < length(pname):",
            f"    if not lacks_only_alpha(n, {array.code!r}, pname): raise ValueError",
            "    n, values = 4, (*values, 1)",
        ]
        data = "pack[n](*values)"
    arguments = ", ".join([*(f"index({name})" for name in enums), data])
    statements.insert(0, "if surplus: raise TypeError")
    return ", ".join([*enums, "v", "*surplus"]), [*statements, f"call({arguments})"]


def _untyped(family: str, namespace: dict[str, Any]) -> Call:
    """glVertex(x, y), glVertex(x, y, z) or glVertex(point), as glVertex2dv or glVertex3dv."""
    call = {n: bare(name) for n in (2, 3, 4) if (name := f"{family}{n}dv") in ORIGINALS}
    namespace.update(call=call, pack=packers("d"), read=readers("f"))
    return "*args", [
        "if (n := len(values := args)) == 1:",
        f"    v, = args; n = len(values := {_READ})",
        "call[n](pack[n](*values))",
    ]
