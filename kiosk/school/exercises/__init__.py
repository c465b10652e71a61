"""What a trainee is asked, at a table or in a drill, with each answer and its reason."""
