from django.dispatch import Signal

# Sent with `player_ids`, in the transaction in which they lose their place. The door is locked.
checked_out = Signal()
