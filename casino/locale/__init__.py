"""The catalogues, and the formats that Django lacks or has otherwise."""
