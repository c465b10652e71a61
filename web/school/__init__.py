"""The dealer school's pages."""
