"""The shape that docs/architecture.md describes."""

import re
from graphlib import TopologicalSorter

import pytest

from support import PROJECT

pytestmark = pytest.mark.plain_build

LAYERS = ["base", "io", "formats", "vfs", "edit", "games", "app"]
SOURCES = {str(path.relative_to(PROJECT / "src")): path.read_text()
           for path in (PROJECT / "src").rglob("*.*") if path.is_file()}
INCLUDES = {name: re.findall(r'#include "(\w+/.*\.h)"', text) for name, text in SOURCES.items()}


def test_each_folder_includes_only_those_above_it():
    for name, headers in INCLUDES.items():
        for header in headers:
            (layer, folder, *_), (other_layer, other_folder, *_) = name.split("/"), header.split("/")
            assert LAYERS.index(other_layer) <= LAYERS.index(layer), (name, header)
            assert other_layer != "games" or (layer, folder) == ("games", other_folder), (name, header)
            assert layer != "app" or other_layer in ("base", "app"), (name, header)


def test_no_files_include_each_other_in_a_circle():
    uses = {}
    for name, headers in INCLUDES.items():
        uses.setdefault(name[:-2], set()).update({header[:-2] for header in headers} - {name[:-2]})
    assert len(list(TopologicalSorter(uses).static_order())) == len(uses)


def test_generic_code_names_no_game():
    games = re.compile(r"\b(yoda|indiana|zombie|harry|sb0|dta|daw|hsi|spr)\b", re.I)
    assert [name for name, text in SOURCES.items()
            if not name.startswith("games/") and games.search(text)] == []
