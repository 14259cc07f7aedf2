"""A user's sheets: of pairs, with their gold counts, marks, codes or rates."""
