"""The pages for a class's gradebook, its marks and their export."""
