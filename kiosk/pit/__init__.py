"""The pit: what the tables report, and what a pit boss makes of it."""
