"""The game of Newmarket, as pure functions on immutable values. Start reading at `play.py`."""
