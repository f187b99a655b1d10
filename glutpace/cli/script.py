"""Runs a program as `python SCRIPT` or `python -m MODULE` does, but on glutpace."""

import builtins
import os
import re
import sys
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from itertools import product, takewhile
from types import ModuleType

from glutpace.api.redirect import redirect_pyopengl
from glutpace.cli.options import C_ENDINGS, Options
from glutpace.errors import SetupError
from glutpace.own_modules import allow_own_modules

DEMOS = "smoke", "ball", "flicker"


def demo_path(name: str) -> str:
    demos = find_spec("glutpace.demos")
    assert demos and demos.submodule_search_locations
    return os.path.join(next(iter(demos.submodule_search_locations)), f"{name}.py")


class Script:
    """Finds the program at once, so that a wrong name is reported before anything is set up."""

    def __init__(self, arguments: list[str], is_module: bool = False) -> None:
        self._arguments, name = arguments, arguments[0]
        self._module = name if is_module else None
        self._path = _module_path(name) if is_module else _script_path(name)
        try:
            with open(self._path, "rb") as file:
                self._source = file.read()
        except OSError as error:
            raise SetupError(
                f"cannot read the script {name}: {error.strerror}; give the path of a Python file"
            ) from None

    def inputs(self) -> list[str]:
        """What no output may replace: itself, its arguments, and files that it names in quotes."""
        words = self._arguments[1:]
        values = [word.partition("=")[2] for word in words if "=" in word]
        folders = "", os.path.dirname(self._path)
        text = "\n".join(_with_own_modules(self._source, folders, set()))
        quoted = re.findall(r"""["']([^"'\n]+\.\w+)["']""", text)
        named = [os.path.join(folder, name) for name in set(quoted) for folder in folders]
        return [self._path, *words, *values, *filter(os.path.isfile, named)]

    def run(self) -> None:
        """Ends as the script does: by returning, or with its exception."""
        module = ModuleType("__main__")
        vars(module).update(__builtins__=builtins)
        sys.modules["__main__"], sys.argv = module, self._arguments
        redirect_pyopengl()
        self._execute(module)

    def _execute(self, module: ModuleType) -> None:
        if self._module:
            import runpy

            _search_first(os.getcwd())
            # This is what `python -m` calls. The public run_module takes `__main__` away at its
            # end, when the program's threads and exit handlers may still need it.
            runpy._run_module_as_main(self._module)  # type: ignore[attr-defined]
        else:
            _search_first(os.path.dirname(os.path.realpath(self._path)))
            loader = SourceFileLoader("__main__", self._path)
            vars(module).update(__file__=self._path, __loader__=loader)
            exec(compile(self._source, self._path, "exec", dont_inherit=True), vars(module))


def find_script(options: Options) -> Script:
    words = options.script[options.script[0] == "--" :]
    sources = list(takewhile(lambda word: word.lower().endswith(C_ENDINGS), words))
    if options.is_module or not sources:
        return Script(words, options.is_module)
    from glutpace.cli.ported_script import PortedScript

    return PortedScript(sources, words[len(sources) :], options)


def _with_own_modules(source: bytes, folders: tuple[str, ...], seen: set[str]) -> Iterator[str]:
    """Its text, and that of each module in these folders that it imports, directly or not."""
    yield (text := source.decode(errors="replace"))
    imports = " ".join(re.findall(r"^[ \t]*(?:import|from) (.+)", text, re.M))
    for name, folder in product(re.findall(r"\w[\w.]*", imports), folders):
        path = os.path.join(folder, *name.split(".")) + ".py"
        if path not in seen and os.path.isfile(path):
            seen.add(path)
            with open(path, "rb") as file:
                yield from _with_own_modules(file.read(), folders, seen)


def _search_first(folder: str) -> None:
    if not getattr(sys.flags, "safe_path", sys.flags.isolated):
        sys.path[0] = folder
        allow_own_modules(folder, is_new_program=True)


def _script_path(name: str) -> str:
    if name in DEMOS and not os.path.exists(name):
        return demo_path(name)
    return os.path.abspath(os.path.join(name, "__main__.py") if os.path.isdir(name) else name)


def _module_path(name: str) -> str:
    """Unlike importlib's find_spec, this runs none of the packages on the way."""
    from importlib.machinery import PathFinder

    if name.endswith(".py") or os.sep in name:
        raise SetupError(f"-m takes a module's name; to run the file {name}, leave -m out")
    top, *parts = name.split(".")
    spec = top and (PathFinder.find_spec(top, [os.getcwd()]) or find_spec(top))
    while spec and spec.submodule_search_locations is not None:
        part = parts.pop(0) if parts else "__main__"
        spec = PathFinder.find_spec(part, list(spec.submodule_search_locations))
    if not (spec and spec.origin) or parts:
        raise SetupError(
            f"there is no module {name}, nor a package of that name with a __main__.py;"
            " run this from the folder that holds it"
        )
    return spec.origin
