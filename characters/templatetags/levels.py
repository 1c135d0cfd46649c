from django import template

from characters.levels import progress

register = template.Library()
register.simple_tag(progress)
