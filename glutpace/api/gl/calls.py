"""The quickest way from Python values to each kind of C signature, as lines of source.

PyOpenGL 4's compiled entry points are quickest for scalars, so with them glVertex3fv(v) becomes
glVertex3f(v[0], v[1], v[2]). Without them, a ctypes function with no argument types takes ints and
bytes in half the time that cffi needs, so glVertex3f(x, y, z) becomes glVertex3fv(pack(x, y, z)).
cffi takes the rest, such as the floats of glTranslatef.
"""

import ctypes
import sys
from array import array
from operator import index
from struct import Struct
from typing import Any, NamedTuple

from glutpace.api.gl import lengths, table, vertex_arrays
from glutpace.api.gl.arrays import MATRIX_LENGTH, address, indices, packers, readers, start_of
from glutpace.api.gl.bare import WAITING, bare
from glutpace.api.gl.base import ORIGINALS, flags
from glutpace.api.gl.compiled import LAYER, entry_point
from glutpace.api.gl.pointers import GL_DTYPES, PLAIN
from glutpace.api.gl.signatures import is_pointer
from glutpace.api.gl.vertex_arrays import FEW_INDICES
from glutpace.system.native import bind, gl_address

_C_TYPES = {
    "b": "signed char", "h": "short", "i": "int", "l": "long", "f": "float", "d": "double",
    "B": "unsigned char", "H": "unsigned short", "I": "unsigned", "L": "unsigned long",
}  # fmt: skip
_C_INTS = {ctypes.c_int._type_, ctypes.c_uint._type_}
_NAMES = {"PLAIN": PLAIN, "index": index, "array": array, "dtypes": GL_DTYPES}
_NAMES |= {"start_of": start_of, "address": address, "indices": indices}
_READ = "v if type(v) in PLAIN else read[type(v)](v)"
# A pattern is the quickest test for a list or a tuple, and few are longer than needed.
_UNPACK = """
match v:
    case [*_]:
        try: [{values}] = v
        except ValueError: [{values}] = v[:{length}]
        {finish}
    case _ if type(v) is ndarray and len(v) == {length}: [{values}] = v.tolist(); {finish}
    case _: [{values}] = read[type(v)](v[:{length}])
"""
_PARAMETER = f"""
match v:
    case [a, b, c, d]: data = pack[4](a, b, c, d)
    case _:
        n = len(values := {_READ})
        if n < 4 and n < length(pname):
            if n < 3 or pname not in colours: raise ValueError
            n, values = 4, (*values, 1)
        data = pack[n](*values)
"""
# A copy of a blank array is the quickest way to one that an entry point takes as it is.
_COMPILED_PARAMETER = """
match v:
    case [a, b, c, d]:
        pack_into(data := blank(), 0, a, b, c, d)
        return entry_point({enums}, data)
"""
_ADDRESS = """
data = start_of(v) if v.__class__ is ndarray and v.dtype is dtypes[type] else address(v, type)
"""
# Copying a few indices is quicker than finding their address.
_INDICES = f"""
count = index(count)
if v.__class__ is ndarray and v.dtype is dtypes[type] and count <= v.size <= {FEW_INDICES}:
    data = v.tobytes()
else:
    data = indices(v, type, count)
"""
_BOUNDS = """
if counts:
    needed = {needed}
    for held in counts.values():
        if held < needed or held < {instances}:
            if too_short(needed, {instances}): raise ValueError
            break
"""


class Call(NamedTuple):
    parameters: list[str]
    statements: str
    checks_itself: bool = False  # It returns from a compiled entry point.
    result: str = "None"
    entry_points: dict[int, Any] | None = None


def direct_call(name: str, declared: Any, namespace: dict[str, Any]) -> Call | None:
    """Puts what the statements need in `namespace`. None where the call must be a careful one."""
    if (family := table.FAST.get(name)) is None:
        return None
    namespace.update(_NAMES, ndarray=getattr(sys.modules.get("numpy"), "ndarray", None))
    count = int(digit) if (digit := declared.__name__.removeprefix(family)[:1]).isdigit() else 0
    if name in ("glVertex", "glColor", "glRasterPos"):
        return None if flags.ERROR_ON_COPY and name == "glColor" else _untyped(name, namespace)
    if name in table.ARRAY_DRAWING:
        return _draw(declared, namespace)
    if not any(map(is_pointer, declared.argtypes)):
        return _scalars(declared, count, namespace)
    if name in table.VERTEX_ARRAYS:
        return _pointer(declared, namespace)
    length = count or table.LENGTHS.get(family, 0)
    return None if flags.ERROR_ON_COPY else _array(declared, length, namespace)


def _through_cffi(declared: Any) -> Any:
    types = (_C_TYPES[kind._type_] for kind in declared.argtypes)
    return bind(gl_address(declared.__name__) or 0, "void", ",".join(types))


def _scalars(declared: Any, count: int, namespace: dict[str, Any]) -> Call:
    name, names = declared.__name__, list(declared.argNames)
    codes = [kind._type_ for kind in declared.argtypes]
    arguments, indexed = ", ".join(names), ", ".join(f"index({name})" for name in names)
    if LAYER and name not in WAITING:
        namespace.update(call=entry_point(name))
        are_booleans = set(codes) == {"B"} and not count  # It would take 0.5 for true; C does not.
        is_exact = set(codes) <= {"f", "d"} and name != "glEnd"  # An int may be given as a float.
        exact = {len(codes): entry_point(name)} if is_exact else None
        statement = f"return call({indexed if are_booleans else arguments})"
        return Call(names, statement, checks_itself=True, entry_points=exact)
    if count == len(codes) > 0 and name + "v" in ORIGINALS:
        namespace.update(call=bare(name + "v"), pack=packers(codes[0])[count])
        return Call(names, f"call(pack({arguments}))")
    if set(codes) <= _C_INTS:
        namespace.update(call=bare(name))
        return Call(names, f"call({indexed})")
    namespace.update(call=_through_cffi(declared))
    return Call(names, f"call({arguments})")


def _array(declared: Any, length: int, namespace: dict[str, Any]) -> Call:
    """glVertex3fv(v), glMultMatrixf(v), glClipPlane(plane, v) or glLightfv(light, pname, v)."""
    name, code = declared.__name__, declared.argtypes[-1].baseType._type_
    pack, enums = packers(code), ["target", "pname"][3 - len(declared.argtypes) :]
    parameters, leading = [*enums, "v"], "".join(f"index({enum}), " for enum in enums)
    namespace.update(call=bare(name), pack=pack, read=readers(code, takes_a_number=not length))
    if length == MATRIX_LENGTH and LAYER:
        namespace.update(call=entry_point(name))
        matrix = f"v if type(v) is ndarray and v.size == 16 else array('{code}', read.matrix(v))"
        return Call(parameters, f"return call({matrix})", checks_itself=True)
    if length == MATRIX_LENGTH:
        return Call(parameters, "call(read.matrix(v))")
    if not length:
        colours = lengths.COLOUR_PARAMETERS if code == "f" else []
        namespace.update(length=lengths.parameter, colours=frozenset(colours))
        statements = f"{_PARAMETER}call({leading}data)"
        if LAYER and code == "f":
            namespace.update(blank=array("f", [0] * 4).__copy__, pack_into=Struct("4f").pack_into)
            namespace.update(entry_point=entry_point(name))
            statements = _COMPILED_PARAMETER.format(enums=", ".join(enums)) + statements
        return Call(parameters, statements)
    values = ", ".join("abcd"[:length])
    if LAYER and name[:-1] in ORIGINALS and name != "glEdgeFlagv":
        namespace.update(call=entry_point(name[:-1]))
        finish = f"return call({leading}{values})"
        unpack = _UNPACK.format(values=values, length=length, finish=finish)
        return Call(parameters, unpack + finish, checks_itself=True)
    unpack = _UNPACK.format(values=values, length=length, finish="pass")
    namespace.update(pack=pack[length])
    return Call(parameters, f"{unpack}call({leading}pack({values}))")


def _pointer(declared: Any, namespace: dict[str, Any]) -> Call:
    """glVertexPointer(size, type, stride, v) and its kin."""
    name, (*names, _) = declared.__name__, declared.argNames
    namespace.update(call=bare(name), note=vertex_arrays.note, size=3)  # That is a normal's.
    arguments = ", ".join(f"{name} := index({name})" for name in names)
    result = f"note('{name}', v, size, type, stride, ({', '.join(names)}))"
    return Call([*names, "v"], f"{_ADDRESS}call({arguments}, data)", result=result)


def _draw(declared: Any, namespace: dict[str, Any]) -> Call:
    """glDrawArrays, glDrawArraysInstanced or glDrawElements."""
    namespace.update(counts=vertex_arrays.counts, too_short=vertex_arrays.too_short)
    instances = "instancecount" if "instancecount" in declared.argNames else 1
    if "first" in declared.argNames:
        call = _scalars(declared, 0, namespace)
        bounds = _BOUNDS.format(needed="first + count", instances=instances)
        return call._replace(statements=bounds + call.statements)
    namespace.update(call=bare("glDrawElements"), vertices_indexed=vertex_arrays.vertices_indexed)
    bounds = _BOUNDS.format(needed="vertices_indexed(data, type, count)", instances=instances)
    statements = f"{_INDICES}{bounds}call(index(mode), count, index(type), data)"
    return Call(["mode", "count", "type", "v"], statements)


def _untyped(family: str, namespace: dict[str, Any]) -> Call:
    """glVertex(x, y), glVertex(x, y, z) or glVertex(point), as glVertex2d or glVertex3d."""
    names = {n: name for n in (2, 3, 4) if (name := f"{family}{n}d") in ORIGINALS}
    calls = {n: entry_point(name) if LAYER else bare(f"{name}v") for n, name in names.items()}
    namespace.update(call=calls, pack=packers("d"), read=readers("f"))
    statements = f"n = len(values := (v, *args) if args else {_READ})\n"
    statements += "return call[n](*values)" if LAYER else "call[n](pack[n](*values))"
    return Call(["v"], statements, checks_itself=bool(LAYER), entry_points=calls if LAYER else None)
