"""The program's files as clang is to see them: in UTF-8, and with every #include resolved."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path

from glutpace.port.problems import Problem, SourceError
from glutpace.port.read import headers
from glutpace.port.read.repairs import Edit
from glutpace.port.tree import Place

MAX_BYTES = 8_000_000
MAX_INCLUDE_DEPTH = 100

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_NAME_THE_ENCODING = (
    "name the file's encoding with --encoding,"
    " such as cp1252 (Western Windows), cp1250, cp1251 or gbk"
)
_INCLUDE = re.compile(r'^([ \t]*#[ \t]*include[ \t]*)([<"])([^>"\n]+)[>"]', re.MULTILINE)
_GUARD = re.compile(r"#\s*(pragma\s+once|ifndef|if\s*!\s*defined)")
# Microsoft's compiler takes `void main`. A declaration that is indented is a class's or the like.
_VOID_MAIN = re.compile(r"(?m)^void(?=\s+main\s*\()|\bvoid(?=\s+main\s*\((?![^)]*\);))")
_COMMENT_OR_TEXT = re.compile(
    rb"""//(?:\\\n|.)*|/\*[\s\S]*?(?:\*/|\Z)|R"(\w*)\([\s\S]*?\)\1"|"(?:\\[\s\S]|[^"\\\n])*"|"""
    rb"""'(?:\\.|[^'\\\n]){1,4}'"""
)


class Source:
    def __init__(self, path: str, shown: str, text: str, is_library: bool = False) -> None:
        self.path, self.shown, self.is_library = path, shown, is_library
        self.data = text.encode()
        self.is_included = False
        self.failure: Problem | None = None  # matters only if the preprocessor comes this way
        self.note: Problem | None = None

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(rb"\n", self.data))]

    def line_number(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def line_start(self, offset: int) -> int:
        return self._line_starts[self.line_number(offset) - 1]

    def line_at(self, offset: int) -> str:
        end = self.data.find(b"\n", offset)
        return self.data[self.line_start(offset) : end if end >= 0 else None].decode()

    @cached_property
    def comments(self) -> list[tuple[int, int]]:
        found = _COMMENT_OR_TEXT.finditer(self.data)
        return [match.span() for match in found if match[0].startswith(b"/")]

    @cached_property
    def code(self) -> bytes:
        """The data, with spaces in place of comments."""
        return _without_comments(self.data)

    def mend(self, edits: Iterable[Edit]) -> None:
        for start, stop, text in sorted(set(edits), reverse=True):
            self.data = self.data[:start] + text + self.data[stop:]
        for derived in "_line_starts", "comments", "code":
            vars(self).pop(derived, None)


class Sources:
    """Reads files and all that they include. A header comes before the file that includes it."""

    def __init__(
        self,
        include_dirs: Sequence[Path],
        encoding: str,
        stand_in_for: Callable[[str], str | None] = headers.path_for,
    ) -> None:
        self.include_dirs, self.encoding = list(include_dirs), encoding
        self._stand_in_for = stand_in_for
        self.own: dict[str, Source] = {}
        self.library: dict[str, Source] = {}
        self._repeated: dict[str, int] = {}  # the bytes that each #include of a file adds
        self._unknown: set[str] = set()  # system headers with no stand-in
        self._size = 0
        self.has_byte_strings = False  # in no known encoding

    def __getitem__(self, path: str) -> Source:
        return self.own.get(path) or self.library.get(path) or self.read(Path(path))

    def __iter__(self) -> Iterator[Source]:
        return iter([*self.library.values(), *self.own.values()])

    def where(self, at: Place) -> str:
        return f"{self[at.file].shown}:{at.line}"

    def order_of(self, at: Place) -> tuple[int, int]:
        """A key that sorts places as the compiler meets them."""
        return self._ranks.get(at.file, -1), at.start

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {source.path: rank for rank, source in enumerate(self)}

    def add_library(self) -> None:
        """Comes last, since GL's header declares only what the program names."""
        code = b"\n".join(source.code for source in self.own.values()).decode()
        for path, text in headers.texts(code).items():
            self.library[path] = Source(path, Path(path).name, text, is_library=True)
        for name in sorted(self._unknown):  # most are included out of habit, and never used
            path = (headers.FOLDER / name).as_posix()
            self.library[path] = Source(path, name, "", is_library=True)

    def read(self, path: Path, depth: int = 0) -> Source:
        key = path.resolve().as_posix()
        if key in self.own:
            return self.own[key]
        if depth > MAX_INCLUDE_DEPTH:
            raise SourceError(f"{path}: headers nest over {MAX_INCLUDE_DEPTH} deep: flatten them")
        if not depth and path.parent not in self.include_dirs:  # as an IDE's project has it
            self.include_dirs.append(path.parent)
        self._repeated[key] = 0
        text, failure, note = self._decode(path, self._load(path))
        text = _VOID_MAIN.sub("int", re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
        code = _without_comments(text.encode("ascii", "replace"))  # a byte for each character

        def resolved(line: re.Match[str]) -> str:
            is_comment = b"#" not in code[line.start() : line.end()]
            return line[0] if is_comment else self._resolve(line, path.parent, depth)

        text = _INCLUDE.sub(resolved, text)
        size = len(text) + sum(self._repeated.get(each[3], 0) for each in _INCLUDE.finditer(text))
        self._repeated[key] = 0 if _GUARD.search(text) else size
        if size > MAX_BYTES:
            raise SourceError(f"{path}: with its headers, this is over {MAX_BYTES:,} bytes")
        source = self.own[key] = Source(key, str(path), text.rstrip("\x1a") + "\n")
        source.failure, source.note = failure, note
        return source

    def _load(self, path: Path) -> bytes:
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise SourceError(f"cannot read {path}: {error.strerror}") from None
        self._size += len(data)
        if self._size > MAX_BYTES:
            raise SourceError(f"{path}: the sources are over {MAX_BYTES:,} bytes: port a part")
        return data

    def _decode(self, path: Path, data: bytes) -> tuple[str, Problem | None, Problem | None]:
        """The text; why there is none; and a note if bytes are kept in place of characters."""
        encoding = next((_MARKS[mark] for mark in _MARKS if data.startswith(mark)), self.encoding)
        try:
            return data.decode(encoding), None, None
        except LookupError:
            raise SourceError(f"there is no encoding {encoding!r}: try cp1252") from None
        except UnicodeError:
            pass
        kept = _COMMENT_OR_TEXT.sub(partial(_as_escapes, encoding), data)
        if line := _unreadable_line(kept, encoding):
            message = f"this is not {encoding} text: {_NAME_THE_ENCODING}"
            return "", Problem(str(path), line, message), None
        in_string = _unreadable_line(_without_comments(data), encoding)
        self.has_byte_strings |= bool(in_string)
        what = "a string" if in_string else "a comment"
        message = f"{what} is not {encoding} text, so its bytes are kept: {_NAME_THE_ENCODING}"
        line = in_string or _unreadable_line(data, encoding)
        return kept.decode(encoding), None, Problem(str(path), line, message)

    def _resolve(self, line: re.Match[str], folder: Path, depth: int) -> str:
        directive, quote, name = line.groups()
        parts = [part for part in re.split(r"[\\/]", name.strip()) if part] or ["."]
        ours = self._stand_in_for(parts[-1])
        found = None
        if not ours or quote == '"':
            folders = [Path("/")] if name.startswith("/") else [folder, *self.include_dirs]
            found = next(filter(None, (_find(each, parts) for each in folders)), None)
        if ours and (not found or headers.is_librarys_copy(found)):
            return f'{directive}"{ours}"'
        if not found:
            self._unknown.update(["/".join(parts)] if quote == "<" and ".." not in parts else [])
            return f"{directive}<{'/'.join(parts)}>"
        key = found.resolve().as_posix()
        if key not in self._repeated:
            self.read(found, depth + 1)
        return f'{directive}"{key}"'


def _as_escapes(encoding: str, found: re.Match[bytes]) -> bytes:
    """A comment or a string, with escapes if it is not text. C's hex escapes have no end."""
    if not _unreadable_line(found[0], encoding):
        return found[0]
    escape = rb"\x%x" if found[0].startswith(b"/") else rb"\%o"
    return re.sub(rb"[\x80-\xff]", lambda byte: escape % ord(byte[0]), found[0])


def _without_comments(data: bytes) -> bytes:
    def blanked(found: re.Match[bytes]) -> bytes:
        return re.sub(rb".", b" ", found[0]) if found[0].startswith(b"/") else found[0]

    return _COMMENT_OR_TEXT.sub(blanked, data)


def _unreadable_line(data: bytes, encoding: str) -> int:
    try:
        data.decode(encoding)
    except UnicodeError as error:
        return data.count(b"\n", 0, getattr(error, "start", 0)) + 1
    return 0


def _find(folder: Path, parts: list[str]) -> Path | None:
    """Ignores case where it must, as Windows and macOS do."""
    try:
        for part in parts:
            if not (folder / part).exists():
                part = next(e.name for e in folder.iterdir() if e.name.lower() == part.lower())
            folder /= part
        return folder if folder.is_file() else None
    except (OSError, StopIteration):
        return None
