"""The printed book: `layout` prepares it for LaTeX, `tex` typesets it, `make pdf` runs both."""
