"""The notebooks run, and the manual's examples print what it says."""

import doctest
import re

import nbclient
import nbformat
import pytest
from conftest import ROOT


@pytest.mark.parametrize("name", ["pass-the-pigs", "toads-and-trees", "new-dice-game"])
def test_notebook(name):
    notebook = nbformat.read(ROOT / "examples/notebooks" / f"{name}.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any(
        "data:image/svg+xml" in output.get("data", {}).get("text/html", "") for output in outputs
    )


def test_the_manual():
    text = "\n".join(
        re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    )
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted > 10
    assert outcome.failed == 0
