"""What happened at each table, in order, on disk, and never edited."""
