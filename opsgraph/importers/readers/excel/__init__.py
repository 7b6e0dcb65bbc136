"""Workbooks: xlsx and xlsm, xlsb, xls and ods."""
