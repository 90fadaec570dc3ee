"""Turning a lesson's master into the learner's notebook and the solutions, not yet run.

A fenced `python` block is a code cell. A heading, or two blank lines, begins a new text cell.

In code
    ### BEGIN SOLUTION ... ### END SOLUTION
        The learner has `...`, or `name = ...` if the code assigns a name.
    #> a line, between those marks
        The learner has that line instead: the bug to hunt, say. The solutions leave it out.

After the `python` of a fence
    jupyter={"source_hidden": true}
        A folded cell, which shows only its first line.
    paper="code"
        A handout has what that code shows instead.

In text
    Hint: a one-line paragraph
        A numbered hint, folded away.
    Why: a one-line paragraph
        The reasoning behind an answer, folded away.
    <details><summary>...</summary> to </details>, each at the start of a line
        A longer passage, folded away. Fence any listing in it with ~~~python.
    [[Press play.||Try it with coins.]]
        A notebook has the first wording, and a handout the second.
"""

import re
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import jupytext
from nbformat import v4

from hanoi_edu import animate, classic
from hanoi_edu.course.lessons import SOLUTIONS_LINK
from hanoi_edu.course.notebook import code_print
from hanoi_edu.course.run_all import run_past_errors

ANSWER = re.compile(r"^( *)### BEGIN SOLUTION\n(.*?)^ *### END SOLUTION$", re.M | re.S)
STARTER = re.compile(r"^( *)#> ?(.*)\n", re.M)  # a line that only the learner's notebook has
FOLD = re.compile(r"^((?:Hint|Why): .*|<details>(?s:.*?)</details>)$", re.M)
NEW_CELL = re.compile(r"(?<!```)\n\n(?=#{2,3} (?!BEGIN|END))")
TWO_WAYS = re.compile(r"\[\[([^\n]*?)\|\|([^\n]*?)\]\]")  # on the screen, and on paper
PICTURE = re.compile(r'<img src="attachment:tower.gif".*? alt="(.*?)".*?>')
# nbconvert finds an attachment only in Markdown's own kind of image, which cannot float by itself.
FLOATING = """\
<div style="float: right; width: 330px; max-width: 45%; margin-left: 12px">

![\\1](attachment:tower.gif)

</div>"""

KERNEL_CHECK = """\
# Run me first: I check that this notebook has the course's kernel.
try:
    import hanoi_edu.errors  # Any folder named hanoi_edu would pass a bare import.
except ImportError as error:
    raise ImportError(
        f"This kernel cannot load the course ({error}). Start JupyterLab with 'python run.py lab' "
        "or 'hanoi-edu', then choose Kernel > Change Kernel > Python 3 (ipykernel)."
    ) from None"""


def for_learner(source: str) -> str:
    def blank(found: re.Match[str]) -> str:
        indent, answer = found.groups()
        if starter := STARTER.findall(answer):
            return "\n".join((spaces + line).rstrip() for spaces, line in starter)
        name = re.search(r"^(\w+) = ", answer, re.M)
        return f"{name[1]} = ..." if name else f"{indent}..."

    return ANSWER.sub(blank, source)


def with_answers(source: str) -> str:
    return ANSWER.sub(lambda found: STARTER.sub("", found[2]).rstrip("\n"), source)


def _folded(summary: str, words: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{words}\n\n</details>"


def cells_of(text: str) -> Iterator[Any]:
    """Two blank lines end a cell, a heading begins one, and whatever folds has one to itself."""
    hints = 0
    for k, part in enumerate(FOLD.split(text)):
        if k % 2 == 0:
            if part.strip():
                hints = 0 if re.search("^### (Exercise|Your turn)", part, re.M) else hints
                yield from jupytext.reads(NEW_CELL.sub("\n\n\n", part.strip()), fmt="md").cells
            continue
        if part.startswith("Hint: "):
            hints += 1
            part = _folded(f"Hint {hints}", part.removeprefix("Hint: "))
        elif part.startswith("Why: "):
            part = _folded("After you have tried: the reasoning", part.removeprefix("Why: "))
        # A double-click would open the editor, and show what is folded.
        yield v4.new_markdown_cell(part, metadata={"editable": False})


@cache
def opening_gif() -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        file = animate(classic, 4).save_gif(Path(folder) / "tower.gif", speed=1.5, loops=2)
        return {"image/gif": b64encode(file.read_bytes()).decode()}


def notebook_from(master: Path, solutions: bool) -> Any:
    cells = list(cells_of(master.read_text(encoding="utf-8")))
    for cell in cells:
        if cell.cell_type == "code":
            is_answer = ANSWER.search(cell.source)
            cell.source = with_answers(cell.source) if solutions else for_learner(cell.source)
            if re.search("### (BEGIN|END) SOLUTION|^ *#>", cell.source, re.M):
                raise SystemExit(f"{master.name} has unmatched solution marks in:\n{cell.source}")
            if is_answer and not solutions:
                cell.metadata.hanoi_edu = {"starter": code_print(cell.source)}
        elif cell.source.count("<details>") != cell.source.count("</details>"):
            raise SystemExit(f"{master.name} has an unclosed or nested fold in:\n{cell.source}")
        elif "attachment:tower.gif" in cell.source:
            cell.source = PICTURE.sub(FLOATING, cell.source)
            cell.attachments = {"tower.gif": opening_gif()}
        if cell.cell_type == "markdown" and TWO_WAYS.search(cell.source):
            cell.metadata.paper = TWO_WAYS.sub(r"\2", cell.source).strip()
            cell.source = TWO_WAYS.sub(r"\1", cell.source).strip()

    first_code = next(i for i, cell in enumerate(cells) if cell.cell_type == "code")
    folded = {"jupyter": {"source_hidden": True}}
    cells.insert(first_code, v4.new_code_cell(KERNEL_CHECK, metadata=folded))
    name = f"{master.stem}.ipynb"
    if solutions:
        cells[0].source = re.sub("^# ", "# Solutions: ", cells[0].source)
        cells.insert(
            0, v4.new_markdown_cell(f"*This is [the lesson](../{name}), with its answers.*")
        )
    else:
        link = f"To compare notes, here are [the solutions](solutions/{name})."
        cells.append(v4.new_markdown_cell(link, metadata={"tags": [SOLUTIONS_LINK]}))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    if not solutions:
        run_past_errors(notebook)
    return notebook
