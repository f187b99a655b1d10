"""Makes keys of the iterators of maps and sets, so that `it->second` becomes `mapping[key]`."""

from glutpace.port import build
from glutpace.port import tree as t

# An iterator that moves is a key, or None at the end. These give one, by the library's template.
_KEYS = {
    "@map_begin": "min({0}, default=None)",
    "@find": "{1} if {1} in {0} else None",
    "@erase": "{0}.{remove}({1}); min((each for each in {0} if each > {1}), default=None)",
    "@step": "min((each for each in {0} if each > {1}), default=None)",
}


def rewrite_entries(program: t.Program) -> None:
    for function in program.functions:
        body = function.body or []
        nodes = list(t.walk(body))
        for node in nodes:
            match node:
                case t.ForEach(source=t.Expr(type=t.Type(key=t.Type() as key)) as source):
                    if source.type.kind != "map" or _use_key(node.variable, source, node.body):
                        keys = t.Type("vector", target=key)
                        node.source = build.builtin("sorted({0})", keys, source)
                case t.Declare(value=t.Call(template="@find", arguments=[mapping, key])):
                    if _use_key(node.variable, mapping, body, is_sought=True):
                        node.value = key
        if any(map(_container, nodes)):
            _use_moving_keys(body)


def _part(read: t.Expr, mapping: t.Expr, key: t.Expr) -> t.Expr:
    """For `it->first`, `it->second` or, in a set, `*it`."""
    is_value = isinstance(read, t.Member) and read.field.name == "second"
    return t.Index(read.type, mapping, key) if is_value else key


def _entry_read(node: t.Node, mapping: t.Expr) -> t.Expr | None:
    """The entry, or the iterator to it, of which the node reads a part."""
    match mapping.type.kind, node:
        case "map", t.Member(base=t.Index(base=entry, index=None) | entry):
            return entry
        case "vector", t.Index(base=entry, index=None):
            return entry
    return None


def _tested(node: t.Node) -> t.Expr | None:
    """The iterator that the node compares with `end()`."""
    match node:
        case t.Binary(operator="==" | "!=", left=iterator, right=t.Literal(value=None)):
            return build.uncast(iterator)
    return None


def _use_key(
    entry: t.Variable, mapping: t.Expr, body: list[t.Stmt], is_sought: bool = False
) -> bool:
    """Rewrites the body, unless that moves the entry or uses it as a whole."""
    assert mapping.type.key
    key = t.Name(mapping.type.key, entry)
    changes: dict[t.Node, t.Expr] = {}
    for node in t.walk(body):
        if isinstance(node, t.Expr) and build.names(_entry_read(node, mapping), entry):
            changes[node] = _part(node, mapping, key)
        elif isinstance(node, t.Binary) and build.names(_tested(node), entry):
            changes[node] = build.membership(mapping, key, node.operator == "!=")
    targets = [node.target for node in t.walk(body) if isinstance(node, t.Assign)]
    is_changed = entry.type.kind != "pointer" and any(  # a copy, or what it was copied from
        build.root(each) is entry or any(build.same(part, mapping) for part in t.walk(each))
        for each in targets
    )
    uses = {node for node in t.walk(body) if build.names(node, entry)}
    # The object that is looked for may differ from the one that is found, in its other fields.
    is_stand_in = is_sought and key.type.is_object and key in changes.values()
    if is_changed or is_stand_in or len(changes) != len(uses) or not build.is_pure(mapping):
        return False
    entry.type, entry.name, entry.shadows = mapping.type.key, "key", True
    t.rewrite(body, lambda node: changes.get(node, node))
    return True


def _container(node: t.Node) -> t.Expr | None:
    """The map or the set to which this call gives an iterator."""
    is_made = isinstance(node, t.Call) and node.template in _KEYS
    return node.arguments[0] if isinstance(node, t.Call) and is_made else None


def _use_moving_keys(body: list[t.Stmt]) -> None:
    """For the locals that only step through one container, and iterators that none keeps."""
    containers: dict[t.Variable | t.Node, t.Expr] = {}
    for node in t.walk(body):
        match node:
            case t.Declare(variable=kept) | t.Assign(target=t.Name(variable=kept)):
                if (mapping := _container(node.value)) and _only_steps(kept, mapping, body):
                    containers[kept] = containers[node.value] = mapping
            case t.Evaluate(value=made) | t.Index(base=made, index=None):
                if (mapping := _container(made)) and build.is_pure(mapping):
                    containers[made] = mapping
    keys: dict[t.Node | None, t.Expr] = {}  # each expression that is now a key, with its container

    def keyed(made: t.Expr, mapping: t.Expr) -> t.Expr:
        assert mapping.type.key
        made.type, keys[made] = mapping.type.key, mapping
        return made

    def change(node: t.Expr) -> t.Expr:
        match node:
            case t.Name() if node.variable in containers:
                return keyed(node, containers[node.variable])
            case t.Call() if node in containers:
                return keyed(_key_call(node.template, *node.arguments), containers[node])
            case t.Address(operand=t.Index(base=base)) if base in keys:
                return keyed(_key_call("@step", keys[base], base), keys[base])
            case t.Assign() if node.target in keys:
                return keyed(node, keys[node.target])
            case t.Binary() if _tested(node) in keys:
                test = "{0} is None" if node.operator == "==" else "{0} is not None"
                return build.builtin(test, t.BOOL, node.left)
            case t.Member(base=t.Index(base=key)) | t.Index(base=key) if key in keys:
                if _entry_read(node, keys[key]):
                    return _part(node, keys[key], key)
        return node

    t.rewrite(body, change)
    for variable, mapping in containers.items():
        if isinstance(variable, t.Variable) and mapping.type.key:
            variable.type = mapping.type.key
    for node in t.walk(body):
        if isinstance(node, t.Declare) and node.variable in containers and node.value not in keys:
            node.value = t.Fresh(node.variable.type)


def _key_call(template: str, mapping: t.Expr, *key: t.Expr) -> t.Expr:
    spelled = _KEYS[template].replace("{remove}", "pop" if mapping.type.kind == "map" else "remove")
    if template == "@find" and key[0].type.is_object:
        spelled = "next((each for each in {0} if each == {1}), None)"
    return build.builtin(spelled, t.VOID, mapping, *key, is_pure=template != "@erase")


def _only_steps(iterator: t.Variable, mapping: t.Expr, body: list[t.Stmt]) -> bool:
    """Whether it is only set in this container, moved forwards, read, and tested for the end."""
    known = set[t.Node | None]()
    for node in t.walk(body):
        known |= {_entry_read(node, mapping), _tested(node)}
        match node:
            case t.Evaluate():
                known.add(node.value)
            case t.Declare(variable=kept) | t.Assign(target=t.Name(variable=kept)) if (
                kept is iterator
            ):
                step, source = build.addressed_element(node.value), _container(node.value)
                is_step = step and build.names(step.base, kept) and build.constant(step.index) == 1
                is_set = source and build.same(source, mapping)
                if not (is_step or is_set or isinstance(node.value, t.Fresh)):
                    return False
                known |= {getattr(node, "target", None), step and step.base}
    uses = (node for node in t.walk(body) if build.names(getattr(node, "target", node), iterator))
    return iterator.role == "local" and build.is_pure(mapping) and known.issuperset(uses)
