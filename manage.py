#!/usr/bin/env python
from casino.cli import manage

if __name__ == "__main__":
    manage()
