"""One live table: following the witnesses, putting mistakes right, and what each role may see."""
