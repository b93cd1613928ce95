"""All that runs on the event loop: it admits sockets, reads them and writes to them."""
