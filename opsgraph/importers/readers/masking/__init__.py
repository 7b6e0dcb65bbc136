"""Passwords and other secrets are replaced here, before anything else sees a document."""
