"""`glutpace run`."""

from glutpace.api.adoption import is_legacy
from glutpace.api.state import loop
from glutpace.cli.children import the_supervisor
from glutpace.cli.options import Options, Parser, add_live_options, add_script
from glutpace.cli.script import Script, find_script
from glutpace.cli.settings import Settings
from glutpace.loop.ending import treat_as_legacy


def add_options(parser: Parser) -> None:
    add_live_options(parser)
    add_script(parser)


def main(options: Options) -> int:
    return run(find_script(options), options)


def run(script: Script, options: Options) -> int:
    supervisor = the_supervisor()
    supervisor.add(Settings.from_options(options), script.inputs)
    supervisor.pin()
    treat_as_legacy(loop, is_legacy).status.run(script.run)
    return 0
