"""How two saved runs differ."""
