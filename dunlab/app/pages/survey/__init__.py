"""The Survey page: one file for each tab, and the parts that they share."""
