from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.campaigns import leaving
from config.accounts.forms import DeletionForm
from config.accounts.visitors import signed_in
from config.requests import posted


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request), DeletionForm(request, posted(request))
    if form.is_valid():
        leaving.delete_account(user)
        logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("sign-in")
    context = {
        "form": form,
        "obstacles": leaving.obstacles(user),
        "run_alone": leaving.run_alone(user),
        "shared_seats": leaving.shared_seats(user).select_related("campaign"),
    }
    return render(request, "accounts/delete.html", context)
