import atexit
import os
import shutil
import tempfile

# Set before the real settings are read, so that no test can touch a real installation.
os.environ["BOXCARS_DATA"] = _data = tempfile.mkdtemp(prefix="boxcars-tests-")
os.environ.pop("BOXCARS_URL", None)
os.environ["DATABASE_URL"] = os.environ.get("THROWAWAY_POSTGRES", "")
atexit.register(shutil.rmtree, _data, ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

SECRET_KEY = "only for tests"
STATIC_ROOT = None
WRITES_PER_MINUTE = 0
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# The servers that tests start use SQLite, unless a test gives one a database of its own.
if not os.environ.pop("DATABASE_URL"):
    # A file, not memory, so that racing threads meet the same locks as in a real server.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
