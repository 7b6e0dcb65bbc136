"""The stages put together: importing files, and keeping graph and search up with the ledger."""
