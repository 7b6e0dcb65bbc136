"""What users ask of the ledger: status, evidence, impact. Results are plain dataclasses."""
