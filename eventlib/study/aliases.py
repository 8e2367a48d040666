"""The import paths of release 0.1.0's helpers, which now live in ``eventlib._v01``.

A module that moved whole is found by :class:`MovedModules`. One that only lost some names forwards
them with ``__getattr__ = moved_names(__name__)``.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

ALIASES = {
    f"eventlib.study.{module}": f"eventlib._v01.{module}"
    for module in (
        "learned_clustering.exhibits",
        "learned_clustering.experiments",
        "learned_ordering.comparison",
        "learned_ordering.exhibits",
        "naughton.agreement",
        "naughton.claims",
        "naughton.future_work",
        "naughton.method_exhibits",
        "naughton.scoring",
        "naughton.structure",
        "naughton.structure_exhibits",
        "naughton.table1",
        "naughton.table_exhibits",
        "zhang.claims",
        "zhang.density",
        "zhang.effects",
        "zhang.part_exhibits",
        "zhang.parts",
        "zhang.swap",
        "zhang.table3",
        "zhang.table_exhibits",
    )
}


class MovedModules:
    """An importer of last resort, which answers an old path with the module at the new one."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in ALIASES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(ALIASES[module.__name__])


def moved_names(module: str) -> Callable[[str], Any]:
    """A ``__getattr__`` for ``module`` that looks for a name where its older helpers went."""

    def find(name: str) -> Any:
        # Tools probe modules for names such as __path__, which should load nothing.
        kept = {} if name.startswith("_") else vars(import_module(ALIASES[module]))
        if name not in kept:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return kept[name]

    return find
