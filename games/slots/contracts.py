"""icontract's decorators, which by themselves would switch off under `python -O`."""

from functools import partial

import icontract

require = partial(icontract.require, enabled=True)
ensure = partial(icontract.ensure, enabled=True)
invariant = partial(icontract.invariant, enabled=True)
snapshot = partial(icontract.snapshot, enabled=True)
