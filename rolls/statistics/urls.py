from django.urls import path

from rolls.statistics import views

urlpatterns = [path("statistics/", views.statistics, name="statistics")]
