"""Writes calls of the program's own functions."""

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.regions import Trait
from glutpace.port.problems import Untranslatable
from glutpace.port.write import assignments, code, expressions, functions, library, pointers
from glutpace.port.write.code import Py
from glutpace.port.write.names import OPERATORS
from glutpace.port.write.writer import Writer

_SYMBOLS = {f"__{word}__": symbol for symbol, word in OPERATORS.items()}


def function_value(w: Writer, node: t.FunctionName) -> Py:
    function = node.function
    if isinstance(node, t.Lambda):
        return functions.nested(w, node)
    if function.is_library:
        simple = (function.template or function.name).removesuffix("({0})")
        if not simple.replace(".", "_").isidentifier():
            raise Untranslatable(
                f"this takes the address of {function.name}", "wrap it in a function"
            )
        return Py(simple)
    if function.body is None:
        raise Untranslatable(
            f"no file defines {function.name}", "name the file that does too, or port it by hand"
        )
    return Py(
        f"{w.names[function.record]}.{w.names[function]}" if function.record else w.names[function]
    )


def _argument(w: Writer, value: t.Expr, parameter: t.Variable) -> Py:
    kind, region = parameter.type, w.memory.region(parameter)
    if kind.kind == "pointer" and kind.item.is_byte and region.target.is_text:
        return pointers.text(w, value)
    if (
        kind.is_object
        and not isinstance(value, t.Cast)
        and not (kind.record and kind.record.copier)
    ):
        return expressions.natural(w, value)  # the callee copies it if it must
    return assignments.stored(w, value, kind, region)


def variadic(w: Writer, value: t.Expr) -> Py:
    is_string = value.type.is_address and value.type.item.is_byte
    return pointers.text(w, value) if is_string else expressions.value(w, value)


def call(w: Writer, node: t.Call, is_used: bool = True) -> Py | None:
    """None if there is nothing left to write."""
    function = node.function
    if function and function.is_library:
        return library.call(w, node, is_used)
    if not function:
        return _through_pointer(w, node)
    assert isinstance(node.callee, t.FunctionName)
    name = function_value(w, node.callee)
    pairs = list(zip(node.arguments, function.parameters, strict=False))
    if len(pairs) < len(function.parameters):
        raise Untranslatable(f"{function.name} is called with too few arguments", "give them all")
    left_out = node.defaulted if node.defaulted <= len(functions.defaults(function)) else 0
    arguments = [_argument(w, *pair) for pair in pairs[: len(pairs) - left_out]]
    arguments += [variadic(w, each) for each in node.arguments[len(pairs) :]]
    if function.is_constructor:
        return _construction(w, node, function, arguments)
    made = (
        _method_call(w, node, function, arguments, is_used)
        if node.this
        else code.call(name.text, *arguments)
    )
    outputs = [value for value, parameter in pairs if parameter in function.outputs]
    if not outputs or not made:
        return made
    result = []
    if function.result.kind != "void":
        result = [w.names.temporary("result") if is_used else "_"]
    w.emit(f"{code.listed(result + [assignments.target(w, each) for each in outputs])} = {made}")
    return Py(result[0]) if result and is_used else None


def _through_pointer(w: Writer, node: t.Call) -> Py:
    values = []
    for position, each in enumerate(node.arguments):
        is_indexed = w.memory.region((position, len(node.arguments))).has(Trait.INDEXED)
        is_address = each.type.is_address
        values.append(
            pointers.pointer(w, each, is_indexed) if is_address else expressions.value(w, each)
        )
    return code.call(expressions.value(w, node.callee).atom, *values)


def _construction(w: Writer, node: t.Call, constructor: t.Function, arguments: list[Py]) -> Py:
    assert constructor.record
    name = w.names[constructor.record]
    if tag := functions.constructor_tag(constructor):
        arguments = [tag, *arguments]
    if not node.this:
        return code.call(name, *arguments)
    if w.function.record and w.function.record.bases == [constructor.record]:
        return code.call("super().__init__", *arguments)
    return code.call(f"{name}.__init__", "self", *arguments)


def _method_call(
    w: Writer, node: t.Call, method: t.Function, arguments: list[Py], is_used: bool
) -> Py | None:
    assert node.this and method.record
    owner = build.dereference(node.this)
    this, name = expressions.natural(w, owner), w.names[method]
    is_partial = w.function.is_constructor or w.function.name.startswith("~")  # the object is
    is_fixed = node.is_qualified or not method.is_virtual or (is_partial and this.text == "self")
    rivals = w.names.heirs(method.record)
    if is_fixed and any(w.names[each] == name for rival in rivals for each in rival.methods):
        if this.text == "self" and w.function.record and w.function.record.bases == [method.record]:
            return code.call(f"super().{name}", *arguments)
        return code.call(f"{w.names[method.record]}.{name}", this, *arguments)
    symbol = _SYMBOLS.get(name, "")
    if name == "__neg__":
        return Py(f"-{this.within(code.POWER)}", code.SIGN)
    if name == "__str__":
        return code.call("str", this)
    if symbol in ("[]", "()"):
        return Py(f"{this.atom}{symbol[0]}{code.listed(arguments)}{symbol[1]}")
    if symbol in code.PRECEDENCES:
        return code.binary(this, symbol, arguments[0])
    if symbol and not is_used and build.is_place(owner) and build.is_pure(owner):
        w.emit(f"{assignments.target(w, owner)} {symbol} {arguments[0]}")
        return None
    return code.call(f"{this.atom}.{name}", *arguments)
