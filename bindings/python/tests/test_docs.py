import re
import runpy


def test_the_manual_runs(root, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    (tmp_path / "manual.py").write_text("\n".join(blocks))
    runpy.run_path("manual.py")
    assert "\nwin [" in capsys.readouterr().out


def test_the_example_runs(root, capsys):
    runpy.run_path(str(root / "bindings/python/example.py"))
    assert "result: black" in capsys.readouterr().out
