"""Statistics that training, inference and reports share."""
