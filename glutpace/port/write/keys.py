"""Writes what Python needs of a class whose objects, or their addresses, are keys."""

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.problems import Untranslatable
from glutpace.port.write import code
from glutpace.port.write.names import OPERATORS
from glutpace.port.write.writer import Writer


def prepare(w: Writer, container: t.Type) -> None:
    """For a new value, which may be a map or a set, or hold some."""
    key = container.key
    if container.target:
        prepare(w, container.item)
    if key and key.record and key.record.is_tuple:
        for member in key.record.fields:
            prepare(w, t.Type("map", key=member.type))
    elif key and key.record:
        _compared_fields(key.record)
        w.wanted_methods[key.record, "key"] = None
    elif key and key.is_object:
        raise Untranslatable("the keys here are containers", "use numbers, strings or objects")
    elif key and key.kind == "pointer" and key.item.record:
        w.wanted_methods[key.item.record, "address"] = None


def prepare_order(w: Writer, item: t.Type) -> None:
    """For what is sorted with no function of the program's. Pointers go by their addresses."""
    fields = item.record.fields if item.record and item.record.is_tuple else []
    for kind in item, *(each.type for each in fields):
        if kind.kind == "pointer" and kind.item.record:
            w.wanted_methods[kind.item.record, "address"] = None


def write_by_value(w: Writer, record: t.Record) -> None:
    if (record, "address") in w.wanted_methods:
        raise Untranslatable(
            f"both {record.name} and pointers to it are keys", "use one of them throughout"
        )
    names = [w.names[each] for each in _compared_fields(record)]
    own, others = (code.listed(f"{who}.{name}" for name in names) for who in ("self", "other"))
    own, others = (f"({each})" if names[1:] else each for each in (own, others))
    _write(w, record, own, others, "==", "<")


def write_by_address(w: Writer, record: t.Record) -> None:
    _write(w, record, "id(self)", "id(other)", "<")


def _write(w: Writer, record: t.Record, own: str, others: str, *symbols: str) -> None:
    methods = {"__hash__(self)": f"hash({own})"}
    for symbol in (each for each in symbols if not _operator(record, each)):
        methods[f"__{OPERATORS[symbol]}__(self, other)"] = f"{own} {symbol} {others}"
    for header, result in methods.items():
        with w.indented(f"def {header}:"):
            w.lines[-1].gap = 1
            w.emit(f"return {result}")


def _operator(record: t.Record, symbol: str) -> t.Function | None:
    methods = (method for each in reversed(record.lineage) for method in each.methods)
    return next((each for each in methods if each.name == f"operator{symbol}"), None)


def _compared_fields(record: t.Record) -> list[t.Variable]:
    """Two keys are one if these are equal."""
    found = {_fields_in(each) for symbol in ("<", "==") if (each := _operator(record, symbol))}
    if len(found) != 1 or not (fields := found.pop()):
        what = f"the keys here are {record.name}, and it is not plain which two are the same"
        raise Untranslatable(what, "let its `<` and `==` only compare the same numbers or strings")
    return [each for each in record.all_fields if each in fields]


def _fields_in(operator: t.Function) -> frozenset[t.Variable]:
    """None, unless all that it does with its objects is to compare each field with its like."""
    pairs: list[tuple[t.Expr, t.Expr]] = []
    for node in t.walk(operator.body):
        match node:
            case t.Call(arguments=[t.Aggregate() as one, t.Aggregate() as other]):  # with `tie`
                pairs += zip(one.items, other.items, strict=False)
            case (
                t.Binary(operator=symbol, left=left, right=right)
                | t.Call(library_name=symbol, arguments=[left, right])
            ) if symbol.removeprefix("operator") in build.COMPARISONS:
                pairs.append((left, right))
    fields = [field for one, other in pairs if (field := _field(one)) and field is _field(other)]
    uses = sum(build.mentions(operator.body, each) for each in operator.inputs)
    return frozenset(fields if uses == 2 * len(fields) else ())


def _field(value: t.Expr) -> t.Variable | None:
    """The number or the string that it reads from an object, perhaps through a getter."""
    match build.uncast(value):
        case t.Call(function=t.Function(body=[t.Return(value=t.Expr() as result)])):
            return _field(result)
        case t.Member(base=t.Name() | t.Index(base=t.Name(), index=None), field=field):
            return field if field.type.is_number or field.type.kind == "string" else None
    return None
