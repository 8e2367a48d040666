"""Let a package offer names from its modules without loading those modules until they are used."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def exports(package: str, names_in: Mapping[str, str]) -> tuple[list[str], Callable[[str], Any]]:
    """The package's ``__all__`` and ``__getattr__``, from each module's names, parted by spaces.

    A name that is its module's own stands for that module.
    """
    module_of = {name: module for module, names in names_in.items() for name in names.split()}

    def find(name: str) -> Any:
        if name not in module_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{module_of[name]}")
        return module if name == module_of[name] else getattr(module, name)

    return sorted(module_of), find
