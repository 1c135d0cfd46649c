from django.contrib import admin

from skills.admin import lists, rulesets

__all__ = ["lists", "rulesets"]

admin.site.site_header = "Boxcars administration"
admin.site.site_title = "Boxcars"
admin.site.index_title = "Administration"
