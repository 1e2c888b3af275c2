"""Serving an app: waitress, the port, the banner and staying awake."""
