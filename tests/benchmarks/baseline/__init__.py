"""The least that Django can do for a roll, served by the same process as Boxcars."""
