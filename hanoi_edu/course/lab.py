"""Starting JupyterLab, with settings for this course alone."""

import os
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from ..errors import HanoiError

SETTINGS = Path(__file__).parent / "jupyter"
STARTUP = SETTINGS / "startup.py"
WORKSPACES = ".workspaces"
# pyproject.toml cannot ask for these: jupytext is optional, and Colab has ipywidgets 7.
OLDEST = {
    "jupytext": ("1.17", "saving a lesson fails"),
    "ipywidgets": ("8.1.2", "boards may not show"),
}


def require_fit_libraries() -> None:
    for name, (oldest, trouble) in OLDEST.items():
        if _is_older(name, oldest):
            raise HanoiError(
                f"With {name} {metadata.version(name)}, {trouble} in JupyterLab. First run:\n"
                f'  "{sys.executable}" -m pip install "{name}>={oldest}"'
            )


def selects_the_place() -> bool:
    """An older JupyterLab follows a link to a cell, but leaves the first cell selected."""
    return not _is_older("jupyterlab", "4.7")


def _is_older(library: str, version: str) -> bool:
    try:
        return _numbers(metadata.version(library)) < _numbers(version)
    except metadata.PackageNotFoundError:
        return False


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def lab_command(folder: Path, extra: list[str]) -> list[str]:
    """JupyterLab with its own defaults: a token, and loopback only."""
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder}"]
    # Jupyter puts its token after this address, so a # in it would swallow the token.
    command.append("--LabApp.default_url=/resume")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    return command + extra


def lab_environment(folder: Path) -> dict[str, str]:
    """Our settings come after the user's own, and the course's open tabs stay with the course."""
    from jupyter_core.paths import jupyter_config_dir  # A browser has none, and starts no server.

    paths = filter(
        None, [os.environ.get("JUPYTER_CONFIG_PATH"), jupyter_config_dir(), str(SETTINGS)]
    )
    tabs = {"JUPYTERLAB_WORKSPACES_DIR": str(folder / WORKSPACES)}
    ours = {"JUPYTER_CONFIG_PATH": os.pathsep.join(paths), "PYTHONSTARTUP": str(STARTUP)}
    if (own := os.environ.get("PYTHONSTARTUP", "")) != str(STARTUP):  # Ours goes on to run it.
        ours["HANOI_OWN_STARTUP"] = own
    return tabs | dict(os.environ) | ours


def open_lab(folder: Path, extra: list[str]) -> int:
    lab = subprocess.Popen(lab_command(folder, extra), env=lab_environment(folder))
    while True:
        try:
            return lab.wait()
        except KeyboardInterrupt:  # JupyterLab gets the Ctrl+C too, and asks before it stops.
            continue
