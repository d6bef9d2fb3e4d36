"""Runs one side of a benchmark: a turn for each line of input, and its figures as a line of JSON.

python -m benchmarks.worker MODULE.FUNCTION ARGUMENTS_AS_JSON
"""

import json
import pkgutil
import sys

if __name__ == "__main__":
    turns = pkgutil.resolve_name(f"benchmarks.{sys.argv[1]}")(**json.loads(sys.argv[2]))
    for _ in sys.stdin:
        print(json.dumps(next(turns)), flush=True)
