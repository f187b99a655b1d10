"""Leaves only the jumps that Python has: no goto, no falling through, no break out of a switch."""

import copy
from collections.abc import Callable, Iterable
from functools import partial

from glutpace.port import build
from glutpace.port import tree as t

MAX_COPIED_NODES = 5000  # in one switch

Change = Callable[[t.Stmt], list[t.Stmt] | None]


def simplify_jumps(program: t.Program) -> None:
    for function in program.functions:
        assert function.body is not None
        targets = {node.label for node in t.walk(function.body) if isinstance(node, t.Goto)}
        for block in t.all_blocks(function.body):
            block[:] = [s for s in block if not isinstance(s, t.Label) or s.label in targets]
            for statement in block:
                if isinstance(statement, t.Switch):
                    _separate_cases(statement)
        _finish(function.body, has_gotos=bool(targets))


def _finish(body: list[t.Stmt], has_gotos: bool) -> None:
    if has_gotos:
        for block in t.all_blocks(body):
            block[:] = _without_labels(block)
        advice = "a goto enters a block from outside it: move the label out of the block"
        _replace(body, lambda s: [t.Refused(advice, at=s.at)] if isinstance(s, t.Goto) else None)
    t.replace_statements(body, _with_exit_flags)


def _replace(body: list[t.Stmt], change: Change) -> None:
    t.replace_statements(body, lambda statement: change(statement) or [statement])


def _duplicate(block: list[t.Stmt]) -> list[t.Stmt]:
    inside = set(t.walk(block))
    targets = (node.target for node in inside if isinstance(node, t.Break | t.Continue))
    return copy.deepcopy(block, {id(target): target for target in targets if target not in inside})


def _separate_cases(switch: t.Switch) -> None:
    """Gives each case all the code that it runs."""
    following, copied = list[t.Stmt](), 0
    for case in reversed(switch.cases):
        if case.body:
            stop = next((n for n in range(len(case.body)) if _ends_case(case.body, n)), None)
            copied += sum(1 for _ in t.walk(following)) if stop is None else 0
            if stop is None and copied > MAX_COPIED_NODES:
                advice = "this falls through into too much code: move that to a function"
                following = [t.Refused(advice, at=case.at)]
            case.body = case.body + _duplicate(following) if stop is None else case.body[: stop + 1]
            following = case.body
    for case in switch.cases:
        _repeat_labelled_code(switch, case)
    cases, waiting = [], list[t.Case]()
    for case in switch.cases:
        waiting.append(case)
        if case.body or case is switch.cases[-1]:
            is_default = not all(each.values for each in waiting)
            values = [] if is_default else [value for each in waiting for value in each.values]
            cases.append(t.Case(values, _run_once(case.body, switch), at=waiting[0].at))
            waiting = []
    switch.cases = sorted(cases, key=lambda case: not case.values)
    if cases and not switch.cases[-1].values and not switch.cases[-1].body:
        switch.cases.pop()


def _ends_case(body: list[t.Stmt], position: int) -> bool:
    rest = body[position + 1 :]
    return build.leaves([body[position]]) and not any(isinstance(s, t.Label) for s in rest)


def _repeat_labelled_code(switch: t.Switch, case: t.Case) -> None:
    """A goto from one case into another becomes a copy of the code after the label."""
    for position, label in reversed(list(enumerate(case.body))):
        tail = [*case.body[position + 1 :], t.Break(switch)]
        if isinstance(label, t.Label) and not _gotos(tail, {label.label}):
            del case.body[position]
            _replace([switch], partial(_copy_for_goto, label.label, tail))


def _copy_for_goto(label: str, code: list[t.Stmt], statement: t.Stmt) -> list[t.Stmt] | None:
    return _duplicate(code) if isinstance(statement, t.Goto) and statement.label == label else None


def _gotos(block: Iterable[t.Stmt], labels: set[str]) -> list[t.Goto]:
    return [node for node in t.walk(block) if isinstance(node, t.Goto) and node.label in labels]


def _breaks(block: Iterable[t.Stmt], target: t.Stmt) -> list[t.Break]:
    return [node for node in t.walk(block) if isinstance(node, t.Break) and node.target is target]


def _run_once(block: list[t.Stmt], target: t.Stmt) -> list[t.Stmt]:
    """The block, where a break out of `target` goes to its end: by `else`, or else by a loop."""
    if (plain := _without_breaks(block, target)) is not None:
        return plain
    loop = t.While(list(block), at=block[0].at)
    for jump in _breaks(block, target):
        jump.target = loop
    loop.body += [] if build.leaves(block) else [t.Break(loop)]
    return [loop]


def _without_breaks(block: list[t.Stmt], target: t.Stmt) -> list[t.Stmt] | None:
    position = next((n for n, each in enumerate(block) if _breaks([each], target)), None)
    if position is None:
        return block
    statement, rest = block[position], block[position + 1 :]
    if isinstance(statement, t.Break):
        return block[:position]
    if not isinstance(statement, t.If):
        return None
    branches = [statement.then, statement.otherwise]
    if not any(map(build.leaves, branches)) and _without_breaks(rest, target) != []:
        return None
    then, otherwise = (
        _without_breaks(b if build.leaves(b) else b + rest, target) for b in branches
    )
    if then is None or otherwise is None:
        return None
    if not then:
        return [*block[:position], t.If(build.negation(statement.test), otherwise, at=statement.at)]
    return [*block[:position], t.If(statement.test, then, otherwise, at=statement.at)]


def _without_labels(block: list[t.Stmt]) -> list[t.Stmt]:
    places = {each.label: n for n, each in enumerate(block) if isinstance(each, t.Label)}
    if not places:
        return block
    sources = [n for n, each in enumerate(block) if _gotos([each], set(places))]
    first, last = min(*sources, *places.values(), len(block)), max(*sources, *places.values(), 0)
    before, part, after = block[:first], block[first : last + 1], block[last + 1 :]
    loop = t.While([], at=part[0].at)
    if len(places) == 1 and first in places.values():  # every goto goes back
        _replace(part, lambda s: [t.Continue(loop, at=s.at)] if _is_goto(s, places) else None)
        loop.body = [*part[1:], t.Break(loop)]
        return [*before, loop, *after]
    if len(places) == 1 and last in places.values():  # every goto goes forward
        _replace(part, lambda s: [t.Break(loop, at=s.at)] if _is_goto(s, places) else None)
        return [*before, *_run_once(part[:-1], loop), *after] if part[:-1] else before + after
    return [*before, *_state_machine(part, places, loop), *after]


def _is_goto(statement: t.Stmt, labels: Iterable[str]) -> bool:
    return isinstance(statement, t.Goto) and statement.label in labels


def _state_machine(part: list[t.Stmt], labels: Iterable[str], loop: t.While) -> list[t.Stmt]:
    state = build.temporary("label", t.Type("string"))

    def named(label: str) -> t.Expr:
        return build.builtin(f'"{label}"', state.type)

    def jump(statement: t.Stmt) -> list[t.Stmt] | None:
        if not isinstance(statement, t.Goto) or statement.label not in labels:
            return None
        return [
            build.assign(build.name(state), named(statement.label), statement.at),
            t.Continue(loop),
        ]

    _replace(part, jump)
    section: list[t.Stmt] = []
    for statement in [t.Label("", at=loop.at), *part]:
        if not isinstance(statement, t.Label):
            section.append(statement)
            continue
        if not build.leaves(section):
            section.append(build.assign(build.name(state), named(statement.label), t.NOWHERE))
        test = t.Binary(t.BOOL, "==", build.name(state), named(statement.label))
        loop.body.append(t.If(test, section := [], at=statement.at))
    loop.body.append(t.Break(loop))
    return [t.Declare(state, named("")), loop]


def _with_exit_flags(loop: t.Stmt) -> list[t.Stmt]:
    """A jump that leaves more than this loop sets a flag, and goes on from just after it."""
    if not isinstance(loop, t.Loop):
        return [loop]
    flags: dict[tuple[type[t.Break | t.Continue], t.Stmt], t.Variable] = {}
    inner = {node for node in t.walk(loop) if isinstance(node, t.Loop | t.Switch)}

    def leave(jump: t.Stmt) -> list[t.Stmt] | None:
        if not isinstance(jump, t.Break | t.Continue) or jump.target in inner:
            return None
        flag = flags.setdefault((type(jump), jump.target), build.temporary("leave", t.BOOL))
        return [build.assign(build.name(flag), t.Literal(t.BOOL, 1), jump.at), t.Break(loop)]

    _replace(loop.body, leave)
    before = [t.Declare(flag, t.Literal(t.BOOL, 0)) for flag in flags.values()]
    after = [t.If(build.name(flag), [kind(target)]) for (kind, target), flag in flags.items()]
    return [*before, loop, *after]
