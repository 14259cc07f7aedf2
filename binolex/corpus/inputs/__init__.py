"""From paths to text and tables: folders, archives, encodings, and the limits on them."""
