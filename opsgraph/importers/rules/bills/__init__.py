"""Reads the forms that have line items: invoices, quotations, orders."""
