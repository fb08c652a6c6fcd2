"""Makes wheels: for ./run package from finished libraries, and for pip from the source.

A wheel here is a few Python files beside one library, so it needs no build tool but CMake.
"""

from __future__ import annotations

import argparse
import base64
import hashlib
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIBRARY = {"win32": "talus.dll", "darwin": "libtalus.dylib"}.get(sys.platform, "libtalus.so")
SOURCES = ("CMakeLists.txt", "LICENSE", "README.md", "pyproject.toml")
FOLDERS = (
    "cmake",
    "completions",
    "data",
    "docs",
    "examples",
    "include",
    "python",
    "scripts",
    "src",
    "web",
)


def version() -> str:
    header = (ROOT / "include/talus/base.h").read_text(encoding="utf-8")
    return str(re.findall(r'TALUS_VERSION_STRING "(.*)"', header)[0])


def metadata() -> bytes:
    return (
        f"Metadata-Version: 2.1\nName: talus\nVersion: {version()}\n"
        "Summary: Solves small games exactly\nLicense: MIT\nRequires-Python: >=3.9\n"
        'Provides-Extra: pandas\nRequires-Dist: pandas; extra == "pandas"\n'
        "Description-Content-Type: text/markdown\n\n"
    ).encode() + (ROOT / "docs/python.md").read_bytes()


def package_files(library: Path) -> dict[str, bytes]:
    """The Python files, and the stubs that this machine's ``library`` gives."""
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "talus")
        shutil.copytree(
            ROOT / "python/talus", package, ignore=shutil.ignore_patterns("__pycache__")
        )
        shutil.copy(library, package / LIBRARY)
        shutil.copy(ROOT / "python/write_stubs.py", folder)
        subprocess.run([sys.executable, "-B", Path(folder, "write_stubs.py")], check=True)
        return {
            f"talus/{path.name}": path.read_bytes()
            for path in sorted(package.iterdir())
            if path.name != LIBRARY
        }


def write_wheel(
    into: Path, platform: str, files: dict[str, bytes], notices: Path | None = None
) -> str:
    info = f"talus-{version()}.dist-info"
    files = {
        **files,
        f"{info}/METADATA": metadata(),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nGenerator: talus\n"
        f"Root-Is-Purelib: false\nTag: py3-none-{platform}\n".encode(),
        f"{info}/LICENSE": (ROOT / "LICENSE").read_bytes(),
    }
    if notices:
        files[f"{info}/NOTICES.txt"] = notices.read_bytes()
    record = ""
    for path, contents in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).decode().rstrip("=")
        record += f"{path},sha256={digest},{len(contents)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    name = f"talus-{version()}-py3-none-{platform}.whl"
    with zipfile.ZipFile(into / name, "w") as wheel:
        for path, contents in files.items():
            entry = zipfile.ZipInfo(path)  # with no date, so that a build repeats exactly
            entry.external_attr = 0o644 << 16
            wheel.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    return name


def manylinux_tag(library: bytes) -> str:
    """By the newest version of the C library that it asks for."""
    return f"manylinux_2_{max(map(int, re.findall(rb'GLIBC_2[.]([0-9]+)', library)))}_x86_64"


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    """For pip. The library uses this machine's GMP, FLINT and the rest."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            subprocess.run(["cmake", "-S", ROOT, "-B", folder, "-G", "Ninja"], check=True)
            subprocess.run(["cmake", "--build", folder, "--target", "talus_shared"], check=True)
        except (OSError, subprocess.CalledProcessError) as failure:
            sys.exit(
                f"{failure}\nInstall a wheel instead; "
                "or run ./run build in a clone, which installs what this needs."
            )
        library = Path(folder, LIBRARY)
        files = {**package_files(library), f"talus/{LIBRARY}": library.read_bytes()}
    return write_wheel(Path(wheel_directory), re.sub("[-.]", "_", sysconfig.get_platform()), files)


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    """For pip."""
    stem = f"talus-{version()}"
    with (
        tarfile.open(Path(sdist_directory, f"{stem}.tar.gz"), "w:gz") as archive,
        tempfile.TemporaryDirectory() as folder,
    ):
        Path(folder, "PKG-INFO").write_bytes(metadata())
        for path in (Path(folder, "PKG-INFO"), *(ROOT / name for name in SOURCES + FOLDERS)):
            archive.add(path, f"{stem}/{path.name}")
    return f"{stem}.tar.gz"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--linux", type=Path, required=True, help="libtalus.so")
    parser.add_argument("--windows", type=Path, help="talus.dll")
    parser.add_argument("--notices", type=Path, help="the licences of what they hold")
    parser.add_argument("--into", type=Path, required=True)
    given = parser.parse_args()
    files = package_files(given.linux)
    linux = given.linux.read_bytes()
    write_wheel(
        given.into, manylinux_tag(linux), {**files, "talus/libtalus.so": linux}, given.notices
    )
    if given.windows:
        write_wheel(
            given.into,
            "win_amd64",
            {**files, "talus/talus.dll": given.windows.read_bytes()},
            given.notices,
        )


if __name__ == "__main__":
    main()
