"""What a learner has left in lesson 1, for the tests of coming back to JupyterLab and the site."""

from hanoi_edu.course.lab import selects_the_place
from hanoi_edu.course.place import place_to_resume

EARLIER = {  # answers to 1.1
    "is right": 'rod = "B"',
    "raises": "rod = twenty",
    "never ends": "def f(n): return f(n)\nrod = f(1)",
}
SOLVER = '"""Print the moves that take n disks from source to target."""\n    ...'
RIGHT_SOLVER = """if n:
        my_hanoi(n - 1, source, target, spare)
        print(source, target)
        my_hanoi(n - 1, spare, source, target)"""
SELECT = """id => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.deselectAll();
    notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.id === id);
}"""


def select_by_hand_if_need_be(page, folder):
    """As the command tells a learner to, on an older JupyterLab."""
    if not selects_the_place():
        page.evaluate(SELECT, place_to_resume(folder)[1])
