"""The server-rendered pages."""

from opsgraph.web.pages import documents, entity, extraction, query, review, session

ROUTERS = tuple(module.router for module in (entity, review, documents, query, extraction, session))
