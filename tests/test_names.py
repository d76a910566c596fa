"""One class name means one thing, and what a user can import says what it is for."""

import ast
import inspect
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

import keywright


def test_no_two_public_classes_share_a_name():
    names = Counter(
        node.name
        for path in Path(keywright.__file__).parent.rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize(
    "package", ["", ".collection", ".estimators", ".evaluation", ".formats", ".model", ".readers"]
)
def test_every_exported_function_and_method_has_a_docstring(package):
    module = import_module(f"keywright{package}")
    exported = [getattr(module, name) for name in module.__all__]
    members = [
        member
        for kind in filter(inspect.isclass, exported)
        for name, member in vars(kind).items()
        if not name.startswith("_")
    ]
    functions = list(filter(inspect.isfunction, exported + members))
    assert functions
    assert [each.__qualname__ for each in functions if not each.__doc__] == []
