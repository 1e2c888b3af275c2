"""What is kept on disk: the log of every game, and the keys."""
