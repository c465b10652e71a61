"""What the school keeps: the instructor's course, and each trainee's runs and marks."""
