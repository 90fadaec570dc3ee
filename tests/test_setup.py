"""Getting started, and coming back: the hanoi-edu command."""

import json
import os
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from jupyter_server.serverapp import ServerApp
from packaging.version import Version

import hanoi_edu
from hanoi_edu.course.command import main
from hanoi_edu.course.lab import lab_command, lab_environment
from hanoi_edu.course.notebook import fingerprint
from hanoi_edu.course.place import last_place

ROOT = Path(__file__).parent.parent
LESSONS = sorted(f"{master.stem}.ipynb" for master in ROOT.glob("notebooks/source/*.md"))
RELEASED = ROOT / "tests/released/format_1/saved_lesson.json"


@pytest.fixture
def copy(tmp_path, capsys):
    def copy(*options):
        assert main(["--no-open", *options, str(tmp_path)]) == 0
        return capsys.readouterr().out.splitlines()

    return copy


def names(folder):
    return sorted(file.name for file in folder.glob("*.ipynb"))


def test_a_fresh_copy_is_whole_and_has_not_been_run(tmp_path, copy):
    assert len(copy()) == 1
    assert names(tmp_path) == names(tmp_path / "solutions") == LESSONS
    for name in LESSONS:
        fresh, original = (nbformat.read(f / name, 4) for f in (tmp_path, ROOT / "notebooks"))
        nbformat.validate(fresh)
        assert [cell.source for cell in fresh.cells] == [cell.source for cell in original.cells]
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in fresh.cells)
        assert any(cell.get("outputs") for cell in original.cells)


def test_copying_again_keeps_the_learners_work_and_fills_gaps(tmp_path, copy):
    copy()
    mine, lost = tmp_path / "01_classic.ipynb", tmp_path / "04_twisted.ipynb"
    mine.write_text("my work")
    fresh = lost.read_bytes()
    lost.unlink()
    assert f"(1 copied, {2 * len(LESSONS) - 1} kept" in copy()[0]
    assert mine.read_text() == "my work" and lost.read_bytes() == fresh


def test_leaving_out_the_solutions_leaves_no_dead_link(tmp_path, copy):
    copy("--no-solutions")
    assert sorted(os.listdir(tmp_path)) == LESSONS
    for file in tmp_path.iterdir():
        text = "".join("".join(cell["source"]) for cell in json.loads(file.read_bytes())["cells"])
        links = re.findall(r"\]\((.+?\.ipynb)\)", text)
        assert links and all((tmp_path / link).exists() for link in links)


def test_solutions_neither_stay_nor_arrive_in_silence(tmp_path, copy):
    copy()
    assert "already in" in copy("--no-solutions")[1]
    shutil.rmtree(tmp_path / "solutions")
    assert len(copy("--no-solutions")) == 1
    for file in list(tmp_path.iterdir()):
        file.rename(tmp_path / f"my {file.name}")
    assert "add --solutions" in copy()[1] and not (tmp_path / "solutions").exists()
    copy("--solutions")
    assert names(tmp_path / "solutions") == LESSONS


@pytest.mark.parametrize("notes", [False, True])
def test_an_older_lesson_is_kept_and_the_way_to_the_newer_one_works(tmp_path, copy, notes):
    copy()
    lesson, solutions = tmp_path / "04_twisted.ipynb", tmp_path / "solutions/04_twisted.ipynb"
    shutil.copy(RELEASED, lesson)
    old = {"cells": [{"cell_type": "markdown", "source": "The old solutions."}]}
    old["metadata"] = {"hanoi_edu": {"built_from": fingerprint(old)}}
    old["cells"][0]["source"] += " My notes." if notes else ""
    solutions.write_text(json.dumps(old))
    [_, news] = copy()
    assert "newer edition of 1 lesson" in news and "rename your copy" in news
    assert lesson.read_bytes() == RELEASED.read_bytes() and b"The old" in solutions.read_bytes()
    lesson.rename(tmp_path / "mine.ipynb")
    assert len(copy()) == 1 and lesson.exists()
    assert (b"The old solutions" in solutions.read_bytes()) == notes


def test_it_opens_where_the_learner_last_worked(tmp_path, copy):
    copy()
    assert last_place(tmp_path) == ("00_start_here.ipynb", "")
    for time, name in enumerate(["z.ipynb", "mine #2.ipynb"]):
        os.utime(shutil.copy(RELEASED, tmp_path / name), (time, time))
    assert last_place(tmp_path) == ("mine #2.ipynb", "cell-20")  # Exercise 4.4
    opened = nbformat.read(tmp_path / LESSONS[8], 4)
    opened.metadata.language_info.version = "3.11.7"  # as JupyterLab saves it on opening
    nbformat.write(opened, tmp_path / LESSONS[8])
    assert last_place(tmp_path)[0].startswith("mine")


@pytest.fixture
def checkout(tmp_path_factory, monkeypatch):
    notebooks = shutil.copytree(ROOT / "notebooks", tmp_path_factory.mktemp("clone") / "notebooks")
    monkeypatch.setattr("hanoi_edu.course.lessons.PACKAGE", notebooks.parent / "hanoi_edu")
    return notebooks


def test_other_notebooks_in_a_checkout_are_no_lessons(tmp_path, copy, checkout):
    nbformat.write(nbformat.v4.new_notebook(), checkout / "Untitled.ipynb")
    shutil.copy(checkout / LESSONS[4], checkout / "04_twisted-Copy1.ipynb")
    assert len(copy()) == 1 and names(tmp_path) == LESSONS


@pytest.mark.parametrize("job", ["--no-open", "--homework"])
@pytest.mark.parametrize(
    "old, new",
    [
        (b"times = ...", b"times = 2"),
        ("○ Not attempted".encode(), "✓ Correct".encode()),
        (b"{", b""),
    ],
)
def test_an_answered_or_damaged_original_is_refused(tmp_path, checkout, capsys, job, old, new):
    file = checkout / LESSONS[4]
    file.write_bytes(file.read_bytes().replace(old, new))
    assert main([str(tmp_path), job]) == 1
    assert str(file) in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_solutions_do_not_arrive_when_the_lessons_are_moved_down(tmp_path, copy):
    copy("--no-solutions")
    (tmp_path / "done").mkdir()
    for name in LESSONS:
        (tmp_path / name).rename(tmp_path / "done" / name)
    copy()
    assert not (tmp_path / "solutions").exists()


@pytest.mark.parametrize("name, version", [("jupytext", "1.16.7"), ("ipywidgets", "7.7.1")])
def test_a_library_that_would_fail_is_named_first(tmp_path, monkeypatch, capsys, name, version):
    monkeypatch.setattr("importlib.metadata.version", lambda x: version if x == name else "99")
    assert main([str(tmp_path)]) == 1
    assert f'pip install "{name}>=' in capsys.readouterr().err


@pytest.mark.parametrize("version, is_told", [("4.6.9", True), ("4.7.0", False), ("4.10", False)])
def test_an_older_jupyterlab_needs_a_click(tmp_path, monkeypatch, capsys, version, is_told):
    monkeypatch.setattr(
        "importlib.metadata.version", lambda x: {"jupyterlab": version}.get(x, "99")
    )
    monkeypatch.setattr("hanoi_edu.course.command.open_lab", lambda *_: 0)
    assert main([str(tmp_path)]) == 0
    assert ("first click the cell" in capsys.readouterr().out) == is_told


def test_a_users_own_config_wins(tmp_path, monkeypatch):
    (tmp_path / "jupyter_server_config.py").write_text("c.LabApp.custom_css = False")
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", lab_environment(tmp_path)["JUPYTER_CONFIG_PATH"])
    server = ServerApp()
    server.load_config_file()
    assert server.config.LabApp.custom_css is False
    assert server.config.ServerApp.contents_manager_class.endswith("LessonFiles")


def test_the_version_is_newer_than_the_releases(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    command, version = capsys.readouterr().out.split()
    assert command == "hanoi-edu" and Version(version) > Version("0.1.0")
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    assert not any(re.search(r"hanoi_edu-\d", page.read_text(encoding="utf-8")) for page in pages)


def test_an_unwritable_folder_gets_a_clear_error(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main([str(tmp_path / "file" / "lessons"), "--no-open"]) == 1
    assert "Name a folder that you can write to" in capsys.readouterr().err


@pytest.mark.parametrize(
    "options", ["--port 9999", "--progress --homework", "--progress --x", "--homework --solutions"]
)
def test_muddled_options_are_refused(tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        main(options.split())
    assert not list(tmp_path.iterdir())


def test_jupyterlab_keeps_its_token_and_address(tmp_path):
    command = lab_command(tmp_path, ["--port=9999"])
    assert [word for word in command[1:] if word != "--allow-root"] == [
        "-m",
        "jupyterlab",
        f"--ServerApp.root_dir={tmp_path}",
        "--LabApp.default_url=/resume",
        "--port=9999",
    ]
    config = json.loads((ROOT / "hanoi_edu/course/jupyter/jupyter_server_config.json").read_bytes())
    changed = {name for section in config.values() for name in section}
    assert changed == {"contents_manager_class", "jpserver_extensions", "custom_css"}


def test_the_reference_covers_every_public_name():
    reference = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    assert [name for name in hanoi_edu.__all__ if not re.search(f"`{name}[`(]", reference)] == []
