"""The text shown about a game: commentary, labels, answers to taps and the history.

The messages of refusals are not in this package, but in the code that raises them.
"""
