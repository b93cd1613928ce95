"""The `casino` command's subcommands. Each parses, calls one function and prints."""
