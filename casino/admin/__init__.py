"""The back office's site and front page, and the lists whose tasks span the apps."""
