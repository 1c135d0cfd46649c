from config.management.rules import ImportCommand


class Command(ImportCommand):
    help = "Update a ruleset from a workbook with a sheet for each list: all of it, or nothing."
    skills_only = False
