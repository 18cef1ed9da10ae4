"""Drawing the gravity sandbox, live or as a film."""
