"""`glutpace run game.c`: a program that is ported out of sight."""

import sys
from types import ModuleType

from glutpace.cli.c_lines import compile_as_c
from glutpace.cli.c_sources import c_sources, main_source
from glutpace.cli.options import Options
from glutpace.cli.script import Script
from glutpace.port.problems import SourceError
from glutpace.port.translate import translate


class PortedScript(Script):
    def __init__(self, words: list[str], arguments: list[str], options: Options) -> None:
        sources = c_sources(words)
        try:
            port = translate(sources, options.include_dirs, options.defines, options.encoding)
        except SourceError as error:
            sys.exit(str(error))
        for note in port.notes:
            print(note, file=sys.stderr)
        if port.problems:
            advice = "Nothing was run. `glutpace port` writes the rest, for you to finish."
            sys.exit("\n".join([*map(str, port.problems), advice]))
        main_file = str(main_source(sources))
        super().__init__([main_file, *arguments[arguments[:1] == ["--"] :]])
        self._source = port.text.encode()
        self._files = {*sources, *(file for file, _ in filter(None, port.origins))}
        self._codes = compile_as_c(port.text, port.origins, main_file)

    def inputs(self) -> list[str]:
        return [*super().inputs(), *self._files]

    def _execute(self, module: ModuleType) -> None:
        vars(module).update(__file__=self._path)
        for code in self._codes:
            exec(code, vars(module))
