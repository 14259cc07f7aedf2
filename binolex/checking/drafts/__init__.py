"""Reads the prose of a draft, and keeps where in the file each word of it stands."""
