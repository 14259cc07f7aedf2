"""What a build keeps of a corpus's words and pairs."""
