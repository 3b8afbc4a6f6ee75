"""The version of a bot that has no file: a hash of its code, and of the values that it reaches."""

import hashlib
import io
import pickle
import secrets
import sys
from collections.abc import Callable
from types import CodeType, FunctionType, ModuleType
from typing import Any

_BOOKKEEPING = ("_abc_impl", "__dict__", "__weakref__", "__firstlineno__", "__slotnames__")


def version_in_process(make_bot: Callable[[], Any]) -> str:
    data = io.BytesIO()
    try:
        _ByValue(data).dump(make_bot)
    except Exception:  # whatever a user's object raises
        return secrets.token_hex(8)  # a needless replay is better than a stale result
    return hashlib.sha256(data.getvalue()).hexdigest()[:16]


class _ByValue(pickle.Pickler):
    """Writes out the user's classes and functions, which pickle would only name."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            state: Any = value.__name__ if _is_installed(value.__name__) else _public(vars(value))
        elif isinstance(value, CodeType):
            state = value.co_code, value.co_consts, value.co_names
        elif isinstance(value, classmethod | staticmethod | property):
            state = value.fget if isinstance(value, property) else value.__func__
        elif not isinstance(value, type | FunctionType) or _is_installed(value.__module__):
            return NotImplemented
        elif isinstance(value, type):
            state = value.__bases__, [p for p in vars(value).items() if p[0] not in _BOOKKEEPING]
        else:
            used = [value.__globals__.get(name) for name in _names(value.__code__)]
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            state = value.__code__, value.__defaults__, value.__kwdefaults__, used, cells
        return object, (), state  # as state, it may refer back to itself


def _public(names: dict[str, Any]) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in names.items() if not name.startswith("__")]


def _names(code: CodeType) -> list[str]:
    inner = (name for each in code.co_consts if isinstance(each, CodeType) for name in _names(each))
    return [*code.co_names, *inner]


def _is_installed(module: str) -> bool:
    ours = module.partition(".")[0] in (
        *sys.stdlib_module_names,
        "arenabot",
        "referee",
        "pyramidarena",
    )
    return ours or "-packages" in str(getattr(sys.modules.get(module), "__file__", ""))
