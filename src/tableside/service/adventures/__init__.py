"""Adventures at a served table: loading one, taking its steps, and checking one by playing it."""
