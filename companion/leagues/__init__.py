"""Leagues: their members, their tables and their storage. Nothing here uses Flask."""
