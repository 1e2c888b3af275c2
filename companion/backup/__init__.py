"""The backup's zip file, and importing a backup or a record."""
