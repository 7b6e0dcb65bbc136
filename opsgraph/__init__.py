"""Office files into a knowledge graph whose every fact is traced and checked."""
