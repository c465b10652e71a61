"""Pictures in, playing cards at places out."""
