"""Coming back to JupyterLab: whatever was left, and whether or not the old tab is still open."""

import pytest
from playwright.sync_api import expect
from returning import EARLIER, RIGHT_SOLVER, SOLVER, select_by_hand_if_need_be

from hanoi_edu import progress
from tools.jupyterlab import KERNEL, running_lab

SELECTED = ".jp-Cell.jp-mod-active"
EDIT = """([old, replacement]) => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = notebook.widgets.findIndex(
        cell => cell.model.type === 'code' && cell.model.sharedModel.source.includes(old));
    const cell = notebook.activeCell.model.sharedModel;
    if (old !== replacement) cell.source = cell.source.replace(old, replacement);
    return notebook.scrollToItem(notebook.activeCellIndex);
}"""


@pytest.fixture
def course(lab, tmp_path):
    with running_lab(home=tmp_path, settings={}, browser=lab.browser) as running:
        yield running


def arrive(context, course):
    page = context.new_page()
    page.goto(course.welcome)
    page.wait_for_function(f"window.jupyterapp && {KERNEL}?.status === 'idle'", timeout=60_000)
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    select_by_hand_if_need_be(page, course.folder)
    page.wait_for_function("jupyterapp.shell.currentWidget.content.activeCellIndex > 0")
    return page


def follow_the_advice(page):
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_role("menuitem", name="Run All Above Selected Cell").click()


def run_selected(page):
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    return page.locator(f"{SELECTED} .jp-OutputArea")


def save(page):
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")


def solve_1_2(context, course, earlier):
    """And then lose Python, as when the server is stopped."""
    (course.folder / ".last-edited").write_text("01_classic.ipynb\ncell-1")
    page = arrive(context, course)
    for change in (["rod = ...", earlier], [SOLVER, RIGHT_SOLVER]):
        page.evaluate(EDIT, change)
    follow_the_advice(page)
    expect(run_selected(page)).to_contain_text("✓ Correct")
    save(page)
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    return page


@pytest.mark.parametrize("old_tab", ["open", "closed"])
@pytest.mark.parametrize("earlier", EARLIER)
def test_any_return_leads_to_a_live_lesson_and_loses_no_tick(course, earlier, old_tab):
    with course.browser.new_context() as context:
        first = solve_1_2(context, course, EARLIER[earlier])
        if old_tab == "closed":
            first.close()
        page = arrive(context, course)
        expect(page.get_by_text("Legal and as short as possible")).to_be_in_viewport()
        follow_the_advice(page)
        page.evaluate(EDIT, 2 * ["solver=my_hanoi"])
        expect(run_selected(page)).to_contain_text("move 0 of 7")
        save(page)
    states = progress(course.folder).states
    assert (states["1.1"] == "correct", states["1.2"]) == (earlier == "is right", "correct")


def test_an_unchanged_answer_that_is_run_too_soon_gets_advice_and_keeps_its_tick(course):
    with course.browser.new_context() as context:
        solve_1_2(context, course, EARLIER["is right"]).close()
        page = arrive(context, course)
        page.evaluate(EDIT, 2 * ["rod = "])
        expect(run_selected(page)).to_contain_text("Run All Above Selected Cell")
        save(page)
    assert progress(course.folder).states["1.1"] == "correct"
