from django.urls import path

from rolls.live.consumer import PageConsumer

websocket_urlpatterns = [path("c/<slug:slug>/live/", PageConsumer.as_asgi())]
