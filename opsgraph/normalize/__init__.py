"""From whatever a model replied, or a cell holds, to the common format. No I/O."""
