from django.urls import path

from rolls.awards import views

urlpatterns = [path("screen/award/", views.award, name="award")]
