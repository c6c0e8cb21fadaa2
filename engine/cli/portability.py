"""Finds the lines of a creator's code whose arithmetic varies in its last digit between Pythons or platforms.

A function such as `math.sin` is found by reading the code. `sum` and `**` are exact for whole numbers, so the code is
compiled with a probe around each, and the probe reports the line only when the result is a float.
"""

import ast
import builtins
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

PROBE = "__playfield_probe__"

USE_FSUM = "Use math.fsum."
USE_SQRT = "Use math.sqrt(x * x + y * y)."
USE_PRODUCTS = "Multiply, as in x * x, or use math.sqrt."
USE_A_TABLE = "Look the value up in a table, or build the curve from + - * / and math.sqrt."
ADVICE = {
    **dict.fromkeys(["sin", "cos", "tan"], "Use direction(degrees), which gives (cosine, sine)."),
    **dict.fromkeys(["atan2", "atan", "asin", "acos", "arctan2", "arctan", "arcsin", "arccos"], "Use bearing(x, y)."),
    **dict.fromkeys(["hypot", "dist", "linalg.norm"], USE_SQRT),
    **dict.fromkeys(["pow", "cbrt", "exp", "exp2", "expm1"], USE_PRODUCTS),
    **dict.fromkeys(["phase", "polar", "rect"], "Use bearing and direction."),
    "sumprod": USE_FSUM,
    **dict.fromkeys(["log", "log2", "log10", "log1p", "erf", "erfc", "gamma", "lgamma"], USE_A_TABLE),
    **dict.fromkeys(["sinh", "cosh", "tanh", "asinh", "acosh", "atanh"], USE_A_TABLE),
}
LIBRARIES = ("math", "cmath", "numpy")


class Finding(NamedTuple):
    file: str
    line: int
    operation: str
    advice: str

    def __str__(self) -> str:
        file = Path(self.file).relative_to(Path.cwd()) if Path.cwd() in Path(self.file).parents else self.file
        return f"{file}: Line {self.line}: {self.operation} can differ between machines. {self.advice}"


def probe_imports(is_wanted: Callable[[str, Path], bool]) -> set[Finding]:
    """Probes each module imported from now on whose name and file are wanted. The set fills as the modules run.

    This changes how Python imports for good, so it is only for a process that ends with the check.
    """
    findings: set[Finding] = set()
    get_code = SourceFileLoader.get_code

    def probe(result: T, *finding: Any) -> T:
        if isinstance(result, float | complex):
            findings.add(Finding(*finding))
        return result

    def compile_probed(loader: SourceFileLoader, source: bytes, path: str, **_: object) -> CodeType:
        tree = ast.parse(source, path)
        if is_wanted(loader.name, Path(path)):
            tree = ast.fix_missing_locations(_Prober(tree, path, findings).visit(tree))
        return compile(tree, path, "exec", dont_inherit=True)

    def get_probed_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        if is_wanted(name, Path(loader.path)):  # cached bytecode has no probes, and must never get any
            return compile_probed(loader, loader.get_data(loader.path), loader.path)
        return get_code(loader, name)

    vars(builtins)[PROBE] = probe
    for name, method in {"source_to_code": compile_probed, "get_code": get_probed_code}.items():
        setattr(SourceFileLoader, name, method)
    return findings


class _Prober(ast.NodeTransformer):
    """Adds the probes to one file, and adds to `findings` what needs no probe."""

    def __init__(self, tree: ast.Module, file: str, findings: set[Finding]) -> None:
        self._file, self._findings, self._full_names = file, findings, _full_names(tree)

    def visit_If(self, node: ast.If) -> ast.AST:
        return node if ast.unparse(node.test) == "__name__ == '__main__'" else self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """A readout is only shown, and changes nothing in the world."""
        is_a_readout = any(".readout(" in ast.unparse(each) for each in node.decorator_list)
        return node if is_a_readout else self.generic_visit(node)

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.AST:
        library, _, function = self._full_name(node).partition(".")
        if library in LIBRARIES and function in ADVICE and isinstance(node.ctx, ast.Load):
            self._findings.add(Finding(self._file, node.lineno, f"{library}.{function}", ADVICE[function]))
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        return self.visit_Name(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match self._full_name(node.func), node.args:
            case "sum", [ast.List([_, _]) | ast.Tuple([_, _]) as pair] if "*" not in ast.unparse(pair):
                return node  # one addition is rounded alike everywhere
            case "sum", _:
                return self._probed(node, node, "sum of floats", USE_FSUM)
            case "pow", _:
                return self._probed(node, node, "pow of floats", USE_PRODUCTS)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Pow):
            return node
        match node.left, node.right:
            case _, ast.Constant(float(exponent)) if not exponent.is_integer():
                self._findings.add(Finding(self._file, node.lineno, "** of floats", USE_PRODUCTS))
            case ast.Constant(2 | 0.5), ast.Constant() | ast.UnaryOp(operand=ast.Constant(int())):
                return node  # a whole power of two is exact
        return self._probed(node, node, "** of floats", USE_PRODUCTS)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        target = ast.parse(ast.unparse(node.target), mode="eval").body
        if not isinstance(node.op, ast.Pow) or any(isinstance(each, ast.Call) for each in ast.walk(target)):
            return node  # a target with a call in it cannot be read a second time
        return [node, ast.Expr(self._probed(target, node, "** of floats", USE_PRODUCTS))]

    def _probed(self, value: ast.expr, place: ast.expr | ast.stmt, operation: str, advice: str) -> ast.Call:
        finding = [ast.Constant(self._file), ast.Constant(place.lineno), ast.Constant(operation), ast.Constant(advice)]
        return ast.copy_location(ast.Call(ast.Name(PROBE, ast.Load()), [value, *finding], []), place)

    def _full_name(self, node: ast.expr) -> str:
        """Such as "math.sin", however the file has imported the function."""
        if isinstance(node, ast.Attribute):
            return f"{self._full_name(node.value)}.{node.attr}"
        return self._full_names.get(node.id, node.id) if isinstance(node, ast.Name) else ""


def _full_names(tree: ast.Module) -> dict[str, str]:
    """What each imported name stands for. A name that the file also binds in another way stands for nothing."""
    imported, own = dict[str, str](), dict[str, str]()
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                imported |= {each.asname: each.name for each in names if each.asname}
            case ast.ImportFrom(module, [ast.alias("*")]) if module in LIBRARIES:
                imported |= {name: f"{module}.{name}" for name in ADVICE}
            case ast.ImportFrom(module, names):
                imported |= {each.asname or each.name: f"{module}.{each.name}" for each in names}
            case ast.FunctionDef(name) | ast.arg(name) | ast.Name(name, ast.Store()):
                own[name] = ""
    return imported | own
