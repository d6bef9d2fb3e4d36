"""Works out a Pixi path formula. It is parsed and walked, and never run as code."""

import ast
import math
import re
from functools import reduce
from typing import Any

import numpy as np

from ....engine.arrays import Array

LONGEST = 500
_CONSTANTS = {
    "E": math.e,
    "LN2": math.log(2),
    "LN10": math.log(10),
    "LOG2E": math.log2(math.e),
    "LOG10E": math.log10(math.e),
    "PI": math.pi,
    "SQRT1_2": math.sqrt(0.5),
    "SQRT2": math.sqrt(2),
}
_AS_IN_NUMPY = (
    "abs acos acosh asin asinh atan atanh cbrt ceil cos cosh exp expm1 floor "
    "log log1p log10 log2 sign sin sinh sqrt tan tanh"
)
_OF_ONE: dict[str, Any] = {name: getattr(np, name) for name in _AS_IN_NUMPY.split()}
_OF_ONE |= {"round": lambda x: np.floor(x + 0.5), "fround": np.positive}
_OF_SEVERAL: dict[str, Any] = {
    "atan2": np.atan2,
    "hypot": np.hypot,
    "max": np.maximum,
    "min": np.minimum,
    "pow": np.power,
}
_OPERATORS: dict[type, Any] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
}


def evaluate(formula: str, x: Array) -> Array:
    """The formula at each x, with 0 where it has no value. Raises `ValueError` with the reason."""
    if len(formula) > LONGEST:
        raise ValueError(f"it is longer than {LONGEST} characters")
    formula = formula.replace("Math.", "").strip()
    # Python warns about a number that runs into a word, such as 1if.
    if not re.fullmatch(r"[\w .,()*/+-]*", formula, re.ASCII) or re.search(
        r"\b\d[\d.]*[a-z]", formula
    ):
        raise ValueError("it is not plain arithmetic")
    try:
        with np.errstate(all="ignore"):
            y = _walk(ast.parse(formula, mode="eval").body, x) + np.zeros_like(x)
    except (SyntaxError, RecursionError, MemoryError, OverflowError):
        raise ValueError("it is not plain arithmetic") from None
    return np.nan_to_num(y, posinf=0, neginf=0).clip(-1e5, 1e5)


def _walk(node: ast.expr, x: Array) -> Any:
    match node:
        case ast.Constant(value=int() | float() as number):
            return np.float64(number)
        case ast.Name(id="x"):
            return x
        case ast.Name(id=name) if name in _CONSTANTS:
            return np.float64(_CONSTANTS[name])
        case ast.UnaryOp(op=op, operand=operand) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_walk(operand, x))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_walk(left, x), _walk(right, x))
        case ast.Call(func=ast.Name(id=name), args=[only]) if name in _OF_ONE:
            return _OF_ONE[name](_walk(only, x))
        case ast.Call(func=ast.Name(id=name), args=[_, _, *_] as several) if name in _OF_SEVERAL:
            return reduce(_OF_SEVERAL[name], (_walk(each, x) for each in several))
    raise ValueError(f"{ast.unparse(node)[:40]} is not known")
