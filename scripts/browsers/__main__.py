import sys

from scripts.browsers.check import HERE, allowances, complaints, served_files, uses_in

if not (HERE / "node_modules").is_dir():
    sys.exit("The check needs Node and its tools: npm ci --prefix scripts/browsers")
sys.exit("\n".join(complaints(uses_in(served_files()), allowances())) or None)
