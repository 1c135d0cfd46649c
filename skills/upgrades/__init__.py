"""What each version of the rules data gained. Migrations read these, so they never change."""
