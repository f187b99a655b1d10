"""Runs a program as `python SCRIPT` or `python -m MODULE` does, but on glutpace."""

import builtins
import os
import sys
from contextlib import suppress
from importlib.machinery import PathFinder, SourceFileLoader, SourcelessFileLoader
from importlib.util import find_spec
from itertools import takewhile
from types import ModuleType
from typing import Any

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

    def __init__(self, arguments: list[str]) -> None:
        self._source: bytes | None = None  # kept, as a pipe can be read only once
        self._arguments, self._path = arguments, self._find(arguments[0])

    def inputs(self) -> list[str]:
        """What no output may replace: itself, its arguments, and the files that it names."""
        from glutpace.cli.named_files import named_files

        words = self._arguments[1:]
        values = [word.partition("=")[2] for word in words if "=" in word]
        return [self._path, *words, *values, *named_files(self._path, self._source)]

    def run(self) -> None:
        """Ends as the script does: by returning, or with its exception."""
        module = ModuleType("__main__")
        vars(module).update(__builtins__=builtins)
        sys.modules["__main__"], sys.argv = module, self._arguments
        redirect_pyopengl()
        self._execute(module)

    def _find(self, name: str) -> str:
        path = demo_path(name) if name in DEMOS and not os.path.exists(name) else name
        try:
            with open(path, "rb") as file:
                self._source = file.read()
        except OSError as error:
            raise SetupError(
                f"cannot read the script {name}: {error.strerror}; give the path of a Python file"
            ) from None
        return os.path.abspath(path)

    def _execute(self, module: ModuleType) -> None:
        _search_first(os.path.dirname(os.path.realpath(self._path)))
        if self._path.endswith(".pyc"):
            loader: Any = SourcelessFileLoader("__main__", self._path)
            code = loader.get_code("__main__")
        else:
            loader = SourceFileLoader("__main__", self._path)
            code = compile(self._source or b"", self._path, "exec", dont_inherit=True)
        vars(module).update(__file__=self._path, __loader__=loader)
        exec(code, vars(module))


class _Module(Script):
    """What `-m` names."""

    def _find(self, name: str) -> str:
        """Unlike importlib's find_spec, this runs none of the packages on the way."""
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

    def _execute(self, module: ModuleType) -> None:
        _search_first(os.getcwd())
        _run_as_main(self._arguments[0], sets_argv=True)


class _Application(Script):
    """A folder or a zip file, with a `__main__.py` in it."""

    def _find(self, name: str) -> str:
        spec = PathFinder.find_spec("__main__", [os.path.abspath(name)])
        if not (spec and spec.origin):
            raise SetupError(f"{name} has no __main__.py: give the path of a Python file")
        return spec.origin

    def _execute(self, module: ModuleType) -> None:
        _search_first(os.path.dirname(self._path), is_needed=True)
        _run_as_main("__main__", sets_argv=False)


def find_script(options: Options) -> Script:
    words = options.script[options.script[0] == "--" :]
    sources = list(takewhile(lambda word: word.lower().endswith(C_ENDINGS), words))
    if options.is_module:
        return _Module(words)
    if sources:
        from glutpace.cli.ported_script import PortedScript

        return PortedScript(sources, words[len(sources) :], options)
    return _Application(words) if _is_importable(words[0]) else Script(words)


def _is_importable(path: str) -> bool:
    """Python asks its path hooks too, to tell a folder or a zip file from a script."""
    for hook in sys.path_hooks if path else ():
        with suppress(ImportError):
            return bool(hook(os.path.abspath(path)))
    return False


def _run_as_main(name: str, sets_argv: bool) -> None:
    import runpy

    # This is what Python itself calls. The public run_module takes `__main__` away at its end,
    # when the program's threads and exit handlers may still need it.
    runpy._run_module_as_main(name, sets_argv)  # type: ignore[attr-defined]


def _search_first(folder: str, is_needed: bool = False) -> None:
    is_safe_path = getattr(sys.flags, "safe_path", sys.flags.isolated)
    if is_needed or not is_safe_path:
        sys.path[: not is_safe_path] = [folder]  # in place of the launcher's own, if that is there
        allow_own_modules(folder, is_new_program=True)
