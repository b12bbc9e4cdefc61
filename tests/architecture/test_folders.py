"""Each folder has its own namespace, and includes only those that docs/architecture.md lists before it."""
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
TOP_FOLDERS = ["include", "runtime", "core", "editor", "samples/tower-defense", "app"]
# The editor uses the public runtime and core/.
BARRED = {"editor": "runtime", "app/gui": "runtime"}
WITH_OWN_NAMESPACE = ("core/", "editor/", "app/cli/", "app/capi/")
# These define the public classes, or are copied into generated code.
WITHOUT_OWN_NAMESPACE = ("core/load/", "core/link/link.cpp", "core/generate/support/")


def listed_folders():
    rows = re.findall(r"^\| ((?:`[\w/-]+`(?:, )?)+) \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
    return [re.findall("`(.*?)`", row) for row in rows]


def rank_of(path, ranks):
    """That of the nearest listed folder, or None."""
    return next((ranks[folder.as_posix()] for folder in Path(path).parents if folder.as_posix() in ranks), None)


def wrong_includes(sources, rows):
    """Folders in one row may include each other."""
    ranks = {folder: rank for rank, row in enumerate(rows) for folder in row}
    wrong = []
    for path, text in sources.items():
        own = rank_of(path, ranks)
        if own is None:
            wrong.append(f"{path} is in no listed folder")
            continue
        for name in re.findall(r'^#include "(.*/.*)"', text, re.MULTILINE):
            name = "include/" + name if name.startswith("stateyard/") else name
            other = rank_of(name, ranks)
            is_barred = any(path.startswith(user + "/") and name.startswith(used + "/")
                            for user, used in BARRED.items())
            if other is None or other > own or is_barred:
                wrong.append(f"{path} includes {name}")
    return wrong


def wrong_namespaces(sources):
    """The namespace of core/exchange/scxml is stateyard::exchange::scxml."""
    wrong = []
    for path, text in sources.items():
        if path.startswith(WITH_OWN_NAMESPACE) and not path.startswith(WITHOUT_OWN_NAMESPACE):
            own = ["stateyard", *Path(path).parts[1:-1]]
            wrong += [f"{path} opens {name}" for name in re.findall(r"^namespace (stateyard.*) \{", text, re.MULTILINE)
                      if name.replace("inline ", "").split("::")[:len(own)] != own]
    return wrong


def project_sources():
    return {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
            for top in TOP_FOLDERS for path in (ROOT / top).rglob("*") if path.suffix in (".h", ".cpp")}


class Folders(unittest.TestCase):
    def test_no_include_goes_against_the_order(self):
        sources = project_sources()
        self.assertGreater(len(sources), 500)
        self.assertEqual(wrong_includes(sources, listed_folders()), [])

    def test_the_editor_does_not_name_the_runtimes_insides(self):
        self.assertEqual([path for path, text in project_sources().items()
                          if path.startswith(tuple(BARRED)) and "vm::" in text], [])

    def test_each_folder_has_its_own_namespace(self):
        self.assertEqual(wrong_namespaces(project_sources()), [])
        self.assertEqual(wrong_namespaces({"core/ir/a.h": "namespace stateyard {"}), ["core/ir/a.h opens stateyard"])

    def test_each_listed_folder_exists(self):
        self.assertEqual([name for row in listed_folders() for name in row if not (ROOT / name).is_dir()], [])

    def test_each_kind_of_mistake_is_found(self):
        sources = {"core/model/a.h": '#include "core/edit/edit.h"\n#include "core/support/text.h"',
                   "editor/run/b.cpp": '#include "runtime/vm/tables.h"',
                   "core/new/c.h": ""}
        self.assertEqual(wrong_includes(sources, listed_folders()),
                         ["core/model/a.h includes core/edit/edit.h", "editor/run/b.cpp includes runtime/vm/tables.h",
                          "core/new/c.h is in no listed folder"])


if __name__ == "__main__":
    unittest.main()
