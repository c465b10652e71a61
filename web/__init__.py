"""Pages and the HTTP API. No rule of the game and no sum of money is worked out here."""
