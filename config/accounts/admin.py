from django.contrib import admin

admin.site.site_header = admin.site.site_title = "Boxcars"
admin.site.index_title = "Rules and accounts"
