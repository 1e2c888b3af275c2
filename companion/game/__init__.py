"""A game as its screens know it: the log, with its date, seats and successor. All of it is pure."""
