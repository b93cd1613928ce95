"""The database backend for SQLite. Django looks for it in `base`."""

# Without the first two, macOS takes a commit no further than the drive's own cache.
DURABLY = "PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON; PRAGMA synchronous=FULL"
