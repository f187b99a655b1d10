"""Which integers Python holds as something else: a str of one character, or a bool."""

from glutpace.port import build
from glutpace.port import tree as t
from glutpace.port.passes.facts import Possibility, is_stored
from glutpace.port.passes.memory import Memory
from glutpace.port.passes.regions import Region, Trait


class Letters:
    """A char variable is a str if only characters are ever stored in it."""

    def __init__(self, program: t.Program, memory: Memory) -> None:
        self._memory = memory
        self.keys: set[t.Variable] = set()  # parameters that get glutpace's key
        variables = {*program.variables}
        for node in program.nodes():
            if isinstance(node, t.Name):
                variables.add(node.variable)
            elif isinstance(node, t.Call) and node.library_name.startswith("glutKeyboard"):
                handler = build.uncast(node.arguments[0])
                if isinstance(handler, t.FunctionName) and handler.function not in memory.indirect:
                    self.keys.update(handler.function.parameters[:1])
        hidden = Trait.OPAQUE | Trait.RAW | Trait.POINTED
        self._regions = {
            memory.region(each)
            for each in variables
            if each.type.is_byte and each.role != "constant" and not memory.region(each).has(hidden)
        }
        self._regions |= {memory.region(key) for key in self.keys if not memory.is_boxed(key)}
        key_regions = set(map(memory.region, self.keys))
        flows = [
            (region.root, value) for region, value in memory.flows if region.root in self._regions
        ]
        self.passed_keys = {region for region, _ in flows} & key_regions  # these may get a str too
        while True:
            lettered = {region for region, value in flows if self.is_letter(value)}
            numbered = {
                region
                for region, value in flows
                if not self.is_letter(value) and not _is_zero(value)
            }
            kept = self._regions & (lettered - numbered | key_regions)
            if kept == self._regions:
                break
            self._regions = kept

    def holds_letter(self, variable: t.Variable | t.Function) -> bool:
        return self._memory.region(variable) in self._regions

    def holds_letters(self, region: Region) -> bool:
        return region in self._regions

    def is_letter(self, value: t.Expr | t.Range) -> bool:
        """Whether the plainest Python for this value is a str."""
        if isinstance(value, t.Range) or value.type.kind != "int":
            return False
        match value:
            case t.Literal():
                return value.is_character
            case t.Cast():
                return self.is_letter(value.operand)
            case t.Name(variable=t.Variable(role="constant", init=t.Expr() as init)):
                return value.variable.owner == "" and self.is_letter(init)
            case t.Name() | t.Member() | t.Assign():
                return self._memory.place(value) in self._regions
            case t.Index():
                return value.base.type.kind == "string" or (
                    value.type.is_byte
                    and value.base.type.is_address
                    and self._memory.place(value).is_text
                )
            case t.Conditional():
                return self.is_letter(value.then) and self.is_letter(value.otherwise)
            case t.Call():
                return value.library_name in ("tolower", "toupper")
        return False

    def may_be_key(self, value: t.Expr) -> bool:
        value = build.uncast(value)
        if isinstance(value, t.Call):
            return self.is_letter(value) and self.may_be_key(value.arguments[0])
        return isinstance(value, t.Name) and value.variable in self.keys

    def is_key(self, value: t.Expr) -> bool:
        """Whether it is sure to compare with numbers too."""
        value = build.uncast(value)
        if isinstance(value, t.Call):
            return self.is_letter(value) and self.is_key(value.arguments[0])
        return (
            self.may_be_key(value)
            and self.is_letter(value)
            and self._memory.place(value) not in self.passed_keys
        )


def _is_zero(value: t.Expr | t.Range) -> bool:
    return isinstance(value, t.Fresh) or (isinstance(value, t.Expr) and build.constant(value) == 0)


class Bools(Possibility):
    """Whether Python may have True for a number, which would print as a word."""

    def of(self, value: t.Expr) -> bool:
        match value:
            case t.Expr(type=t.Type(kind="bool")) | t.Unary(operator="!"):
                return True
            case t.Name(variable=t.Variable(role="library" | "constant")):
                return value.variable.name[:3] in ("Tru", "Fal", "GL_", "GLU")
            case t.Cast():
                return self.of(value.operand)
            case t.Assign():
                return self.of(value.value)
            case t.Binary(operator="&" | "|" | "^" | ","):
                return self.of(value.right)
            case t.Binary():
                return value.operator in (*build.COMPARISONS, "&&", "||")
            case t.Conditional():
                return self.of(value.then) or self.of(value.otherwise)
            case t.Call() if value.library_name:
                return value.library_name.startswith(("is", "count", "feof", "gl", "min", "max"))
        return is_stored(value) and bool(self.held(value))
