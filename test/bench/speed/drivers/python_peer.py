"""usage: python_peer.py pdfplumber|pymupdf OUT_FILE PDF...: each page's tables, by default settings, as JSON."""

import importlib
import json
import logging
import os
import sys


def find_tables_by_pdfplumber(pdfplumber, path):
    with pdfplumber.open(path) as document:
        for page in document.pages:
            yield page.extract_tables()
            page.close()


def find_tables_by_pymupdf(pymupdf, path):
    with pymupdf.open(path) as document:
        for page in document:
            yield [table.extract() for table in page.find_tables()]


name, out_file, *paths = sys.argv[1:]
logging.disable(logging.ERROR)
library = importlib.import_module(name)
find_tables = {"pdfplumber": find_tables_by_pdfplumber, "pymupdf": find_tables_by_pymupdf}[name]
with open(out_file, "w") as out:
    for path in paths:
        json.dump(list(find_tables(library, path)), out)
os.write(3, json.dumps({"cpu": sum(os.times()[:2])}).encode())
