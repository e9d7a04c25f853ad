"""Teaching: a lesson is a position, a goal and its words; a question is a position that the engine marks."""
