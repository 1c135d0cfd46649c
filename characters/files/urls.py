from django.urls import path

from characters.files import views

urlpatterns = [
    path("characters/<slug:character_id>/export/", views.export, name="export-character"),
    path("characters/<slug:character_id>/print/", views.print_sheet, name="print-character"),
    path("blank-sheet/", views.print_blank, name="print-blank"),
    path("import-character/", views.import_character, name="import-character"),
]
