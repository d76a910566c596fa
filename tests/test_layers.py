"""Imports run one way, as docs/architecture.md lists the layers."""

import ast
from graphlib import TopologicalSorter
from itertools import chain
from pathlib import Path

import keywright

LAYERS = [
    {"errors", "caching"},
    {"presenting"},
    {"records"},
    {"arrays", "parallel", "formats"},
    {"text", "sample"},
    {"retrieval"},
    {"ranking"},
    {"store"},
    {"extraction"},
    {"suggesting"},
    {"readers"},
    {"model"},
    {"evaluation", "collection", "estimators"},
    {"server"},
    {"cli"},
    {"__main__", "__init__"},
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer}


def imported(path, for_types=True):
    statements = ast.parse(path.read_text(encoding="utf-8")).body
    kept = (s for s in statements if for_types or not ast.unparse(s).startswith("if TYPE_CHECKING"))
    for node in chain.from_iterable(map(ast.walk, kept)):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_each_package_imports_only_from_earlier_layers():
    root, wrong = Path(keywright.__file__).parent, []
    for path in root.rglob("*.py"):
        own = path.relative_to(root).parts[0].removesuffix(".py")
        others = {n.split(".")[1] for n in imported(path) if n.startswith("keywright.")} - {
            own,
            "__version__",
        }
        wrong += [(str(path), other) for other in others if DEPTH.get(other, 99) >= DEPTH[own]]
    assert not wrong


def test_no_module_imports_itself_by_way_of_others():
    root = Path(keywright.__file__).parent
    paths = {
        ".".join(path.relative_to(root.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in root.rglob("*.py")
    }
    graph = {
        module: {
            name if name in paths else name.rpartition(".")[0]
            for name in imported(path, for_types=False)
        }
        for module, path in paths.items()
    }
    assert set(TopologicalSorter(graph).static_order()) >= paths.keys()
