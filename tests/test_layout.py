"""The rooms of the package, and what each door lets in."""

import ast
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import networkx
import pytest

import hanoi_edu

PACKAGE = Path(hanoi_edu.__file__).parent
FLOORS = [{"errors"}, {"feedback", "files"}, {"puzzle", "maths", "tracing"}, {"views"}, {"checks"}]
FLOORS += [{"animation", "state_map"}, {"course"}, {"__main__"}]
FLOOR = {room: k for k, rooms in enumerate(FLOORS) for room in rooms}
FILES = {
    ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts): file
    for file in PACKAGE.rglob("*.py")
    if file.stem != "__init__"
}


def room(module):
    return module.split(".")[1]


def imports(module):
    """Every module that this one imports, even inside a function or only for its types."""
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            for alias in node.names:
                yield inner if (inner := f"{base}.{alias.name}") in FILES else base


@pytest.mark.parametrize("module", FILES)
def test_imports_run_downwards(module):
    for other in set(imports(module)):
        if other == "hanoi_edu":
            assert room(module) == "course"
        elif other.startswith("hanoi_edu."):
            assert room(other) == room(module) or FLOOR[room(other)] < FLOOR[room(module)], other
        elif room(module) in ("errors", "feedback", "files", "puzzle"):
            assert other.partition(".")[0] in sys.stdlib_module_names


def test_there_is_no_circle_of_imports():
    graph = networkx.DiGraph((a, b) for a in FILES for b in imports(a) if b in FILES)
    assert len(graph) > 30 and list(networkx.simple_cycles(graph)) == []


def test_the_exercises_import_from_the_top_of_the_package():
    ours = [m for m in FILES if re.match(r"hanoi_edu\.course\.(exercises|answers)", m)]
    used = {other for module in ours for other in imports(module) if other.startswith("hanoi_edu")}
    assert len(ours) > 3 and used - set(ours) == {"hanoi_edu"}


def test_every_name_that_editors_see_can_be_imported():
    stub = ast.parse((PACKAGE / "__init__.pyi").read_text(encoding="utf-8"))
    imported = [x for x in stub.body if isinstance(x, ast.ImportFrom)]
    names = sorted(alias.asname for x in imported for alias in x.names)
    assert names == hanoi_edu.__all__ and set(names) <= set(dir(hanoi_edu))
    assert all(getattr(hanoi_edu, name) is not None for name in names)


def libraries_loaded_by(code):
    report = "\nimport sys; print(*{'sympy', 'matplotlib', 'ipywidgets'} & set(sys.modules))"
    run = subprocess.run([sys.executable, "-c", code + report], capture_output=True, check=True)
    return set(run.stdout.decode().splitlines()[-1].split())


def test_solving_and_checking_moves_load_no_large_library():
    assert not libraries_loaded_by(
        "from hanoi_edu import check_moves, check_solver, classic, solve\n"
        "assert check_moves(classic, 3, solve(classic, 3))\n"
        "assert '<img' in check_solver(classic, lambda n: ['AC', 'AC'])._repr_html_()"
    )


@pytest.mark.slow
@pytest.mark.parametrize("lesson", ["00_start_here", "01_classic"])
def test_the_first_two_lessons_load_no_sympy(lesson):
    from tools.build_notebooks import NOTEBOOKS, read

    cells = read(NOTEBOOKS / "solutions" / f"{lesson}.ipynb").cells
    loaded = libraries_loaded_by("\n".join(c.source for c in cells if c.cell_type == "code"))
    assert "ipywidgets" in loaded and "sympy" not in loaded
