"""The hanoi-edu command: its options, and what it says."""

import argparse
import io
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from .. import __version__
from ..errors import HanoiError, counted
from .homework import write_homework
from .lab import open_lab, require_fit_libraries, selects_the_place
from .lessons import copy_lessons, has_solutions, outdated_lessons
from .progress import progress
from .report import report
from .work import notebooks_in, read_work

CARRY_ON = "Opening JupyterLab. To carry on, choose Run > Run All Above Selected Cell."
CLICK_FIRST = "This JupyterLab is older than 4.7, so first click the cell that you will work on."
STOP = "To stop, press Ctrl+C twice here."


def parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Our options, and those left for JupyterLab."""
    parser = argparse.ArgumentParser(
        prog="hanoi-edu",
        description="Copy the lessons into FOLDER, never overwriting work, and open JupyterLab.",
        epilog="Any other option, written after FOLDER or as --name=value, goes to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "folder", nargs="?", default="my-lessons", metavar="FOLDER", help="default: my-lessons"
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--no-open", action="store_true", help="only copy")
    parser.add_argument(
        "--solutions",
        action=argparse.BooleanOptionalAction,
        help="add the solutions, or leave them out; a new folder gets them",
    )
    instead = parser.add_argument_group("instead of copying and opening")
    job = instead.add_mutually_exclusive_group().add_argument
    job("--progress", action="store_true", help="show how far the work in FOLDER has got")
    job("--report", metavar="FILE.csv", help="list the verdicts of each student's folder in FOLDER")
    job("--homework", action="store_true", help="write nbgrader assignments into FOLDER/source")
    options, extra = parser.parse_known_args(arguments)
    other_job = options.progress or options.homework or options.report is not None
    if extra and (options.no_open or other_job):
        parser.error(f"unknown option {extra[0]}")
    if other_job and options.solutions is not None:
        parser.error("--solutions and --no-solutions are only for copying the lessons")
    before = arguments[: arguments.index(options.folder)] if options.folder in arguments else []
    if before and before[-1] in extra and "=" not in before[-1] and before[-1] != "--no-browser":
        parser.error(f"put FOLDER first, or write {before[-1]}={options.folder}")
    return options, extra


def prepare(folder: Path, solutions: bool | None) -> Iterator[str]:
    """Copy what is missing, and give the lines to print. Unasked, a folder stays as it was made."""
    present = has_solutions(folder)
    is_new = not any(read_work([file]).lessons for file in notebooks_in(folder, nested=True))
    wanted = (present or is_new) if solutions is None else solutions
    copied, kept = copy_lessons(folder, wanted)
    yield f"Your lessons are in {folder} ({copied} copied, {kept} kept as they were)."
    if present and not wanted:
        yield f"The solutions are already in {folder / 'solutions'}. Delete it to leave them out."
    elif solutions is None and not wanted:
        yield "This folder has no solutions, and I have added none. To get them, add --solutions."
    if old := outdated_lessons(folder):
        yield (
            f"There is a newer edition of {counted(len(old), 'lesson')} here, such as {old[0]}: "
            "to get one, rename your copy and run this command again."
        )


def say(lines: Iterable[object]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # Not every terminal can show every name.
        sys.stdout.reconfigure(errors="replace")
    for line in lines:
        print(line, flush=True)


def main(arguments: list[str] | None = None) -> int:
    options, extra = parse(sys.argv[1:] if arguments is None else arguments)
    folder = Path(options.folder).expanduser().absolute()
    try:
        if options.progress:
            say([progress(folder)])
        elif options.report is not None:
            say(report(folder, Path(options.report).expanduser()))
        elif options.homework:
            say(write_homework(folder))
        else:
            say(prepare(folder, options.solutions))
            if not options.no_open:
                if not os.access(folder, os.W_OK):
                    raise PermissionError(0, "your work could not be saved there")
                require_fit_libraries()
                say([CARRY_ON, STOP] if selects_the_place() else [CARRY_ON, CLICK_FIRST, STOP])
                return open_lab(folder, extra)
    except HanoiError as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:  # Whoever was reading, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit.
    except OSError as error:
        print(
            f"Cannot use {folder}: {error.strerror}.\n"
            "Name a folder that you can write to, such as: hanoi-edu ~/my-lessons",
            file=sys.stderr,
        )
        return 1
    return 0
