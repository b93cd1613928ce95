"""The demo's own `serve`, which takes the place of the casino's."""
