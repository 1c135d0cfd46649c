from copy import copy

from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, redirect_to_login
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from config.accounts import actions, links, tokens
from config.accounts.forms import HostForm, NameForm, PasswordForm, SignInForm, TokenForm
from config.accounts.guesses import remember_browser
from config.accounts.models import Link, User
from config.accounts.sessions import vouch_for
from config.accounts.visitors import signed_in
from config.requests import posted


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return remember_browser(super().form_valid(form), form.get_user())


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    if request.user.is_staff:
        return redirect("admin:index")
    if request.user.is_authenticated:
        raise PermissionDenied("Only the host, and those they choose, can open the admin site.")
    return redirect_to_login(request.GET.get("next", "/admin/"))


def sign_out(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" or not request.user.is_authenticated:
        logout(request)
        return redirect("sign-in")
    return render(request, "accounts/sign_out.html")


def open_link(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(token)
    if link is None:
        return _dead_link(request)
    if link.user is None:
        return _become_host(request, link)
    if request.method != "POST":
        return render(request, "accounts/link.html", {"link": link})
    return _enter(request, link, link.user if links.use_up(link) else None)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = NameForm(posted(request), initial={"name": str(user)})
    if form.is_valid():
        User.objects.filter(pk=user.pk).update(name=form.cleaned_data["name"])
        messages.success(request, "Your name is saved.")
        return redirect("account")
    return _account_page(request, form, TokenForm())


def _account_page(request: HttpRequest, form: NameForm, token_form: TokenForm) -> HttpResponse:
    context = {"form": form, "token_form": token_form, "new_token": tokens.just_made(request)}
    return tokens.forget(request, render(request, "accounts/account.html", context))


@login_required
@require_POST
def make_token(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request), TokenForm(request.POST)
    if form.is_valid():
        try:
            text = tokens.issue(user, **form.cleaned_data)
            return tokens.show_once(redirect(f"{reverse('account')}#tokens"), text)
        except ValidationError as error:
            form.add_error("name", error)
    return _account_page(request, NameForm(initial={"name": str(user)}), form)


@login_required
@require_POST
def revoke_token(request: HttpRequest) -> HttpResponse:
    for token in signed_in(request).tokens.all():
        if token.pk == request.POST.get("token"):
            token.delete()
            messages.success(request, f"The token “{token}” is revoked.")
    return redirect("account")


@login_required
def password(request: HttpRequest) -> HttpResponse:
    # A form writes to its instance even when it is not valid.
    form = PasswordForm(request, posted(request), instance=copy(signed_in(request)))
    if form.is_valid():
        user = form.save()
        update_session_auth_hash(request, user)
        messages.success(request, f"Your password is saved. Sign in as {user.username}.")
        return remember_browser(redirect("account"), user)
    return render(request, "accounts/password.html", {"form": form})


@login_required
@require_POST
def sign_out_elsewhere(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    user.end_sessions()
    user.save(update_fields=["session_salt"])
    update_session_auth_hash(request, user)
    messages.success(
        request,
        "This account is signed out everywhere else, and any API tokens are revoked. "
        "If People lists a lost device under your name, ask the GM to cut it off.",
    )
    return redirect("account")


@login_required
@require_POST
def another_device(request: HttpRequest) -> HttpResponse:
    return redirect("show-link", links.another_device_token(signed_in(request)))


@login_required
@require_safe
def show_link(request: HttpRequest, token: str) -> HttpResponse:
    """A page with an address of its own, so that Back and Reload find the same link."""
    link = links.find(token)
    url = links.url_of(token) if link and link.user == request.user else None
    return render(request, "accounts/another_device.html", {"url": url})


def _become_host(request: HttpRequest, link: Link) -> HttpResponse:
    form = HostForm(posted(request))
    if form.is_valid():
        if host := actions.create_host(link, **form.cleaned_data):
            messages.success(request, f"Your account is ready. Your username is {host.username}.")
        return _enter(request, link, host)
    return render(request, "accounts/host.html", {"form": form})


def _enter(request: HttpRequest, link: Link, user: User | None) -> HttpResponse:
    if user is None:
        return _dead_link(request)
    login(request, user)
    if link.printed:
        vouch_for(request)
    return remember_browser(redirect("home"), user)


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=404)
