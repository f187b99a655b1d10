"""Running libclang, and the parts of it that its Python binding leaves out."""

import ctypes
import re
import sys
from collections.abc import Iterator, Sequence
from ctypes import POINTER, byref, c_int, c_uint, c_void_p
from functools import cached_property
from typing import Any

from clang import cindex

from glutpace.port.problems import SourceError
from glutpace.port.read import headers, repairs
from glutpace.port.read.sources import Source, Sources

Cursor = Any
K = cindex.CursorKind

MAX_BRACKETS = 128
MAX_TEMPLATE_DEPTH = 12  # each level may double the work
MAX_ERRORS = 20
# `long` is as wide as this system has it. Otherwise a port is the same wherever it is made.
_TARGET = "x86_64-w64-mingw32" if sys.platform == "win32" else "x86_64-linux-gnu"
_FLAGS = f"""-target {_TARGET} -nostdinc -fno-builtin -fms-extensions -fno-spell-checking
    -fno-delayed-template-parsing -Wno-everything -ferror-limit=0 -fbracket-depth={MAX_BRACKETS}
    -U_WIN32 -UWIN32 -U_WIN64 -Ulinux -Uunix -D__linux__ -D__unix__""".split()
_C_FLAGS = ["-xc", "-std=gnu11", "-fcommon", "-Wimplicit-function-declaration"]
_CPP_FLAGS = ["-xc++", "-std=gnu++17", f"-ftemplate-depth={MAX_TEMPLATE_DEPTH}"]
_UNDECLARED = re.compile(r"(?:undeclared [\w ]+|no \w+ named|unknown type name) '(\w+)'")
_ADVICE = {
    "file not found": ": if it is yours, name its folder with -I",
    "member named .* in .*std": ": glutpace ports only a part of C++'s library, so write it out",
}
_UNARY_OPERATORS = (
    "?", "p++", "p--", "++", "--", "&", "*", "+", "-", "~", "!", "real", "imag", "extension",
    "await",
)  # fmt: skip
_FLOAT_RESULT, _INT_RESULT = 2, 1

_library = ctypes.CDLL(cindex.conf.lib._name)


def _declare(name: str, result: Any, *parameters: Any) -> Any:
    function = getattr(_library, f"clang_{name}")
    function.restype, function.argtypes = result, parameters
    return function


_LOCATION = cindex.SourceLocation, c_void_p, c_void_p, c_void_p, c_void_p
_file_location = _declare("getFileLocation", None, *_LOCATION)
_spelling_location = _declare("getSpellingLocation", None, *_LOCATION)
_unary_kind = _declare("getCursorUnaryOperatorKind", c_int, cindex.Cursor)
_initializer = _declare("Cursor_getVarDeclInitializer", cindex.Cursor, cindex.Cursor)
_evaluate = _declare("Cursor_Evaluate", c_void_p, cindex.Cursor)
_result_kind = _declare("EvalResult_getKind", c_int, c_void_p)
_as_integer = _declare("EvalResult_getAsLongLong", ctypes.c_longlong, c_void_p)
_as_float = _declare("EvalResult_getAsDouble", ctypes.c_double, c_void_p)
_dispose_result = _declare("EvalResult_dispose", None, c_void_p)
_overridden = _declare("getOverriddenCursors", None, cindex.Cursor, c_void_p, c_void_p)


def unary_operator(cursor: Cursor) -> str:
    return _UNARY_OPERATORS[int(_unary_kind(cursor))]


def definition(kind: Any) -> Cursor:
    """Of a struct or an enum, if the file has one. Clang gives the first declaration."""
    declaration = kind.get_declaration()
    return declaration.get_definition() or declaration


def operands(cursor: Cursor) -> list[Cursor]:
    return [child for child in cursor.get_children() if child.kind.is_expression()]


def initializer(variable: Cursor) -> Cursor | None:
    return cindex.Cursor.from_cursor_result(_initializer(variable), variable)


def evaluate(cursor: Cursor) -> int | float | None:
    if not (result := _evaluate(cursor)):
        return None
    read = {_INT_RESULT: _as_integer, _FLOAT_RESULT: _as_float}.get(_result_kind(result))
    number: int | float | None = read(result) if read else None
    _dispose_result(result)
    return number


def is_inherited(constructor: Cursor) -> bool:
    """It has the name of its base."""
    return bool(constructor.spelling.partition("<")[0] != constructor.semantic_parent.spelling)


def overridden(method: Cursor) -> Cursor | None:
    cursors, count = POINTER(cindex.Cursor)(), c_uint()
    _overridden(method, byref(cursors), byref(count))
    return cindex.Cursor.from_cursor_result(cursors[0], method) if count.value else None


class Unit:
    """One source file, parsed."""

    def __init__(self, source: Source, sources: Sources, flags: Sequence[str], tail: bytes) -> None:
        self.source, self.sources = source, sources
        self.is_cpp = not source.path.endswith(".c")
        self._files: dict[int | None, Source | None] = {None: None}
        self._file, self._offset = c_void_p(), c_uint()
        self._outputs = byref(self._file), None, None, byref(self._offset)
        texts = [
            (each.path, each.data + tail * (each is source))
            for each in sources
            if each.path != headers.PRELUDE
        ]
        flags = [*_FLAGS, *(_CPP_FLAGS if self.is_cpp else _C_FLAGS), *flags]
        flags += ["-isystem", headers.FOLDER.as_posix()]  # or the binding adds a library of its own
        # Real headers include one another, and C needs no declaration for a call.
        added: dict[str, None] = {}
        while True:
            self._files = {None: None}
            prelude = sources[headers.PRELUDE].data + "\n".join(added).encode()
            self.parsed = self._parse(
                [*flags, f"-include{headers.PRELUDE}"], [*texts, (headers.PRELUDE, prelude)]
            )
            lines = [line for line in self._missing_lines() if line not in added]
            if not lines:
                break
            added |= dict.fromkeys(lines)

    def _missing_lines(self) -> Iterator[str]:
        for diagnostic in self._diagnostics():
            message, (source, _) = diagnostic.spelling, self.locate(diagnostic.location)
            if source and source.is_library:  # one of the program's macros has got into it
                yield f'#include "{source.path}"'
            elif (name := _UNDECLARED.search(message)) and (header := headers.declaring(name[1])):
                yield f'#include "{header}"'
            elif not self.is_cpp and (name := re.match(r"conflicting types for '(\w+)'", message)):
                declared = re.search(rb"\bvoid\s+%s\b" % name[1].encode(), self.source.code)
                if declared and not self._librarys_rival(diagnostic):
                    yield f"void {name[1]}();"

    def _librarys_rival(self, error: Any) -> tuple[Source, int] | None:
        """Where the library declares a name that the program declares in another way."""
        for note in error.children:
            source, offset = self.locate(note.location)
            if source and source.is_library and note.spelling.startswith("previous de"):
                return source, offset
        return None

    def _parse(self, flags: list[str], texts: list[tuple[str, bytes]]) -> Any:
        try:
            return cindex.Index.create().parse(self.source.path, flags, texts)
        except cindex.TranslationUnitLoadError:
            raise SourceError(f"{self.source.shown}: clang cannot parse this file") from None

    def _diagnostics(self) -> list[Any]:
        """All but those about the text that was added to the file."""
        located = ((each, *self.locate(each.location)) for each in self.parsed.diagnostics)
        return [each for each, source, at in located if not source or at < len(source.data)]

    def mend(self) -> bool:
        """Says whether it changed a source, which must then be parsed again."""
        found: dict[Source, list[repairs.Edit]] = {}
        for error in self._errors():
            source, start = self.locate(error.location)
            if rival := self._librarys_rival(error):
                header, offset = rival
                found.setdefault(header, []).extend(repairs.hiding(header.code, offset))
            elif source and not source.is_library and not source.data.startswith(b"__", start):
                ends = [self.locate(end)[1] for r in error.ranges for end in (r.start, r.end)]
                notes = [note.spelling for note in error.children]
                mistake = repairs.Mistake(error.spelling, notes, start, [0, 0, *ends][-2:])
                found.setdefault(source, []).extend(repairs.edits(mistake, source.code))
        for source, edits in found.items():
            source.mend(edits)
        return any(found.values())

    def _errors(self) -> list[Any]:
        return [each for each in self._diagnostics() if each.severity >= each.Error]

    def check(self) -> None:
        """Raises SourceError with the compiler's messages."""
        included = [self.sources[each.include.name] for each in self.parsed.get_includes()]
        for source in (self.source, *included):
            source.is_included = True
            if source.failure:
                raise SourceError(str(source.failure))
        if errors := self._errors():
            unknown = (each.shown for each in included if each.is_library and not each.data)
            notes = [
                f"{self.source.shown}: note: glutpace has no <{name}>{_ADVICE['file not found']}"
                for name in dict.fromkeys(unknown)
            ]
            raise SourceError("\n".join([*map(self._describe, errors[:MAX_ERRORS]), *notes]))

    def _describe(self, error: Any) -> str:
        (source, offset), message = self.locate(error.location), error.spelling
        where = f"{source.shown}:{source.line_number(offset)}" if source else self.source.shown
        advice = next((text for sign, text in _ADVICE.items() if re.search(sign, message)), "")
        return f"{where}: error: {message}{advice}"

    @cached_property
    def call_operators(self) -> list[Cursor]:
        """Each `operator()` that is called, even inside a template. Clang lists no instances."""
        called, waiting = dict[Cursor, None](), [self.parsed.cursor]
        while waiting:
            for cursor in waiting.pop().walk_preorder():
                callee = cursor.referenced if cursor.kind == K.CALL_EXPR else None
                if callee and (callee := callee.get_definition()) and callee not in called:
                    called[callee] = None
                    waiting.append(callee)
        return [each for each in called if each.spelling == "operator()"]

    def locate(self, location: Any, as_spelled: bool = False) -> tuple[Source | None, int]:
        """Where a macro was used or, `as_spelled`, where its text was written."""
        (_spelling_location if as_spelled else _file_location)(location, *self._outputs)
        file = self._file.value
        if file not in self._files:
            handle = ctypes.cast(self._file, cindex.c_object_p)
            self._files[file] = self.sources[cindex.File(handle).name]
        return self._files[file], self._offset.value
