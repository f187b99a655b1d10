"""Makes keys of the iterators of maps, so that `it->second` becomes `mapping[key]`."""

from glutpace.port import build
from glutpace.port import tree as t


def rewrite_entries(program: t.Program) -> None:
    for function in program.functions:
        body = function.body or []
        for node in list(t.walk(body)):
            match node:
                case t.ForEach(source=t.Expr(type=t.Type(key=t.Type() as key)) as source):
                    if source.type.kind != "map" or _use_key(node.variable, source, node.body):
                        keys = t.Type("vector", target=key)
                        node.source = build.builtin("sorted({0})", keys, source)
                case t.Declare(value=t.Call(library_name="find", arguments=[mapping, key])):
                    if mapping.type.kind == "map" and _use_key(node.variable, mapping, body):
                        node.value = key


def _use_key(entry: t.Variable, mapping: t.Expr, body: list[t.Stmt]) -> bool:
    """Rewrites the body, unless that uses the entry as a whole."""
    assert mapping.type.key
    is_copy = entry.type.kind != "pointer"
    key = t.Name(mapping.type.key, entry)
    changes: dict[t.Expr, t.Expr] = {}
    for node in t.walk(body):
        match node:
            case t.Member(base=t.Index(base=whole, index=None) | whole) if build.names(
                whole, entry
            ):
                is_key = node.field.name == "first"
                changes[node] = key if is_key else t.Index(node.type, mapping, key)
            case t.Binary(operator="==" | "!=", right=t.Literal(value=None)):
                if build.names(build.uncast(node.left), entry):
                    changes[node] = build.membership(mapping, key, node.operator == "!=")
    is_changed = is_copy and any(
        build.root(node.target) is entry for node in t.walk(body) if isinstance(node, t.Assign)
    )
    uses = {node for node in t.walk(body) if build.names(node, entry)}
    if is_changed or len(changes) != len(uses) or not build.is_pure(mapping):
        return False
    entry.type, entry.name, entry.shadows = mapping.type.key, "key", True
    t.rewrite(body, lambda node: changes.get(node, node))
    return True
