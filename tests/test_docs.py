"""The manual's examples run, its tables are current and its links lead somewhere."""

import doctest
import re
import shlex

import pytest

import dunlab
from docs import tables
from dunlab.app.pages.manual import READING_ORDER
from dunlab.cli import main
from tests.support.server import ROOT

PAGES = [ROOT / "README.md", *tables.PAGES]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def examples(page):
    """Python blocks and `dunlab` command lines, in order. `dunlab app` would never return."""
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", read(page), re.M | re.S):
        if language == "python":
            yield language, block
        elif language == "sh":
            for line in block.replace("\\\n", " ").splitlines():
                if re.match("dunlab (?!app)", line):
                    yield language, line


def read(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch, capfd, registries):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for language, source in examples(page):
        if language == "python":
            exec(compile(source, page.name, "exec"), namespace)
            continue
        words, capturing = shlex.split(source, comments=True)[1:], None
        if ">" in words:
            *words, _, capturing = words
        capfd.readouterr()
        status = main(words)
        output = capfd.readouterr()
        assert status == 0, f"{source}\n{output.err}"
        if capturing:
            (tmp_path / capturing).write_text(output.out, encoding="utf-8")


@each_page
def test_tables_match_the_declarations(page):
    assert read(page) == tables.filled(read(page)), "run: python -m docs.tables"


@each_page
def test_links_lead_to_files_and_headings(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", read(page)):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(path).lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], target


def test_the_readme_lists_every_page():
    assert [page.name for page in tables.PAGES if f"docs/{page.name}" not in read(PAGES[0])] == []


def test_the_package_docstring_is_true():
    failed, attempted = doctest.testmod(dunlab)
    assert attempted and not failed


def test_the_apps_manual_has_every_page_in_the_readmes_order():
    listed = re.findall(r"^\| \[.*?\]\(docs/(\w+)\.md\)", read(ROOT / "README.md"), re.M)
    assert listed == READING_ORDER
    assert sorted(listed) == sorted(page.stem for page in tables.PAGES)
