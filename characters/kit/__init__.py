"""The lists on a sheet: what may be typed into them, and how their lines read."""
