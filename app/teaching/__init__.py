"""Everything about teaching a class: its roster, assignments and marks."""
