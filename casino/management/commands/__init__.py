"""A module for each subcommand of `casino`, under its name."""
