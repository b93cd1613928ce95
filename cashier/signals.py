from django.dispatch import Signal

# Sent with `player_id`, after the commit of a purchase or a cash-out.
chips_changed = Signal()
