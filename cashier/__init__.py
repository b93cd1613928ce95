"""Money: the ledger, the commission and the business day."""
