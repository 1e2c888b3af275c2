"""The banker’s pages away from a table: the games, setting one up, and leagues."""
