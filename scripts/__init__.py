"""What sets the project up and checks it. None of it is in the wheel."""
