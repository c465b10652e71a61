"""Everything travels from the checkout through the source archive and the wheel into a new environment."""

import re
import sys
import sysconfig
import tarfile
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest

from tests.install.newcomer import check_demo, check_read, run

ROOT = Path(__file__).parents[2]
PACKAGES = {"hardware", "kiosk", "web"}
BESIDE = {".ci", ".gitignore", "Makefile", "PKG-INFO", "constraints.txt", "docs", "pyproject.toml", "tests"}
JUNK = re.compile(r"(__pycache__|_cache)/|(\.(pyc|orig|rej|log|bak|swp|DS_Store)|~)$")


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """The build tools come from the package index, as they do for `pip install`."""
    tools, dist = tmp_path_factory.mktemp("tools"), tmp_path_factory.mktemp("dist")
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]["requires"]
    run(sys.executable, "-m", "pip", "install", "--no-compile", "--target", tools, *needed)
    build = "env", f"PYTHONPATH={tools}", sys.executable, "-m", "hatchling", "build", "--directory", dist, "--target"
    run(*build, "sdist", cwd=ROOT)
    run("tar", "-xf", *dist.glob("*.tar.gz"), cwd=dist)
    run(*build, "wheel", cwd=next(dist.glob("*/PKG-INFO")).parent)
    return dist


@pytest.fixture(scope="module")
def installed(dist, tmp_path_factory):
    """It borrows this environment's packages. Their .pth files, which lead to the checkout, are not followed."""
    venv.create(home := tmp_path_factory.mktemp("venv"), symlinks=True)
    pip = sys.executable, "-m", "pip", "--python", home / "bin/python"
    run(*pip, "install", "--no-deps", "--no-index", "--no-compile", *dist.glob("*.whl"), cwd=home)
    [packages] = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(f"{sysconfig.get_path('purelib')}\n{sysconfig.get_path('platlib')}\n")
    paths = run(home / "bin/python", "-c", "import sys; print(*sys.path, sep='\\n')", cwd=home).splitlines()
    assert [path for path in paths if (home / path / "kiosk").is_dir()] == [str(packages)]
    return home / "bin/kiosk"


def test_the_wheel_holds_every_file_of_the_product_and_no_other(dist):
    files = (path for package in PACKAGES for path in (ROOT / package).rglob("*"))
    product = {str(path.relative_to(ROOT)) for path in files if path.is_file() and "__pycache__" not in path.parts}
    with zipfile.ZipFile(*dist.glob("*.whl")) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == product


def test_the_source_archive_holds_no_junk(dist):
    with tarfile.open(*dist.glob("*.tar.gz")) as archive:
        names = archive.getnames()
    assert {top for name in names if not (top := name.split("/")[1]).endswith(".md")} <= PACKAGES | BESIDE
    assert list(filter(JUNK.search, names)) == []


def test_the_installed_demo_pays_and_serves_its_pages(installed, tmp_path):
    assert {Path(url).suffix for url in check_demo(installed, tmp_path)} == {".css", ".js", ".svg", ".woff2"}


def test_the_installed_reader_reads_and_leaves_nothing_behind(installed, tmp_path):
    check_read(installed, tmp_path)
