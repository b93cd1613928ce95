from django.dispatch import Signal

# Sent with `player_ids`, in the transaction in which they lose their place. The door is locked.
checked_out = Signal()

# With `player_id`, under the door's lock and in the transaction that changes the nickname.
renamed = Signal()
