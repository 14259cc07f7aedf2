"""A user's sheets: of pairs, of gold counts and of marks."""
