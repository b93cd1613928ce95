"""Where Django looks for the demo's commands."""
