"""Work, lose the server without saving, and start again: with none of the tests' own settings."""

import re
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect
from returning import select_by_hand_if_need_be

from hanoi_edu.course.notebook import read
from hanoi_edu.course.progress import progress
from tools.jupyterlab import KERNEL, running_lab

expect.set_options(timeout=30_000)
RELEASED = Path(__file__).parent.parent / "released/format_1/saved_lesson.json"
NOTEBOOK = ".jp-NotebookPanel:not(.lm-mod-hidden)"
OPEN = "path => jupyterapp.commands.execute('docmanager:open', {path}).then(() => {})"
SCROLL_TO = """words => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const k = notebook.widgets.findIndex(cell => cell.model.sharedModel.source.includes(words));
    if (k >= 0) notebook.scrollToItem(k, 'center').catch(() => {});
    return k >= 0;
}"""


@pytest.fixture
def visit(lab, tmp_path):
    """Each visit is a new server, on the same folder. It borrows the browser that is running."""
    return lambda: running_lab(home=tmp_path, settings={}, browser=lab.browser)


def cell(page, words):
    page.wait_for_function(SCROLL_TO, arg=words)  # JupyterLab 4.2 has only the cells in sight.
    return page.locator(f"{NOTEBOOK} .jp-Cell").filter(has_text=words).first


def fill_in(page, words, line):
    """Type over the line that holds these words."""
    cell(page, words).scroll_into_view_if_needed()
    cell(page, words).locator(".cm-line", has_text=words).click(click_count=3)
    page.keyboard.insert_text(line + "\n")


def run_all(page):
    page.wait_for_function(f"{KERNEL}?.status === 'idle'", timeout=60_000)
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => {})")


def saved(page, wanted):
    """Wait for JupyterLab to save of its own accord, which by default takes two minutes."""
    deadline = time.monotonic() + 45
    while not wanted():
        assert time.monotonic() < deadline, "the work was not saved"
        page.wait_for_timeout(200)


def current(page):
    return page.evaluate("jupyterapp.shell.currentWidget.context.path")


def stills_show(page):
    boards = page.locator(f"{NOTEBOOK} .jp-RenderedImage img")
    expect(boards.nth(2)).to_be_attached()
    expect(page.locator(f"{NOTEBOOK} .jupyter-widgets")).to_have_count(0)


def test_a_second_visit(visit, tmp_path):
    file = tmp_path / "lessons/04_twisted.ipynb"

    def states():
        return [progress(file.parent).states[number] for number in ("4.1", "4.3")]

    with visit() as lab, lab.open(None, run=False) as page:
        assert current(page) == "00_start_here.ipynb"
        expect(page.locator(".jp-OutputArea-output")).to_have_count(0)
        run_all(page)
        page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(2, 'start')")
        rods = page.locator(".hanoi-view").first.locator(".hanoi-rod")
        for k, (source, target) in enumerate(["AC", "AB", "CB", "AC", "BA", "BC", "AC"], 1):
            for rod in (source, target):
                rods.nth("ABC".index(rod)).click()
            expect(page.locator(".hanoi-view").first).to_contain_text(f"{k} move")
        fill_in(page, "my_moves = ...", page.locator(".hanoi-keepsake code").first.inner_text())
        run_all(page)
        saved(page, lambda: progress(file.parent).states["0.1"] == "correct")

        page.evaluate(OPEN, "04_twisted.ipynb")
        fill_in(page, "times = ...", "times = 1 / 0")
        fill_in(page, "recurrence = ...", 'recurrence = "T(n) = 3T(n-1) + 2, T(0) = 0"')
        run_all(page)
        saved(page, lambda: states() == ["tried", "correct"] and is_all_run(file))
        expect(page.locator(".Toastify__toast")).to_have_count(0)
    size = file.stat().st_size
    assert b"widget-view" not in file.read_bytes()

    with visit() as lab, lab.open(None, run=False) as page:
        assert current(page) == "04_twisted.ipynb"
        expect(page.get_by_role("heading", name="Exercise 4.3")).to_be_in_viewport()
        printed = re.search(r"http://127\S+token=\S*", (tmp_path / "log").read_text("utf-8"))[0]
        with lab.browser.new_context() as fresh:  # It has no cookie.
            other = fresh.new_page()
            other.goto(printed.replace("token=...", f"token={lab.token}"))
            expect(other.get_by_role("heading", name="Exercise 4.3")).to_be_in_viewport()
        stills_show(page)
        fill_in(page, "times = 1 / 0", "times = 2")
        run_all(page)
        saved(page, lambda: states() == ["correct", "correct"] and is_all_run(file))
        expect(page.locator(f"{NOTEBOOK} .hanoi-stage").first).to_be_attached()

        page.evaluate(OPEN, "00_start_here.ipynb")
        run_all(page)
        expect(page.locator(f"{NOTEBOOK} .hanoi-view").first).to_contain_text("0 moves")
        expect(cell(page, "my_moves)")).to_contain_text("✓ Correct")
    assert file.stat().st_size < size + 1000
    assert not [path for path in (tmp_path / "config").rglob("*") if "lab" in path.name]


def test_the_courses_advice_brings_a_learner_back_to_their_exercise(visit, tmp_path):
    folder = tmp_path / "lessons"
    with visit() as lab, lab.open("01_classic.ipynb", run=False) as page:
        fill_in(page, "open_calls = ...", "open_calls = 3")
        fill_in(page, "rod = ...", 'rod = "B"')
        run_all(page)
        saved(page, lambda: is_all_run(folder / "01_classic.ipynb"))
        fill_in(page, "first = ...", 'first = "A to B"')
        saved(page, lambda: progress(folder).states["1.3"] == "not run")
        page.evaluate(OPEN, "00_start_here.ipynb")
        fill_in(page, "animate(classic, 4)", "progress()")
        saved(page, lambda: b'"progress()' in (folder / "00_start_here.ipynb").read_bytes())
    shutil.rmtree(folder / ".workspaces")  # as on another computer

    with visit() as lab, lab.open(None, run=False) as page:
        heading = page.get_by_role("heading", name="Exercise 1.3")
        expect(heading).to_be_in_viewport()
        select_by_hand_if_need_be(page, folder)
        [advice] = re.findall("choose Run > (.*)[.]", (tmp_path / "log").read_text("utf-8"))
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_role("menuitem", name=advice).click()
        expect(page.locator(f"{NOTEBOOK} .hanoi-stage")).to_have_count(5)
        expect(heading).to_be_in_viewport()
        for _ in range(2):
            page.keyboard.press("Shift+Enter")
        expect(cell(page, '"first move"')).to_contain_text("✓ Correct")


def is_all_run(file):
    cells = read(file)["cells"]
    return all(c["execution_count"] for c in cells if c["cell_type"] == "code" and c["source"])


def test_a_folder_from_the_first_release_opens_whole(visit, tmp_path):
    (tmp_path / "lessons").mkdir()
    shutil.copy(RELEASED, tmp_path / "lessons/04_twisted.ipynb")
    with visit() as lab, lab.open(None, run=False) as page:
        assert current(page) == "04_twisted.ipynb"
        stills_show(page)
        expect(page.locator(".hanoi-feedback", has_text="✓ Correct")).to_have_count(2)
        expect(page.get_by_role("heading", name="Exercise 4.4")).to_be_in_viewport()
    assert "newer edition" in (tmp_path / "log").read_text(encoding="utf-8")


def test_solutions_have_a_tab_that_says_so_and_hints_stay_folded(lab):
    with lab.open("00_start_here.ipynb", run=False) as page:
        hint = cell(page, "Hint 1")
        hint.locator("summary").dblclick()
        expect(hint.locator("summary")).to_be_visible()
        expect(hint.locator(".cm-content")).to_be_hidden()
        page.get_by_role("link", name="the solutions").click()
        tabs = page.locator(".lm-DockPanel-tabBar .lm-TabBar-tabLabel", has_text="00_start_here")
        expect(tabs).to_have_count(2)
        expect(tabs.last.locator("..")).to_have_attribute("title", re.compile("00_start_here"))
        before = tabs.evaluate_all("tabs => tabs.map(x => getComputedStyle(x, '::before').content)")
        assert before == ["none", '"Solutions: "']
