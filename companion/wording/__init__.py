"""Every sentence about a game: commentary, labels, answers to taps and the history."""
