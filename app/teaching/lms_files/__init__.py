"""Reads rosters from spreadsheets and LMS exports, and writes marks to them."""
