"""The host's side of a casino night. `docs/hosting.md` describes it."""
