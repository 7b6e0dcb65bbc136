"""The REST API, under /api/v1."""

from opsgraph.web.api import answers, documents, review

ROUTERS = (documents.router, review.router, answers.router)
