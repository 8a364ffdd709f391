"""Text tables, the canvas, and charts of plain numbers."""
