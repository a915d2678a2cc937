"""Writes uses of a package's public names, and says which of them Python refuses. No function of the package is called.

    python-uses.py generate MODULE   prints the uses
    python-uses.py judge             reads uses, and prints the indexes of those that are refused
    python-uses.py statements FILE…  prints the lines of each file's statements, and the names that they bind and read
"""
import ast
import contextlib
import importlib
import inspect
import json
import keyword
import pkgutil
import sys
import warnings


def is_public(name):
    return not any(part.startswith("_") or part in ("tests", "testing", "packages") for part in name.split("."))


def calls_of(function, skipped):
    """With the required arguments, with all by position, and with each optional one by name."""
    try:
        parameters = list(inspect.signature(function).parameters.values())[skipped:]
    except (TypeError, ValueError):
        return
    plain = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    ordered = [each for each in plain if each.kind != each.KEYWORD_ONLY]
    count = sum(each.default is each.empty for each in ordered)
    named = [each.name for each in plain if each.kind == each.KEYWORD_ONLY and each.default is each.empty]
    yield count, named
    if len(ordered) > count:
        yield len(ordered), named
    for each in plain:
        if each.default is not each.empty and each.kind != each.POSITIONAL_ONLY and is_public(each.name):
            yield count, [*named, each.name]


def arguments(count, named):
    return ", ".join(["a"] * count + [f"{name}=a" for name in named])


def uses_in(module, package):
    home = module.__name__
    for name, value in list(vars(module).items()):
        owner = getattr(value, "__module__", None) if inspect.isclass(value) or inspect.isfunction(value) else None
        # What a module imports for itself is no part of its API, unless it is a package's front.
        is_offered = owner == home or (hasattr(module, "__path__") and str(owner).split(".")[0] == package)
        if not is_public(name) or not (is_offered or name in getattr(module, "__all__", ())):
            continue
        use = {"module": home, "path": [name]}
        start = f"from {home} import {name}"
        yield {**use, "code": start}
        for call in calls_of(value, 0) if callable(value) else ():
            yield {**use, "call": call, "code": f"import {home} as m; m.{name}({arguments(*call)})"}
        for member, inner in list(vars(value).items()) if inspect.isclass(value) else ():
            if not is_public(member) or keyword.iskeyword(member):
                continue
            use = {"module": home, "path": [name, member]}
            code = f"{start}; v: {name} = b; v.{member}"
            yield {**use, "code": code}
            for call in calls_of(inner, 1) if inspect.isfunction(inner) else ():
                yield {**use, "call": call, "code": f"{code}({arguments(*call)})"}


def generate(package):
    root = importlib.import_module(package)
    found = pkgutil.walk_packages(root.__path__, f"{package}.", onerror=lambda _: None)
    for name in [package, *(each.name for each in found if is_public(each.name))]:
        try:
            module = importlib.import_module(name)
        except Exception:
            continue
        yield from uses_in(module, package)


def is_refused(use):
    name, *members = use["path"]
    try:
        value = getattr(__import__(use["module"], fromlist=[name]), name)
    except Exception:
        return True
    if members:
        # An instance may have what its class lacks, so that is left to pyright.
        value = inspect.getattr_static(value, members[0], None)
        if not inspect.isfunction(value):
            return False
    if "call" not in use:
        return False
    count, named = use["call"]
    try:
        inspect.signature(value).bind(*[None] * (count + len(members)), **dict.fromkeys(named))
    except ValueError:
        return False
    except TypeError:
        return True
    return False


def statements_in(path):
    for node in ast.walk(ast.parse(open(path, "rb").read())):
        if not isinstance(node, ast.stmt):
            continue
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
        body = getattr(node, "body", None)
        last = max(node.lineno, body[0].lineno - 1) if body else node.end_lineno
        is_import = isinstance(node, (ast.Import, ast.ImportFrom))
        binds = [[(each.asname or each.name).split(".")[0], each.lineno] for each in node.names] if is_import else []
        reads = {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and each.lineno <= last}
        names = node.names if isinstance(node, ast.ImportFrom) and node.level == 0 else ()
        imports = [{"module": node.module, "path": [each.name], "line": each.lineno} for each in names]
        yield {"imports": imports, "first": first, "last": last, "binds": binds, "reads": sorted(reads), "from": node.lineno}


warnings.simplefilter("ignore")
command, *rest = sys.argv[1:]
with contextlib.redirect_stdout(sys.stderr):
    if command == "generate":
        answer = list(generate(*rest))
    elif command == "judge":
        answer = [index for index, use in enumerate(json.load(sys.stdin)) if is_refused(use)]
    else:
        answer = {path: list(statements_in(path)) for path in rest}
json.dump(answer, sys.stdout)
