"""The writer's thread: it commits jobs in batches, and says what sockets must then be told."""
