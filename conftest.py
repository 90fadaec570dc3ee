import gc
import os

# This builds the font cache. On a new machine that prints a notice, which would fail nbval.
import matplotlib.font_manager
import pytest
from hypothesis import HealthCheck, settings

matplotlib.use("agg")  # A lesson's plt.show() must not open a window in a test.

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="add the browser tests and large crosses")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        slow = {x for x in items if x.get_closest_marker("slow") or x.path.parent.name == "browser"}
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]


def pytest_collection_finish():
    gc.freeze()  # What is loaded by now lasts to the end, so the collector need not go through it.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("HANOI_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped: {report.longrepr}"
    return report
