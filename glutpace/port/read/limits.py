"""Refuses, before clang sees it, source that would overflow its stack or fill the memory."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from glutpace.port.problems import SourceError
from glutpace.port.read.macros import Macro
from glutpace.port.read.repairs import TOKEN
from glutpace.port.read.sources import Source

MAX_STATEMENT_TOKENS = 3000
MAX_ELSES = 2000  # in one function
MAX_EXPANSION_TOKENS = 1_000_000

Size = Counter[bytes]  # how often each parameter comes out; b"" counts the other tokens


def check(sources: Iterable[Source], macros: list[Macro]) -> None:
    expansions = _Expansions(macros)
    for source in sources:
        tokens = list(TOKEN.finditer(source.code))
        for token, fault in (*_chains(tokens), *expansions.of_uses(tokens)):
            raise SourceError(f"{source.shown}:{source.line_number(token.start())}: {fault}")


def _chains(tokens: list[re.Match[bytes]]) -> Iterator[tuple[re.Match[bytes], str]]:
    """Clang calls itself once for each link of `a + b + c` or of `else if`."""
    run = elses = depth = 0
    for token in tokens:
        word = token[0]
        depth += (word == b"{") - (word == b"}")
        run = 0 if word in b";{},#" else run + (word[:1] != b'"')
        elses = elses + (word == b"else") if depth > 0 else 0
        if run > MAX_STATEMENT_TOKENS:
            yield token, f"this statement has over {MAX_STATEMENT_TOKENS:,} tokens: split it up"
            return
        if elses > MAX_ELSES:
            yield token, f"this function has over {MAX_ELSES:,} `else`: split it up"
            return


class _Expansions:
    """A few macros, each using the last or its argument twice, can expand without bound."""

    def __init__(self, macros: list[Macro]) -> None:
        self._macros = {macro.name.encode(): macro for macro in macros}
        self._sizes: dict[bytes, Size] = {}

    def of_uses(self, tokens: list[re.Match[bytes]]) -> Iterator[tuple[re.Match[bytes], str]]:
        words, position = [token[0] for token in tokens], 0
        while position < len(words):
            if words[position] not in self._macros:
                position += 1
                continue
            token, (size, position) = tokens[position], self._use(words, position, [])
            if size.total() > MAX_EXPANSION_TOKENS:
                limit = f"{MAX_EXPANSION_TOKENS:,} tokens"
                yield token, f"{token[0].decode()} expands to over {limit}: write a function"
                return

    def _use(self, words: list[bytes], position: int, parameters: list[bytes]) -> tuple[Size, int]:
        """The size of the word there, with its arguments if it is a macro; and where that ends."""
        word, position = words[position], position + 1
        if word in parameters or word not in self._macros:
            return Size([word if word in parameters else b""]), position
        macro, own = self._macros[word], self._size_of(word)
        size, depth, argument = Size({b"": own[b""]}), 0, 0
        while macro.parameters and position < len(words) and (depth or words[position] == b"("):
            depth += (words[position] == b"(") - (words[position] == b")")
            argument += depth == 1 and words[position] == b","
            part, position = self._use(words, position, parameters)
            copies = own[macro.parameters[min(argument, len(macro.parameters) - 1)]]
            size.update({name: count * copies for name, count in part.items()})
            if not depth:
                break
        return size, position

    def _size_of(self, name: bytes) -> Size:
        if name not in self._sizes:
            self._sizes[name] = Size([b""])  # a macro does not expand inside itself
            macro, size, position = self._macros[name], Size(), 0
            words = TOKEN.findall(macro.body)
            while position < len(words):
                part, position = self._use(words, position, macro.parameters or [])
                size += part
            self._sizes[name] = size
        return self._sizes[name]
