"""The `casino` command: Django's management commands, with hyphens and a short list."""

import gc
import io
import os
import signal
import sys
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.utils.translation import activate
from django.utils.translation import gettext as _

from casino.config.environment import make_data_dir

# Django's own, for when the only staff password is lost.
BORROWED = ("changepassword", "createsuperuser")


def main() -> None:
    set_up()
    first, *rest = sys.argv[1:] or ["--help"]
    name = first.replace("-", "_")
    if first in {"-h", "--help", "help"}:
        sys.stdout.write(_usage())
    elif first == "--version":
        sys.stdout.write(f"{version('casino')}\n")
    elif name in _own_commands() or name in BORROWED:
        _run(["casino", name, *rest])
    else:
        sys.exit(_("There is no command “%(name)s”.") % {"name": first} + f"\n\n{_usage()}")


def manage() -> None:
    """`manage.py`, which offers all of Django's commands too."""
    set_up()
    _run(sys.argv)


def set_up() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows has an old code page
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.argv[1:2] == ["serve"]:  # started by a script with `&`, it would ignore `kill -INT`
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:  # it has settings of its own
        from casino.demo.sandbox import move_in

        move_in()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    gc.disable()  # what is loaded now stays for good, and searching it for garbage is slow
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    gc.freeze()
    gc.set_threshold(20_000)  # migrating, above all, makes a great many objects that live on
    gc.enable()
    from casino.languages import terminal_language  # needs the settings

    activate(terminal_language())


def _run(argv: list[str]) -> None:
    name = argv[1] if len(argv) > 1 else None
    try:
        if name in BORROWED:
            _prepare()
        elif name not in _own_commands():
            make_data_dir()
        execute_from_command_line(argv)
        sys.stdout.flush()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # what is left cannot go
        if not isinstance(error, BrokenPipeError):  # a reader such as `head` has had enough
            sys.exit(_("The command could not finish: %(cause)s") % {"cause": error})


def _prepare() -> None:
    from casino.management.base import Failure, errors_as_failures  # these need the apps loaded
    from casino.setup.opening import prepare

    try:
        with errors_as_failures():
            prepare()
    except Failure as failure:
        sys.exit(str(failure))


def _own_commands() -> list[str]:
    return sorted(name for name, app in get_commands().items() if app.startswith("casino"))


def _usage() -> str:
    lines = [
        f"  {name.replace('_', '-'):16}{load_command_class(get_commands()[name], name).help}"
        for name in (*_own_commands(), *BORROWED)
    ]
    return "\n".join(
        [_("Usage: casino COMMAND"), "", *lines, "", _("Each command has its own --help."), ""]
    )
