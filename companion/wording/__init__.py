"""Commentary, labels, answers to taps and the history. Refusals are worded where they arise."""
