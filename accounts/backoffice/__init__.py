"""What the back office's pages are built from, and the parts of the door's own lists."""
