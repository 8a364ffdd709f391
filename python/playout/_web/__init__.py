"""The server behind `playout serve`. It holds no rules, and uses only what `playout` exports."""
