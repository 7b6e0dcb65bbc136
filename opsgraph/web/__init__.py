"""The pages and the REST API: thin layers on `Workspace`."""
