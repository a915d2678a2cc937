"""Runs a client, and writes the lines of each function of a package that it called.

Usage: trace.py PACKAGE_FOLDER CLIENT OUTPUT
"""
import ast
import json
import os
import runpy
import sys

root, client, output = sys.argv[1:]
called = set()
sys.setprofile(lambda frame, event, _: event == "call" and called.add(frame.f_code))
runpy.run_path(client, run_name="__main__")
sys.setprofile(None)


def lines_of(node):
    first = min(each.lineno for each in [node, *node.decorator_list])
    return range(first, node.end_lineno + 1)


functions = []
for path in {code.co_filename for code in called if code.co_filename.startswith(root) and os.path.exists(code.co_filename)}:
    starts = {code.co_firstlineno for code in called if code.co_filename == path}
    with open(path, encoding="utf8") as source:
        tree = ast.parse(source.read())
    for node in ast.walk(tree):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and lines_of(node)[0] in starts:
            lines = lines_of(node)
            functions.append({"path": os.path.relpath(path, root), "name": node.name, "first": lines[0], "last": lines[-1]})
with open(output, "w", encoding="utf8") as file:
    json.dump(functions, file)
