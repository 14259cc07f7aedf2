"""A module for each format. `formats` chooses among them, and `items` has what they yield."""
