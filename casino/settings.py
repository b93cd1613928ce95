"""One set of settings for every use. `docs/running.md` lists the variables that change them."""

import os
from functools import cache
from pathlib import Path

import django_stubs_ext
from csp.constants import NONE, SELF
from django.http.request import split_domain_port
from django.utils.functional import lazy

from casino.config import environment, public

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel has the templates and static files inside the package; a checkout has them beside it.
PAGES_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DEBUG = False
# Lazy, so that commands that need no database create no data folder.
SECRET_KEY = lazy(cache(environment.local_secret), str)("secret-key")
# With no public address, guests come by whatever name reaches this machine. No link is ever
# mailed, and sockets compare Origin with it.
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "casino.apps.DaphneConfig",
    "django.contrib.auth",
    "casino.apps.CasinoConfig",
    "nights",
    "games",
    "cashier",
    "accounts",
    "casino.apps.BackOfficeConfig",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
]
MIDDLEWARE = [
    "casino.serving.monitor_views.monitors_first",
    "casino.serving.proxy.trust_only_the_proxy",
    "django.middleware.security.SecurityMiddleware",
    "casino.serving.secret_pages.guard_secret_pages",
    "csp.middleware.CSPMiddleware",
    "casino.serving.socket_policy.allow_own_sockets",
    "casino.serving.nul_bytes.refuse_nul",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "casino.loss.page.answer_a_loss",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "accounts.authentication.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "casino.serving.secret_pages.change_language_in_place",
    "casino.views.reopened.explain_wrong_method",
    "accounts.access.presence_middleware",
    "nights.desk.access.VolunteersMiddleware",
    "nights.guest.middleware.keep_stub",
    "accounts.throttle.AttemptsMiddleware",
    "axes.middleware.AxesMiddleware",
    "casino.once.OnceMiddleware",
]
ROOT_URLCONF = "casino.urls"
ASGI_APPLICATION = "casino.asgi.application"

DATABASES = {"default": environment.database()}
BACKUP_MINUTES = environment.backup_minutes()
IS_THROWAWAY = False  # if it is, its database is neither missed nor rescued
REDIS_URL = environment.redis_url()
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [PAGES_DIR / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "core.template_loader.Loader",
                    [
                        "django.template.loaders.filesystem.Loader",
                        "django.template.loaders.app_directories.Loader",
                    ],
                )
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.access.player_context",
                "cashier.context.cashier_context",
                "casino.views.own.own_context",
                "nights.bulletin.bulletin_context",
                "nights.guest.context.guest_context",
            ],
        },
    }
]
STATICFILES_DIRS = [PAGES_DIR / "static"]
STATIC_ROOT = environment.data_dir() / "static" / environment.fingerprint(PAGES_DIR / "static")
STATIC_URL = f"/static/{STATIC_ROOT.name}/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"},
}

SESSION_ENGINE = "accounts.sessions"
AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
PASSWORD_HASHERS = ["accounts.login.PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 60 * 60  # the life of a login link
CSRF_FAILURE_VIEW = "casino.views.errors.expired_form"
# See `casino.once`.
VIEWS_THAT_LOG_IN = [
    "setup", "login-link", "password", "admin:password_change", "keep-account", "desk-join",
]  # fmt: skip
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "lobby"

# By account and address together, because all the guests at a party share one router.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 5 / 60  # hours
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "accounts.login.attempted_name"
AXES_LOCKOUT_CALLABLE = "accounts.login.locked_out"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
ATTEMPTS_PER_ADDRESS = public.attempts_per_address()

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

PUBLIC_URL = public.url()
PROXIES = public.proxies()
METRICS_TOKEN = public.metrics_token()
# Browsers ignore this header on a plain-HTTP address, and complain in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if PUBLIC_URL else None
if PUBLIC_URL:
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    ALLOWED_HOSTS = [split_domain_port(SECURE_SSL_HOST)[0]]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")  # see `casino.serving.proxy`
    SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True

MESSAGE_STORAGE = "casino.views.lost_answers.RetellingStorage"

DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024  # `casino.serving.bodies` holds to it as a body arrives
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2000  # a machine's form has ten for each prize

LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English"), ("es", "Español"), ("ca", "Català")]  # each in its own words
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
FORMAT_MODULE_PATH = "casino.locale"
TIME_ZONE = environment.time_zone()

BRENT_URL = os.environ.get("CASINO_BRENT_URL", "").strip()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "casino.serving.logs.WithoutSecrets",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"brief": {"()": "casino.serving.logs.WithoutTraceback"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["brief"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "axes": {"level": "ERROR"}},
}
