"""The backup's zip file, the automatic backups, and importing a backup or a record."""
