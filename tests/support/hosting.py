"""Host a night at a running casino, through its back office."""

import re


def host(casino, task, **form):
    """Do a task such as "night/announce", and give the address that it leads to."""
    address = "/admin/casino/{}/do/{}/".format(*task.split("/"))
    done = casino.staff().post(address, why="Because", **form)
    assert done.status_code == 302, done.text
    return done.headers["location"]


def table_named(casino, name):
    choices = casino.staff().get("/admin/casino/projector/do/make_link/").text
    return re.search(rf'<option value="(\d+)"[^>]*>{name}<', choices)[1]


def make_projector(casino, table_name):
    """Its number, and the path of its page."""
    entry = host(casino, "projector/make_link", table=table_named(casino, table_name))
    path = re.search(r'"(/projector/[\w-]+/)"', casino.staff().get(entry).text)[1]
    return re.search(r"\d+", entry)[0], path
