"""The checks on the browser code. They need Node, which the casino itself does not."""
