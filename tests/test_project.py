import shutil
import subprocess
import sys

from tests.needs import ROOT


def lint_imports(tmp_path, extra_import=""):
    """On a copy of the source, laid out as it is installed."""
    for package in ("sensors", "models", "service"):
        shutil.copytree(ROOT / package, tmp_path / "kinesic" / package, dirs_exist_ok=True)
    with (tmp_path / "kinesic/models/evaluation/splits.py").open("a") as module:
        module.write(extra_import)
    code = "from importlinter.cli import lint_imports_command as main; main()"
    command = [sys.executable, "-c", code, "--no-cache", "--config", ROOT / "pyproject.toml"]
    return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")


def test_imports_run_one_way_and_one_against_the_order_is_found(tmp_path):
    result = lint_imports(tmp_path)
    assert result.returncode == 0, result.stdout
    result = lint_imports(tmp_path, "import kinesic.models.training.settings")
    assert result.returncode == 1
    assert "not allowed to import kinesic.models.training" in result.stdout
