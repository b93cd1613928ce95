"""What is done across the apps, such as joining or closing a day. Pages and commands call these."""
