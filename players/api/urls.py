"""Routes for accounts. `/me` is with the games, since deleting it touches matches."""

from django.urls import path

from players.api import accounts

urlpatterns = [
    path("players", accounts.Players.as_view()),
    path("tokens", accounts.Tokens.as_view()),
    path("tokens/current", accounts.CurrentToken.as_view()),
]
