"""Settings. Everything a host can change comes from the environment."""

import re
import sqlite3
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from django.utils.csp import CSP

from config import postgres, sqlite
from config.addresses import parse_public_url

env = environ.Env()


def _read(file: Path) -> str:
    try:
        return file.read_text().strip()
    except OSError:
        return ""  # `prepare` writes it, or says what is wrong with the folder.


def _limit(name: str, default: int) -> int:
    typed = env.str(name, "").strip() or str(default)
    if not (typed.isdecimal() and len(typed) < 10):
        raise ImproperlyConfigured(f"{name} must be a whole number, or 0 for no limit.")
    return int(typed)


def _loopback(name: str) -> str:
    typed: str = env.str(name, "").strip().removesuffix("/")
    if typed and not re.fullmatch(r"http://(127\.0\.0\.1|localhost|\[::1\]):[0-9]{1,5}", typed):
        raise ImproperlyConfigured(f"{name} must be on this computer, as http://127.0.0.1:9000 is.")
    return typed


_data = env.str("BOXCARS_DATA", "") or platformdirs.user_data_dir("boxcars", appauthor=False)
DATA_DIR = Path(_data).expanduser().resolve()
SECRET_KEY_FILE = DATA_DIR / "secret-key"
SECRET_KEY = _read(SECRET_KEY_FILE)

PUBLIC_URL = parse_public_url(env.str("BOXCARS_URL", ""))
# `serve` leaves its address here, so that a command in another terminal prints links that work.
ADDRESS_FILE = DATA_DIR / "address"
SITE_URL = PUBLIC_URL or _read(ADDRESS_FILE) or "http://localhost:8000"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = []
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS.append(PUBLIC_URL)

_https = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60 if _https else 0
# These two ask for HSTS on subdomains and in browsers' built-in lists. Both bind other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Over plain HTTP, browsers ignore this header and complain about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
# The path of a link or an invitation is a credential, and a proxy may log each Referer.
SECURE_REFERRER_POLICY = "strict-origin"
# A guest has no password: the session is all that they have.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_ENGINE = "config.accounts.sessions"
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "style-src": [CSP.SELF, CSP.NONCE],  # The admin's change list has an inline style.
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}
DEBUG = False

WRITES_PER_MINUTE = _limit("BOXCARS_WRITES_PER_MINUTE", 600)
PAGES_PER_PERSON = _limit("BOXCARS_PAGES_PER_PERSON", 50)
# For tests: every request that is meant for Discord goes here instead.
DISCORD_STAND_IN = _loopback("BOXCARS_DISCORD_STAND_IN")
# A file of 5 MB, and the form around it. `guards.whole_body` refuses more, with the reason.
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 1024 * 1024 + 64 * 1024

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent

# Lets annotations such as ModelAdmin[Skill] be evaluated.
django_stubs_ext.monkeypatch()

INSTALLED_APPS = [
    "config",
    "config.accounts",
    "skills",
    "characters.campaigns",
    "characters",
    "rolls",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.middleware.PrivacyMiddleware",
    "config.api.middleware.ApiMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "config.middleware.SessionsMiddleware",
    "config.accounts.sessions.renew_daily",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.limits.PaceMiddleware",
    "config.middleware.PostOnlyMiddleware",
    "config.middleware.RefusalMiddleware",
    "config.middleware.OutageMiddleware",
]

ROOT_URLCONF = "config.urls"
TIME_ZONE = "UTC"
USE_I18N = False

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.csp",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

SQLITE_FILE = DATA_DIR / "boxcars.sqlite3"
_sqlite = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": SQLITE_FILE,
    "CONN_MAX_AGE": None,
    "OPTIONS": sqlite.options(sqlite3.sqlite_version_info),
}
_database_url = env.str("DATABASE_URL", "").strip()
DATABASES = {"default": postgres.database(_database_url) if _database_url else _sqlite}

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [_assets / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.bundles.BundlingStorage"},
}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True
WHITENOISE_ALLOW_ALL_ORIGINS = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "config.logs.WithoutTokens", "fmt": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Django warns of every 4xx answer, and a refused move is an ordinary part of play.
        "django": {"handlers": [], "level": "ERROR"},
        # The visitor's error page explains this one.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
