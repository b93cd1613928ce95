"""Who gets through each route. A new route, list, task or kind of file must be added here."""

from typing import NamedTuple

NOBODY = frozenset()
VISITOR, MANAGER = {"visitor"}, {"manager"}
# A guest came by ticket to the night that is open, and a past guest to one that is over.
HOUSE_PLAYER, GUEST, PAST_GUEST = {"player"}, {"guest"}, {"past-guest"}
PLAYER = HOUSE_PLAYER | GUEST | PAST_GUEST
DOOR, CASHIER, DESK = {"door"} | MANAGER, {"cashier"} | MANAGER, {"desk"} | MANAGER
STAFF = DOOR | CASHIER | DESK
LOGGED_IN = PLAYER | STAFF
ANYONE = VISITOR | LOGGED_IN


class Route(NamedTuple):
    get: set = NOBODY
    post: set = NOBODY
    address: str | None = None  # if the pattern is none; the walk fills in the {places}


def page(who, address=None):
    return Route(who, NOBODY, address)


def form(who, address=None):
    return Route(who, who, address)


def button(who, address=None):
    return Route(NOBODY, who, address)


_VOLUNTEER = "nights/<slug:slug>/volunteers/<int:volunteer_id>/"

# By pattern, as the URL configuration has it.
PAGES = {
    "": page(ANYONE),
    "register/": form(ANYONE),
    "login/": form(ANYONE),
    "logout/": button(ANYONE),
    "login/<uidb64>/<token>/": form(ANYONE, "login/{uid}/wrong-token/"),  # says that it is spent
    "password/": form(LOGGED_IN),
    "enter/": button(PLAYER),
    "leave/": button(PLAYER),
    "door/": page(ANYONE),
    "own/": page(ANYONE),
    "limits/": form(PLAYER),
    "limits/carry-on/": button(PLAYER),
    "history/": page(PLAYER),
    "history/bets.csv": page(PLAYER),
    "history/hands.phhs": page(PLAYER),
    "my-code/": page(PLAYER),  # which leads any but a night's guest to the lobby
    "cashier/": page(PLAYER),
    "cashier/buy/": button(PLAYER),
    "cashier/cash-out/": button(PLAYER),
    "cashier/collect/": button(PLAYER),
    "cashier/statement/": page(PLAYER),
    "tables/<slug:slug>/": page(HOUSE_PLAYER, "tables/wheel/"),
    "tables/<slug:slug>/free-seat/": page(PLAYER, "tables/wheel/free-seat/"),
    "tables/<slug:slug>/rules/": page(ANYONE, "tables/wheel/rules/"),
    "rounds/<slug:round_id>/": page(ANYONE, "rounds/wheel-1/"),
    "rounds/<slug:round_id>.json": page(ANYONE, "rounds/wheel-1.json"),
    "rounds/<slug:round_id>.phh": page(NOBODY, "rounds/wheel-1.phh"),  # only who was dealt in
    "rounds/<slug:round_id>/ending.json": page(NOBODY, "rounds/wheel-1/ending.json"),  # sealed only
    "lab/": page(ANYONE),
    "projector/": page(ANYONE),
    "projector/<slug:token>/": page(ANYONE, "projector/{projector}/"),
    # A night's show
    "show/<slug:token>/": page(ANYONE, "show/{show}/"),
    "show/<slug:token>/tables/<slug:slug>/": page(ANYONE, "show/{show}/tables/spring-roulette/"),
    "poster/": page(STAFF),
    # Printing for a night.
    "nights/<slug:slug>/tickets/": page(MANAGER, "nights/spring/tickets/"),
    "nights/<slug:slug>/poster/": page(MANAGER, "nights/spring/poster/"),
    "nights/<slug:slug>/printed/": button(MANAGER, "nights/spring/printed/"),
    # A night's desk, and its volunteers.
    "desk/": page(DESK),
    "desk/guests/new/": form(DESK),
    "desk/guests/<int:ticket_id>/": page(DESK, "desk/guests/{ticket}/"),
    "desk/guests/<int:ticket_id>/top-up/": button(DESK, "desk/guests/{ticket}/top-up/"),
    "desk/guests/<int:ticket_id>/replace/": form(DESK, "desk/guests/{ticket}/replace/"),
    "desk/guests/<int:ticket_id>/code/": page(DESK, "desk/guests/{ticket}/code/"),
    "desk/top-ups/<int:top_up_id>/undo/": button(DESK, "desk/top-ups/{top_up}/undo/"),
    "desk/join/<slug:token>/": form(ANYONE, "desk/join/{invitation}/"),
    "nights/<slug:slug>/volunteers/": form(MANAGER, "nights/spring/volunteers/"),
    _VOLUNTEER: form(MANAGER, "{volunteer}"),
    f"{_VOLUNTEER}again/": button(MANAGER, "{volunteer}again/"),
    f"{_VOLUNTEER}dismiss/": button(MANAGER, "{volunteer}dismiss/"),
    "standings/": page(ANYONE),
    "bulletin/": page(ANYONE),
    # Results. A raffle has no record until it is drawn.
    "nights/<slug:slug>/": page(ANYONE, "nights/{night}/"),
    "nights/<slug:slug>/me/": page(ANYONE, "nights/{night}/me/"),  # leads others to the above
    "nights/<slug:slug>/me/bets.csv": page(ANYONE, "nights/{night}/me/bets.csv"),  # likewise
    "nights/<slug:slug>/raffle/": page(ANYONE, "nights/{night}/raffle/"),
    "nights/<slug:slug>/raffle.json": page(NOBODY, "nights/{night}/raffle.json"),
    "nights/<slug:slug>/raffle/pledge.json": page(ANYONE, "nights/{night}/raffle/pledge.json"),
    "nights/<slug:slug>/report/": page(MANAGER, "nights/{night}/report/"),
    "seasons/<slug:slug>/": page(ANYONE, "seasons/{season}/"),
    r"^accent/(?P<colour>[0-9a-f]{6})\.css$": page(ANYONE, "accent/c9a227.css"),
    # A night's door
    "join/": form(ANYONE),
    "join/<str:code>/": form(ANYONE, "join/{unused_code}/"),
    "keep/": form(PLAYER),
    # The host's page
    "nights/<slug:slug>/host/": page(MANAGER, "nights/{night}/host/"),
    "nights/<slug:slug>/host/live/": page(MANAGER, "nights/{past_night}/host/live/"),
    "nights/<slug:slug>/host/do/<slug:name>/": form(MANAGER, "nights/{night}/host/do/last_orders/"),
    "setup/<slug:token>/": form(NOBODY, "setup/{setup}/"),  # once there are staff
    "reports/earnings/": page(CASHIER),
    "reports/earnings.csv": page(CASHIER),
    "reports/earnings.xlsx": page(CASHIER),
    "reports/earnings/close/": button(MANAGER),
    "healthz": page(ANYONE),
    "metrics": page(NOBODY),  # only its token opens it, and no login
    "language/": form(ANYONE),
    "language/<slug:language>.js": page(ANYONE, "language/es.js"),
    "language/<slug:language>/lab.js": page(ANYONE, "language/es/lab.js"),
    "admin/": form(STAFF),
    "admin/login/": form(ANYONE),
    "admin/logout/": button(STAFF),
    "admin/password_change/": form(STAFF),
    "admin/password_change/done/": page(STAFF),
    "admin/jsi18n/": page(STAFF),
    "admin/autocomplete/": page(
        DOOR, "admin/autocomplete/?app_label=games&model_name=chatline&field_name=player"
    ),
    "admin/^(?P<app_label>accounts|cashier|games|nights)/$": form(CASHIER, "admin/cashier/"),
    "admin/casino/": form(DOOR),
    "admin/(?P<url>.*)$": form(NOBODY, "admin/nowhere/"),
    "admin/files/": page(DOOR | CASHIER),
}
# More addresses under those patterns.
OF_A_NIGHT = [page(GUEST, "tables/spring-roulette/")]
CLOSED = [
    "tables/winter-roulette/",
    "rounds/{open_round}/",
    "rounds/{open_round}.json",
    "projector/wrong-token/",
    "desk/join/wrong-token/",
    "desk/guests/{past_ticket}/",
    "show/wrong-token/",
    "show/{show}/tables/wheel/",
    "show/{show}/tables/winter-roulette/",
    "admin/r/{projector_type}/{projector_id}/",  # Django's own would give any staff the link
]

IMPORTS = {"exclusions": DOOR, "brent": CASHIER, "earnings": MANAGER, "floor": MANAGER}
EXPORTS = {
    "exclusions": DOOR,
    "brent": CASHIER,
    "earnings": CASHIER,
    "ledger": CASHIER,
    "floor": MANAGER,
    "rounds": MANAGER,
    "bets": MANAGER,
}
# A night's files
IMPORTS |= dict.fromkeys(["night", "guests"], MANAGER)
EXPORTS |= dict.fromkeys(["night", "tickets", "standings", "donations", "raffle"], MANAGER)


class Listing(NamedTuple):
    """A list in the back office. Nobody deletes from any."""

    view: set
    change: set = NOBODY
    add: set = NOBODY
    tasks: dict = {}


def each(who, names):
    return dict.fromkeys(names.split(), who)


LISTINGS = {
    "accounts/player": Listing(
        DOOR,
        change=DOOR,
        tasks=each(DOOR, "confirm check_out exclude_players login_link mute unmute")
        | each(DOOR, "set_passport_apart")
        | each(MANAGER, "erase_player"),
    ),
    "accounts/exclusion": Listing(DOOR, DOOR, DOOR, each(DOOR, "lift")),
    "accounts/doorentry": Listing(DOOR),
    "accounts/doorpolicy": Listing(MANAGER, MANAGER),
    "accounts/staffaction": Listing(MANAGER),
    "accounts/user": Listing(MANAGER, MANAGER, MANAGER),
    "cashier/purse": Listing(CASHIER, tasks=each(CASHIER, "adjust correct")),
    "cashier/transfer": Listing(CASHIER, tasks=each(CASHIER, "capital takings rate")),
    "cashier/brentprice": Listing(CASHIER, CASHIER, CASHIER, each(CASHIER, "remove")),
    "cashier/cashierpolicy": Listing(MANAGER, MANAGER),
    "games/table": Listing(MANAGER, MANAGER, MANAGER, each(MANAGER, "close reopen restart resume")),
    "games/round": Listing(MANAGER, tasks=each(MANAGER, "void")),
    "games/chatline": Listing(DOOR, tasks=each(DOOR, "mute unmute")),
    "casino/night": Listing(
        MANAGER,
        tasks=each(
            MANAGER, "announce take_down last_orders reopen_casino clear_standings choose_address"
        ),
    ),
    "casino/projector": Listing(MANAGER, tasks=each(MANAGER, "make_link turn revoke")),
    # Planning a night. The door sees only the tickets that wait for staff.
    "nights/night": Listing(MANAGER, MANAGER, MANAGER, each(MANAGER, "run_again rehearse")),
    "nights/ticket": Listing(
        DOOR, tasks=each(DOOR, "let_through") | each(MANAGER, "make replace remove")
    ),
}

SOCKETS = {
    "ws/tables/<slug:slug>/": page(HOUSE_PLAYER, "ws/tables/wheel/"),
    "ws/lobby/": page(LOGGED_IN),
    "ws/door/<str:token>/": page(NOBODY, "ws/door/wrong-token/"),
    "ws/bulletin/": page(ANYONE),
    "ws/standings/": page(ANYONE),
    "ws/show/<slug:token>/": page(ANYONE, "ws/show/spring-show/"),
    "ws/show/<slug:token>/tables/<slug:slug>/": page(
        ANYONE, "ws/show/spring-show/tables/spring-roulette/"
    ),
    "ws/nights/<slug:slug>/": page(ANYONE, "ws/nights/spring/"),
    "ws/projector/<slug:token>/": page(ANYONE, "ws/projector/{projector}/"),
    "": page(NOBODY, "ws/nowhere/"),
}
# More addresses under those patterns.
NIGHT_SOCKETS = {"ws/tables/spring-roulette/": GUEST, "ws/tables/winter-roulette/": NOBODY}
NIGHT_SOCKETS |= {"ws/show/spring-show/tables/wheel/": NOBODY, "ws/show/wrong-token/": NOBODY}
