from config.management.rules import ImportCommand


class Command(ImportCommand):
    help = "Add and change a ruleset's skills from a CSV or xlsx file: every row, or none."
    skills_only = True
