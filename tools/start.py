"""What run.py does: keep .venv in step with the checkout, and start a program in it."""

import compileall
import hashlib
import os
import signal
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from hanoi_edu.course.lessons import unanswered
from hanoi_edu.errors import HanoiError
from hanoi_edu.files import create, renew, set_aside

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ".venv/Scripts/python.exe" if os.name == "nt" else ".venv/bin/python"
# "loadfile" keeps each notebook's cells in one process.
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
PROGRAMS = {"lab": ["hanoi_edu", "my-lessons"], "site": ["tools.site"], "test": ["pytest"]}
PROGRAMS["handouts"] = ["tools.handouts.command"]
STAMP = ".venv/installed.txt"
NOT_OURS = """\
I did not make {}, so I have left it as it is. Move it away, and run this again.
Or install the course into it yourself, with pip install . and then hanoi-edu."""
LONG_PATH = 80  # Windows allows 260 characters, and JupyterLab's own files take most of them.


def digest(files: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for file in sorted(files):
        if file.is_file() and not {"__pycache__", ".ipynb_checkpoints"} & set(file.parts):
            total.update(bytes(file) + file.read_bytes())
    return total.hexdigest()


def step(saying: str, command: list[str], root: Path) -> bool:
    print(saying, flush=True)
    return subprocess.call(command, cwd=root) == 0


def likely_cause(root: Path) -> str:
    if sys.platform == "win32" and len(str(root)) > LONG_PATH:
        return (
            f"This folder's path has {len(str(root))} characters, which may be too long for "
            r"Windows. Move it somewhere short, such as C:\hanoi, and try again."
        )
    return "Check the network and try again."


def install(task: str, root: Path) -> None:
    # Only the tests get an editable install. It rests on a .pth file, which Windows misreads under
    # an accented path, and which Python skips if macOS has marked it hidden.
    editable = task == "test"
    project = root / "pyproject.toml"
    sources = [project, *root.glob("hanoi_edu/**/*"), *root.glob("notebooks/**/*")]
    home = f"home {str(root)!a}"  # A venv does not survive being moved.
    package = f"package {'editable' if editable else digest(sources)}"
    wanted = {home, package, *(f"libraries {name} {digest([project])}" for name in ("lab", task))}

    done = claim_venv(root, home)
    if wanted.issubset(done) and (root / PYTHON).exists():
        return
    kept = {line for line in done if not line.startswith("package ")}
    is_first = kept == {home} or not (root / PYTHON).exists()
    for master in [] if editable else sorted(root.glob("notebooks/source/[0-9]*.md")):
        unanswered(root / "notebooks" / f"{master.stem}.ipynb")  # pip would bury the reason.
    stamp(root, {home} if is_first else kept)  # The rest of it is written last.
    if is_first and not step("Making .venv ...", [sys.executable, "-m", "venv", ".venv"], root):
        sys.exit("That did not work. On Debian or Ubuntu, install python3-venv first.")

    saying = "Installing into .venv (a few minutes, once) ..." if is_first else "Updating .venv ..."
    options = ["--editable"] if editable else []
    pip = [str(root / PYTHON), "-m", "pip", "install", "--quiet", *options]
    if step(saying, [*pip, "." if task == "lab" else f".[{task}]"], root):
        current = {line for line in kept if line.endswith(digest([project])) and not is_first}
        stamp(root, current | wanted)
    elif not is_first and task == "lab":
        print("That did not work, so the course opens with the copy that is already installed.")
    else:
        sys.exit(f"That did not work. {likely_cause(root)}")


def claim_venv(root: Path, home: str) -> set[str]:
    """The lines of its stamp, which goes in first, so that half of a .venv is known as ours."""
    venv, file = root / ".venv", root / STAMP
    lines = set(file.read_text("utf-8", "replace").splitlines()) if file.is_file() else set()
    if home in lines:
        return lines
    if any(line.startswith("home ") for line in lines):  # Someone may have added to it.
        print(f"This folder has moved. I have kept its old .venv as {set_aside(venv).name}.")
    elif os.path.lexists(venv):
        sys.exit(NOT_OURS.format(venv))
    create(file, home.encode())
    return {home}


def stamp(root: Path, lines: set[str]) -> None:
    renew(root / STAMP, "\n".join(sorted(lines)).encode(), is_ours=True)


def main(arguments: list[str], usage: str | None) -> int:
    if not arguments or arguments[0] not in PROGRAMS:
        sys.exit(usage)
    task, *extra = arguments
    try:
        install(task, ROOT)
    except HanoiError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command again to finish installing.")
    if task == "test":  # The kernels must find the checkout even where the .pth file fails.
        os.environ["PYTHONPATH"] = str(ROOT)
        compileall.compile_dir(ROOT / "hanoi_edu", quiet=2)  # as pip does, unless it is editable
        if "--slow" not in extra:  # A browser needs the cores for itself.
            extra = [*IN_PARALLEL, *extra]
            os.environ["PYTHONPATH"] += f"{os.pathsep}{ROOT / 'tools/quick_tests'}"
    signal.signal(signal.SIGINT, lambda *_: None)  # From here on, Ctrl+C is for the child.
    return subprocess.call([str(ROOT / PYTHON), "-m", *PROGRAMS[task], *extra], cwd=ROOT)
