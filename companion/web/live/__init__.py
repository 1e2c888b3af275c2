"""Keeping a page up to date: the streams that push its views, and the channels that wake them."""
