"""Prints, as JSON, what griffe finds removed between two unpacked wheels, and which of Tare's removals still exist.

Usage: griffe-oracle.py PACKAGE OLD NEW < symbols.json. Nothing is imported from the wheels.
"""
import json
import sys
from pathlib import Path

import griffe

package, old_folder, new_folder = sys.argv[1:]
# griffe does not look into a folder without __init__.py, though Python does.
for folder in (old_folder, new_folder):
    for source in list(Path(folder, package).rglob("*.py")):
        source.with_name("__init__.py").touch()

old, new = (
    griffe.load(package, search_paths=[folder], allow_inspection=False, resolve_aliases=True, resolve_external=False)
    for folder in (old_folder, new_folder)
)


def look_up(root, symbol):
    path, _, parameter = symbol.rstrip(")").partition("(")
    found = root
    for name in path.split(".")[1:]:
        found = found.all_members[name]
    return found.parameters[parameter] if parameter else found


def exists(symbol):
    try:
        return getattr(look_up(new, symbol), "runtime", True)
    except (KeyError, AttributeError, griffe.AliasResolutionError, griffe.CyclicAliasError):
        return False


def canonical(symbol):
    """One name for a thing that can be reached by several."""
    path, bracket, parameter = symbol.partition("(")
    try:
        path = look_up(old, path).canonical_path
    except (KeyError, AttributeError, griffe.AliasResolutionError, griffe.CyclicAliasError):
        pass
    return path + bracket + parameter.lstrip("*")


removed = set()
for breakage in griffe.find_breaking_changes(old, new):
    if breakage.kind is griffe.BreakageKind.OBJECT_REMOVED:
        removed.add(canonical(breakage.obj.path))
    elif breakage.kind is griffe.BreakageKind.PARAMETER_REMOVED:
        removed.add(canonical(f"{breakage.obj.path}({breakage.old_value.name})"))

ours = json.load(sys.stdin)
json.dump(
    {
        "griffe": sorted(removed),
        "removed": [canonical(symbol) for symbol in ours["removed"]],
        "doubted": [canonical(symbol) for symbol in ours["doubted"]],
        "stillThere": [symbol for symbol in ours["removed"] if exists(symbol)],
    },
    sys.stdout,
)
