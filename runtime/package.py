#!/usr/bin/env python3
"""Writes the Godot add-on, the Unity package and the web package into the folder that is given."""
import hashlib
import io
import json
import sys
import tarfile
import zipfile
from pathlib import Path, PurePosixPath

RUNTIME = Path(__file__).resolve().parent
# Godot writes these beside the files of a project that it has opened.
LEFT_OUT = (".uid", ".import")
# npm gives every file this time too.
FIXED_TIME = 499162500


def files_in(folder: Path) -> dict[str, bytes]:
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*"))
             if path.is_file() and path.suffix not in LEFT_OUT}
    return files | {"LICENSE.md": (RUNTIME.parent / "LICENSE").read_bytes()}


def with_meta_files(files: dict[str, bytes]) -> dict[str, bytes]:
    """Unity ignores a file of a tarball that has no .meta. An id follows from the path, so an upgrade keeps it."""
    folders = {str(folder) for name in files for folder in PurePosixPath(name).parents[:-1]}
    metas = {}
    for name in sorted(folders | files.keys()):
        guid = hashlib.sha256(f"org.stateyard.unity/{name}".encode()).hexdigest()[:32]
        text = f"fileFormatVersion: 2\nguid: {guid}\n" + ("folderAsset: yes\n" if name in folders else "")
        metas[name + ".meta"] = text.encode()
    return files | metas


def with_uid_files(files: dict[str, bytes]) -> dict[str, bytes]:
    """A scene names a script by its id, so that must be the same in each project and after an upgrade."""
    digits = "bcdefghijklmnopq"
    return files | {
        name + ".uid": ("uid://" + "".join(digits[byte % 16] for byte in hashlib.sha256(name.encode()).digest()[:12])
                        + "\n").encode()
        for name in files if name.endswith(".gd")}


def write_tarball(path: Path, files: dict[str, bytes]) -> None:
    with tarfile.open(path, "w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo("package/" + name)
            entry.size, entry.mtime = len(content), FIXED_TIME
            archive.addfile(entry, io.BytesIO(content))
    print(f"Wrote {path}")


def write_add_on(path: Path, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr("addons/stateyard/" + name, content)
    print(f"Wrote {path}")


def main(output: Path) -> None:
    version = json.loads((RUNTIME / "web/package.json").read_bytes())["version"]
    add_on = with_uid_files(files_in(RUNTIME / "godot/addons/stateyard"))
    write_add_on(output / f"stateyard-godot-{version}.zip", add_on)
    write_tarball(output / f"stateyard-unity-{version}.tgz", with_meta_files(files_in(RUNTIME / "unity")))
    write_tarball(output / f"stateyard-web-{version}.tgz", files_in(RUNTIME / "web"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
