"""What every layer needs: errors, argument checks, the machine and its files."""
