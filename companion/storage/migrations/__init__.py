"""The steps that bring an older database up to date. A released one never changes."""
