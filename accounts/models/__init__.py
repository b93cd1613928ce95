"""What the door stores, a module for each subject. Other code imports the models from here."""

from accounts.models.attempts import Attempts
from accounts.models.door_log import DoorEntry
from accounts.models.door_policy import ADULT_AGE, DoorPolicy
from accounts.models.exclusions import Exclusion
from accounts.models.players import Player, Presence
from accounts.models.seen_passports import SeenPassport
from accounts.models.staff_actions import StaffAction
from accounts.models.users import User, UserManager

__all__ = [
    "ADULT_AGE",
    "Attempts",
    "DoorEntry",
    "DoorPolicy",
    "Exclusion",
    "Player",
    "Presence",
    "SeenPassport",
    "StaffAction",
    "User",
    "UserManager",
]
