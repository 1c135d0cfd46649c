from config.settings import *  # noqa: F403

SECRET_KEY = "only for tests"
STATIC_ROOT = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
