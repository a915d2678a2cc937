"""Runs GuardDog's source-code rules on folders. Reads a JSON list of folders, and prints one JSON line for each."""
import functools
import importlib.util
import json
import sys
import types

import yara

# Importing the package's root or its metadata rules downloads lists of popular packages, so neither is loaded.
sys.modules["guarddog"] = importlib.util.module_from_spec(importlib.util.find_spec("guarddog"))
sys.modules["guarddog.analyzer.metadata"] = types.SimpleNamespace(get_metadata_detectors=lambda ecosystem: {})
yara.compile = functools.cache(yara.compile)

from guarddog.analyzer.analyzer import Analyzer

analyzer = Analyzer()
for folder in json.load(sys.stdin):
    result = analyzer.analyze(folder)
    if result["errors"]:
        sys.exit(f"{folder}: {result['errors']}")
    risks = sorted({risk["threat_rule"] for risk in result["risks"]})
    print(json.dumps({"label": result["risk_score"]["label"], "risks": risks}), flush=True)
