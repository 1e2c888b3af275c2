"""Running an app on the laptop: waitress, the port, the banner and staying awake."""
