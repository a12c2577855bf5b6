"""Prints the seconds that a library takes to read a CSV file into memory. Pandas has one thread.

Usage: read_csv.py pandas|duckdb|polars FILE THREADS
"""

import os
import sys
import time
from importlib import import_module

name, file, threads = sys.argv[1:]
os.environ["POLARS_MAX_THREADS"] = threads
library = import_module(name)
start = time.perf_counter()
if name == "duckdb":
    library.connect(config={"threads": int(threads)}).execute("create table loaded as from read_csv(?)", [file])
else:
    library.read_csv(file)
print(time.perf_counter() - start)
