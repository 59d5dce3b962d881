"""The public sample files, and the facts that other programs read from them."""
import csv
import os
import unittest
from collections import defaultdict
from pathlib import Path

DATA = Path(os.environ["GESSO_DATA"]).resolve()


def list_facts(prefix):
    """From each path to its facts. Skips the test where the files are absent."""
    if not (DATA / "expected.tsv").exists():
        raise unittest.SkipTest("the public data files are absent")
    facts = defaultdict(dict)
    with open(DATA / "expected.tsv", encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["file"].startswith(prefix):
                facts[DATA / row["file"]][row["key"]] = row["value"]
    return facts
