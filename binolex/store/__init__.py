"""The file: connection, migrations, writes and queries. All SQL is here."""
