import sys

from scripts.browsers.check import allowances, complaints, served_files, uses_in
from scripts.browsers.tools import require_tools

require_tools()
sys.exit("\n".join(complaints(uses_in(served_files()), allowances())) or None)
