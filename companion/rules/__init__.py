"""The game of Newmarket: pure and immutable, with no knowledge of the web or the database."""
