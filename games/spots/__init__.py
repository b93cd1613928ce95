"""What games of bets on named spots share: the cloth, its limits, the commands and the views.

Such a game subclasses `game.SpotsGame`, and brings its spots, its draw and what each bet nets.
"""
