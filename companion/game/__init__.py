"""A game as its screens know it: its log, date and seats. Nothing here reads or writes storage."""
